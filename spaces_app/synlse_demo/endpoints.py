"""The named endpoints, for gradio_client. They answer with data, where the page's own events answer with HTML."""

from collections.abc import Callable
from dataclasses import asdict
from functools import wraps
from typing import Any

import gradio as gr
from gradio.events import api
from pydantic import ValidationError, validate_call

from rulse.errors import UserError
from synlse_demo.service import Service
from synlse_demo.tables import Rows
from synlse_demo.widgets import IN_SANDBOX


def add_endpoints(service: Service) -> None:
    def compare(text: str) -> dict[str, Any]:
        """Gloss Spanish with ruLSE and with Marian, sentence by sentence."""
        found = service.compare(text)
        return {
            "sentences": [
                {"text": sentence.text, "rulse": asdict(sentence), "marian": found.marian and found.marian[index]}
                for index, sentence in enumerate(found.sentences)
            ],
            "rulse_ms": found.rulse_ms,
            "marian_ms": found.marian_ms,
            "marian_error": found.failure and str(found.failure),
        }

    def to_spanish(glosses: str) -> dict[str, Any]:
        """Translate glosses to Spanish, with alternatives."""
        return asdict(service.to_spanish(glosses))

    def try_rules(text: str = "", rules: Rows | None = None, lexicon: Rows | None = None) -> dict[str, Any]:
        """The faults of a rule table and a lexicon, and the glosses that they change."""
        found = vars(service.try_tables(rules, lexicon, text))
        return {key: [row._asdict() for row in rows] if isinstance(rows, list) else rows for key, rows in found.items()}

    def gloss_file(file: gr.FileData, format: str = "xlsx", column: str = "") -> gr.FileData:
        """Gloss a text, a table or subtitles, as xlsx, csv, jsonl, srt, vtt or eaf."""
        path = service.convert(file.path, format, column).path
        return gr.FileData(path=str(path), orig_name=path.name)

    def search(query: str = "", part: str = "", page: int = 1) -> dict[str, Any]:
        """A page of the pairs that hold every word of the query."""
        return service.catalogue.search(query, part, page)._asdict()

    def scores() -> dict[str, Any]:
        """The scores of each model and of its baselines."""
        return {model.direction: model.scores for model in (service.text2gloss, service.gloss2text)}

    for quick in (compare, to_spanish, search, scores):
        api(_checked(quick))
    for slow in (try_rules, gloss_file):
        api(_checked(slow), **IN_SANDBOX)


def _checked(endpoint: Callable[..., Any]) -> Callable[..., Any]:
    """Gradio checks no types for us, and hides the message of any error but its own."""
    validated = validate_call(endpoint)

    @wraps(endpoint)
    def checked(*args: Any) -> Any:
        try:
            return validated(*args)
        except ValidationError as error:
            raise gr.Error(f"Wrong argument: {error.errors()[0]['msg']}.", print_exception=False) from error
        except UserError as error:
            raise gr.Error(str(error), print_exception=False) from error

    return checked
