"""What the glosser returns: signs, with the reason why each is there."""

from dataclasses import asdict, dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Sign:
    gloss: str
    start: int  # span in GlossedText.text; an inserted sign points at the word that called for it
    end: int
    rules: tuple[str, ...] = ()
    inserted: bool = False
    fingerspelled: bool = False
    marks: tuple[str, ...] = ()
    direction: tuple[str, str] | None = None  # from whom to whom a verb such as DAR moves


@dataclass(frozen=True, slots=True)
class Mark:
    """A non-manual mark over signs[first:last + 1] of its sentence."""

    name: str  # yes-no-question, wh-question, negation, condition, command
    first: int
    last: int


@dataclass(frozen=True, slots=True)
class Removal:
    """A word that has no sign, and the rule that says so."""

    word: str
    start: int
    end: int
    rule: str


@dataclass(frozen=True, slots=True)
class Doubt:
    """Something for a reviewer to check."""

    kind: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Step:
    """A rule that fired, and the sentence after it."""

    rule: str
    reason: str
    after: str


@dataclass(frozen=True, slots=True)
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


@dataclass(frozen=True, slots=True)
class GlossedText:
    text: str
    gloss: str
    sentences: tuple[GlossedSentence, ...]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)
