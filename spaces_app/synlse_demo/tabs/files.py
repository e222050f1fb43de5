"""Files: upload Spanish, download it with glosses."""

from pathlib import Path
from typing import Any

import gradio as gr

from rulse.errors import UserError
from synlse_demo import limits
from synlse_demo.conversion import DOWNLOAD_FORMATS, UPLOAD_FORMATS
from synlse_demo.rendering import render, render_error
from synlse_demo.service import Service
from synlse_demo.tables import Rows
from synlse_demo.widgets import IN_SANDBOX, PAGE_ONLY, Labels, html, note


def build(service: Service, labels: Labels, editors: list[gr.HTML]) -> None:
    def convert(upload: str | None, format: str, column: str, edited: bool, *tables: Rows) -> tuple[str, Any]:
        if upload is None:
            return "", gr.skip()
        try:
            done = service.convert(upload, format, column or "", *(tables if edited else ()))
        except UserError as error:
            return render_error(error), gr.update(value=None, interactive=False)
        summary = render("conversion", conversion=done, name=Path(upload).name)
        return summary, gr.update(value=str(done.path), interactive=True)

    note(
        "files_intro", megabytes=limits.MAX_FILE_MEGABYTES, rows=limits.MAX_FILE_ROWS, minutes=limits.KEEP_FILES_MINUTES
    )
    choices = [(name, format) for format, name in DOWNLOAD_FORMATS.items()]
    format = labels.make(gr.Radio, {"label": "format", "info": "format_info"}, choices=choices, value="xlsx")
    column = labels.make(gr.Textbox, {"label": "text_column", "info": "text_column_info"}, max_lines=1)
    edited = labels.make(gr.Checkbox, {"label": "use_edits"})
    with gr.Row(elem_classes="actions"):
        types = [f".{format}" for format in UPLOAD_FORMATS]
        upload = labels.make(gr.UploadButton, {"label": "upload_file"}, file_types=types, variant="primary", scale=0)
        download = labels.make(gr.DownloadButton, {"label": "download_file"}, interactive=False, scale=0)
    answer = html(elem_id="conversion")
    triggers = [upload.upload, format.change, column.submit, edited.change]
    # The last result must not be taken for the one on its way.
    gr.on(triggers, None, None, download, js="() => ({__type__: 'update', interactive: false})", **PAGE_ONLY)
    gr.on(triggers, convert, [upload, format, column, edited, *editors], [answer, download], **PAGE_ONLY, **IN_SANDBOX)
