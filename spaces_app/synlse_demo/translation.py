"""A visitor's text through ruLSE and Marian, and glosses back to Spanish."""

import time
from dataclasses import dataclass

from rulse.glosser import Glosser
from rulse.signs import GlossedSentence
from synlse_demo.limits import text_lines
from synlse_demo.models import Model
from synlse_demo.wording import Refusal
from synlse_model.translator import Translation

ALTERNATIVES = 4


@dataclass(frozen=True)
class Comparison:
    sentences: list[GlossedSentence]  # spans count from the start of each one's line
    rulse_ms: float
    marian: list[str] | None = None  # a gloss line for each sentence
    marian_ms: float | None = None
    failure: Refusal | None = None


@dataclass(frozen=True)
class BackTranslation:
    sentences: list[Translation]
    marian_ms: float


def compare(text: str, glosser: Glosser, model: Model) -> Comparison:
    start = time.perf_counter()
    sentences = [sentence for line in text_lines(text) for sentence in glosser.explain(line).sentences]
    rulse_ms, start = _ms_since(start), time.perf_counter()
    try:
        with model.running() as translator:
            glosses = translator.translate_batch([sentence.text for sentence in sentences])
    except Refusal as failure:
        return Comparison(sentences, rulse_ms, failure=failure)
    return Comparison(sentences, rulse_ms, glosses, _ms_since(start))


def to_spanish(glosses: str, model: Model) -> BackTranslation:
    lines, start = text_lines(glosses), time.perf_counter()
    with model.running() as translator:
        sentences = [sentence for line in lines for sentence in translator.sentences(line, ALTERNATIVES)]
    return BackTranslation(sentences, _ms_since(start))


def _ms_since(start: float) -> float:
    return round(1000 * (time.perf_counter() - start), 1)
