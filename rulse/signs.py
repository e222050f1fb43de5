"""What the glosser returns: signs, with the reason why each is there."""

from dataclasses import dataclass
from typing import Any


# The two records made for each word are not frozen, which would triple the time to make them.
@dataclass
class Sign:
    gloss: str
    start: int  # span in GlossedText.text; an inserted sign points at the word that called for it
    end: int
    rules: tuple[str, ...] = ()
    inserted: bool = False
    fingerspelled: bool = False
    marks: tuple[str, ...] = ()
    direction: tuple[str, str] | None = None  # from whom to whom a verb such as DAR moves


@dataclass(frozen=True)
class Mark:
    """A non-manual mark over signs[first:last + 1] of its sentence."""

    name: str  # yes-no-question, wh-question, negation, condition, command
    first: int
    last: int


@dataclass
class Removal:
    """A word that has no sign, and the rule that says so."""

    word: str
    start: int
    end: int
    rule: str


@dataclass(frozen=True)
class Doubt:
    """Something for a reviewer to check."""

    kind: str
    start: int
    end: int


@dataclass(frozen=True)
class Step:
    """A rule that fired, and the sentence after it."""

    rule: str
    reason: str
    after: str


@dataclass(frozen=True)
class GlossedSentence:
    text: str
    start: int
    end: int
    gloss: str
    signs: tuple[Sign, ...]
    marks: tuple[Mark, ...]
    removed: tuple[Removal, ...]
    doubts: tuple[Doubt, ...]
    rules: tuple[str, ...]  # those that fired, in order
    steps: tuple[Step, ...] = ()  # filled by Glosser.explain only

    def to_dict(self) -> dict[str, Any]:
        lists = ("signs", "marks", "removed", "doubts", "steps")
        return vars(self) | {name: [vars(record).copy() for record in getattr(self, name)] for name in lists}


@dataclass(frozen=True)
class GlossedText:
    text: str
    gloss: str
    sentences: tuple[GlossedSentence, ...]

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"sentences": [sentence.to_dict() for sentence in self.sentences]}
