"""The two directions of translation, and the pair that both read."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, get_args

from rulse.errors import UserError

Direction = Literal["text2gloss", "gloss2text"]
DIRECTIONS: tuple[Direction, ...] = get_args(Direction)


class Pair(NamedTuple):
    text: str
    gloss: str
    source: str = ""


def sides(pairs: Sequence[Pair], direction: Direction) -> tuple[list[str], list[str]]:
    """The inputs and the references."""
    texts, glosses = [pair.text for pair in pairs], [pair.gloss for pair in pairs]
    return (texts, glosses) if direction == "text2gloss" else (glosses, texts)


def unknown(kind: str, name: object, valid: Iterable[str]) -> UserError:
    return UserError(f"There is no {kind} '{name}'. Choose from: {', '.join(valid)}.")


def as_direction(name: str) -> Direction:
    if name not in DIRECTIONS:
        raise unknown("direction", name, DIRECTIONS)
    return name
