"""LSE to Spanish: Marian's translation and its alternatives."""

from typing import Any

from synlse_demo.rendering import render, showing_errors
from synlse_demo.service import Service
from synlse_demo.widgets import Labels, note, translator_form

# Glossed at start-up, so that the examples are always in the grammar's notation.
EXAMPLES = ("Mañana iré al médico.", "¿Dónde vives?", "Marta no come carne.", "¿Tienes hermanos?")


def build(service: Service, labels: Labels, opened: Any) -> None:
    @showing_errors
    def view(glosses: str) -> str:
        return render("spanish", translation=service.to_spanish(glosses or ""), model=service.gloss2text)

    translator_form(labels, "to_spanish", service.glosser.gloss_batch(EXAMPLES), view, opened)
    note("notation")
