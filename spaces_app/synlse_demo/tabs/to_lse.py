"""Spanish to LSE: ruLSE and Marian side by side."""

from typing import Any

from synlse_demo.rendering import render, showing_errors
from synlse_demo.service import Service
from synlse_demo.widgets import Labels, translator_form

EXAMPLES = (
    "Si mañana llueve, Marta no irá a Sevilla.",
    "¿Dónde vive tu hermano?",
    "Ayer compré dos libros.",
    "Siéntate, por favor. ¿Quieres café?",
)


def build(service: Service, labels: Labels, opened: Any) -> None:
    @showing_errors
    def view(text: str) -> str:
        return render("comparison", comparison=service.compare(text or ""), model=service.text2gloss)

    translator_form(labels, "compare", EXAMPLES, view, opened)
