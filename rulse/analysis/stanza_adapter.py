"""Stanza's Spanish pipeline, the paper's analyzer."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from rulse.analysis.eagles import eagles_tag
from rulse.analysis.sentence import Sentence, Word
from rulse.analysis.tokenizer import LONGEST_SENTENCE, split_sentences
from rulse.errors import UserError, needs_extra

PROCESSORS = "tokenize,mwt,pos,lemma,depparse"


class StanzaAnalyzer:
    """Reads Stanza's resources from `model_dir`; without one, Stanza downloads them at first use."""

    def __init__(self, model_dir: Path | None = None) -> None:
        self.model_dir = model_dir

    def analyze(self, texts: Sequence[str]) -> list[list[Sentence]]:
        results: list[list[Sentence]] = [[] for _ in texts]
        pieces = [(index, *span) for index, text in enumerate(texts) for span in _spans(text)]
        if pieces:
            documents = _pipeline(self.model_dir).bulk_process(
                [texts[index][start:end] for index, start, end in pieces]
            )
            for (index, start, _), document in zip(pieces, documents, strict=True):
                results[index] += (_convert(sentence, document.text, start) for sentence in document.sentences)
        return results


def _spans(text: str) -> list[tuple[int, int]]:
    """The whole text, or its pieces if it has a sentence that the parser would take too long over."""
    sentences = split_sentences(text)
    if any(len(tokens) > LONGEST_SENTENCE // 3 for tokens in sentences):
        return [(tokens[0][1], tokens[-1][2]) for tokens in sentences]
    return [(0, len(text))] if sentences else []


def _convert(sentence: Any, text: str, offset: int) -> Sentence:
    start, words = sentence.tokens[0].start_char, []
    for token in sentence.tokens:
        span = (token.start_char - start, token.end_char - start)
        for word in token.words:
            lemma, feats = word.lemma or word.text, word.feats or ""
            xpos = eagles_tag(lemma, word.upos, feats)
            words.append(Word(word.text, lemma, word.upos, xpos, feats, word.head, word.deprel, *span))
    return Sentence(text[start : sentence.tokens[-1].end_char], offset + start, words)


@cache
def _pipeline(model_dir: Path | None) -> Any:
    with needs_extra("stanza"):
        import stanza
    if model_dir is None:
        source = {"download_method": stanza.DownloadMethod.REUSE_RESOURCES}
        remedy = "check the network, or give a folder that stanza.download('es', model_dir=...) has filled"
    else:
        source = {"download_method": None, "dir": str(model_dir)}
        remedy = f"fill {model_dir} with stanza.download('es', model_dir=...)"
    try:
        # Stanza takes the GPU where there is one.
        return stanza.Pipeline("es", processors=PROCESSORS, logging_level="ERROR", **source)
    except Exception as error:  # its two download clients and torch each have errors of their own
        cause = str(error).partition("\n")[0]
        raise UserError(f"cannot load Stanza's Spanish models ({cause}): {remedy}") from error
