"""Gradio components as the tabs use them."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import gradio as gr
from gradio.blocks import Block

from synlse_demo.rendering import both
from synlse_demo.sandbox import WORKERS
from synlse_demo.wording import LANGUAGES, say

STATIC = Path(__file__).with_name("static")

# Settings of events.
PAGE_ONLY: dict[str, Any] = {"api_visibility": "private", "show_progress": "minimal", "trigger_mode": "always_last"}
IN_SANDBOX: dict[str, Any] = {"concurrency_id": "sandbox", "concurrency_limit": WORKERS}

B = TypeVar("B", bound=Block)


class Labels:
    """Makes components in Spanish, and remembers what each says in every language."""

    def __init__(self) -> None:
        self._components: list[Any] = []
        self._updates: dict[str, list[dict[str, Any]]] = {language: [] for language in LANGUAGES}

    def make(self, component: Callable[..., B], wording: dict[str, str], **settings: Any) -> B:
        """`wording` gives the key of each property, as in {"label": "spanish_text"}."""
        for language, updates in self._updates.items():
            updates.append({name: say(key, language) for name, key in wording.items()})
        made = component(**self._updates["es"][-1], **settings)
        self._components.append(made)
        return made

    def follow(self, language: gr.Radio, page: gr.Blocks) -> None:
        """The browser switches language by itself, so that no result or edit is lost."""
        updates = {code: [gr.update(**props) for props in each] for code, each in self._updates.items()}
        switch = f"code => {{ synlse.setLanguage(code); return {json.dumps(updates)}[code]; }}"
        language.change(None, language, self._components, js=switch, **PAGE_ONLY)
        page.load(None, None, language, js="() => synlse.firstLanguage()", **PAGE_ONLY)


def html(value: str = "", **settings: Any) -> gr.HTML:
    return gr.HTML(value, apply_default_css=False, js_on_load=None, **settings)


def note(key: str, **values: object) -> gr.HTML:
    return html(f'<p class="note">{both(key, **values)}</p>')


def translator_form(
    labels: Labels, name: str, examples: Sequence[str], view: Callable[[str], str], opened: Any
) -> None:
    """A text box, its examples and the answer. The first example runs when `opened` fires."""
    with gr.Row(elem_classes="ask"):
        text = labels.make(
            gr.Textbox, {"label": f"{name}_label"}, value=examples[0], lines=1, max_lines=8, scale=6, elem_id=name
        )
        submit = labels.make(gr.Button, {"value": f"{name}_button"}, variant="primary", scale=0, min_width=130)
    with gr.Row(elem_classes="examples"):
        html(f'<span class="note">{both("examples")}</span>', scale=0, min_width=0)
        buttons = [gr.Button(example, size="sm", scale=0, min_width=0) for example in examples]
    answer = html(elem_id=f"{name}-answer")
    # Named, so that the benchmark times what the page gets.
    named = PAGE_ONLY | {"api_name": f"{name}_html", "api_visibility": "undocumented"}
    gr.on([text.submit, submit.click, opened], view, text, answer, **named)
    for button in buttons:
        button.click(None, button, text, js="example => example", **PAGE_ONLY)
        button.click(view, button, answer, **PAGE_ONLY)
