"""Dataset and results: search the pairs, and see the models' scores."""

from typing import Any

import gradio as gr

from rulse.errors import UserError
from synlse_demo.rendering import both, render, render_error
from synlse_demo.service import Service
from synlse_demo.widgets import PAGE_ONLY, Labels, html, note


def build(service: Service, labels: Labels, opened: Any) -> None:
    def show(query: str, part: str, page: int = 1) -> tuple[Any, ...]:
        try:
            hits = service.catalogue.search(query or "", part, page)
        except UserError as error:
            return render_error(error), 1, gr.skip(), gr.skip()
        can_turn = hits.page > 1, hits.page < hits.pages
        return render("hits", hits=hits), hits.page, *(gr.update(interactive=can) for can in can_turn)

    html(f"<h2>{both('dataset')}</h2>")
    note("dataset_built" if service.catalogue.folder else "dataset_packaged")
    with gr.Row():
        query = labels.make(gr.Textbox, {"label": "search"}, max_lines=1, scale=3, elem_id="query")
        choices = [("Todas · All", ""), *((part, part) for part in service.catalogue.parts)]
        part = labels.make(gr.Dropdown, {"label": "part"}, choices=choices, value="", filterable=False)
    answer, page = html(elem_id="hits"), gr.Number(1, precision=0, visible=False)
    with gr.Row(elem_classes="actions"):
        turns = [labels.make(gr.Button, {"value": key}, size="sm", scale=0) for key in ("previous", "next")]
    html(render("scores", models=[service.text2gloss, service.gloss2text]), elem_id="scores")

    outputs = [answer, page, *turns]
    gr.on([opened, query.change, part.change], show, [query, part], outputs, **PAGE_ONLY)
    for button, step in zip(turns, (-1, 1), strict=True):
        turned = f"(query, part, page) => [query, part, page + {step}]"
        button.click(show, [query, part, page], outputs, js=turned, **PAGE_ONLY)
