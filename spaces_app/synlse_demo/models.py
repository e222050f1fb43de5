"""A Marian model whose failure does not stop the demo."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from rulse.errors import UserError
from synlse_demo.wording import Refusal
from synlse_model.record import read_scores
from synlse_model.translator import Translator

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Model:
    direction: str
    name: str | None = None  # None for the shipped one
    translator: Translator | None = None
    failure: str = ""
    scores: list[dict[str, Any]] = field(default_factory=list)

    @contextmanager
    def running(self) -> Iterator[Translator]:
        """The translator. Whatever goes wrong with it becomes a Refusal that says why."""
        if self.translator is None:
            raise Refusal("model_not_loaded", why=self.failure)
        try:
            yield self.translator
        except Exception as error:
            raise Refusal("model_failed", why=_cause(error)) from error


def load_model(direction: str, source: str | None = None) -> Model:
    # Visitors see the name, so a folder's is without its path.
    name = Path(source).resolve().name if source and Path(source).expanduser().exists() else source
    try:
        translator = Translator(direction, source)
        translator.translate("Hola")
        return Model(direction, name, translator, scores=read_scores(translator.path))
    except Exception as error:
        log.warning("The demo runs without the %s model. %s", direction, _cause(error))
        return Model(direction, name, failure=_cause(error))


def _cause(error: Exception) -> str:
    return str(error) if isinstance(error, UserError) else f"{type(error).__name__}: {error}"
