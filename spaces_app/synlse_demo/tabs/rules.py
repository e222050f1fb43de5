"""Rules: edit or upload a table, and see what it changes."""

from typing import Any

import gradio as gr

from rulse.errors import UserError
from rulse.grammar import BUILT_IN, load_grammar
from synlse_demo import limits
from synlse_demo.rendering import render, render_error, showing_errors
from synlse_demo.service import Service
from synlse_demo.tables import COLUMNS, UPLOAD_FORMATS, Kind, Rows
from synlse_demo.widgets import IN_SANDBOX, PAGE_ONLY, STATIC, Labels, html, note

SENTENCES = "Mi hermana compró un coche rojo.\n¿Dónde está el hospital?"


def build(service: Service, labels: Labels, opened: Any) -> list[gr.HTML]:
    """Returns the editors of the rules and of the lexicon, whose values are their rows."""

    @showing_errors
    def view(rules: Rows, lexicon: Rows, text: str) -> str:
        return render("trial", trial=service.try_tables(rules, lexicon, text or ""))

    note("rules_intro", rows=limits.MAX_TABLE_ROWS, seconds=limits.RULES_SECONDS)
    with gr.Row(elem_classes="workbench"):
        with gr.Column(min_width=320), gr.Tabs(overflow_behavior="wrap"):
            with labels.make(gr.Tab, {"label": "table_rules"}, elem_id="table-rules", render_children=True):
                rules = _table(service, labels, "rules", service.glosser.grammar.table.rows)
            with labels.make(gr.Tab, {"label": "table_lexicon"}, elem_id="table-lexicon", render_children=True):
                lexicon = _table(service, labels, "lexicon", [])
        with gr.Column(min_width=320):
            text = labels.make(
                gr.Textbox, {"label": "own_sentences"}, value=SENTENCES, lines=2, max_lines=6, elem_id="own-sentences"
            )
            answer = html(elem_id="trial")
    triggers = [opened, rules.input, lexicon.input, text.change]
    gr.on(triggers, view, [rules, lexicon, text], answer, **PAGE_ONLY, **IN_SANDBOX)
    return [rules, lexicon]


def _table(service: Service, labels: Labels, kind: Kind, rows: Rows) -> gr.HTML:
    def load(upload: str) -> tuple[Any, str]:
        try:
            return service.read_table(upload, kind), ""
        except UserError as error:
            return gr.skip(), render_error(error)

    def save(rows: Rows) -> tuple[str | None, str]:
        try:
            return str(service.write_table(rows, kind)), ""
        except UserError as error:
            return None, render_error(error)

    editor = gr.HTML(
        rows,
        html_template=render("editor", kind=kind, columns=COLUMNS[kind]),
        js_on_load=(STATIC / "editor.js").read_text(encoding="utf-8"),
        apply_default_css=False,
        elem_id=f"{kind}-editor",
    )
    with gr.Row(elem_classes="actions", elem_id=f"{kind}-actions"):
        small: dict[str, Any] = {"size": "sm", "scale": 0, "min_width": 0}
        types = [f".{format}" for format in UPLOAD_FORMATS]
        upload = labels.make(gr.UploadButton, {"label": "upload_table"}, file_types=types, **small)
        download = labels.make(gr.Button, {"value": "download_table"}, **small)
        for name in BUILT_IN if kind == "rules" else ():
            built_in = load_grammar(name).table.rows
            button = labels.make(gr.Button, {"value": f"load_{name}"}, **small)
            button.click(lambda rows=built_in: rows, None, editor, **PAGE_ONLY)
    problem, file = html(elem_id=f"{kind}-problem"), gr.File(visible=False)
    upload.upload(load, upload, [editor, problem], show_progress_on=problem, **PAGE_ONLY, **IN_SANDBOX)
    saved = download.click(save, editor, [file, problem], **PAGE_ONLY)
    saved.success(None, file, js="file => synlse.download(file)", **PAGE_ONLY)
    return editor
