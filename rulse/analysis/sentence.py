"""What every analyzer returns: Universal Dependencies words with their place in the text."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol


class Word(NamedTuple):
    """A syntactic word. The words of one token (del, dámelo) share its span."""

    form: str
    lemma: str
    upos: str
    xpos: str  # EAGLES tag
    feats: str  # as in CoNLL-U, "Number=Sing|Person=1", or "" for none
    head: int  # counts from 1; 0 for the root
    deprel: str
    start: int  # Sentence.text[start:end] is the token
    end: int


class Sentence(NamedTuple):
    text: str
    start: int  # of `text` in the analyzer's input
    words: list[Word]
    confidence: float = 1.0  # in the least sure attachment of a word other than punctuation


class Analyzer(Protocol):
    def analyze(self, texts: Sequence[str]) -> list[list[Sentence]]:
        """The sentences of each text. A text's result does not depend on the others in the batch."""
