"""Where things go in a drawn sentence: differences, words and the bars of non-manual marks."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from rulse.signs import GlossedSentence, Mark


class Piece(NamedTuple):
    """A stretch of the Spanish sentence."""

    text: str
    signs: list[int]
    removed_by: str | None


def differences(line: str, other: str) -> tuple[list[tuple[str, bool]], list[tuple[str, bool]]]:
    """The signs of both lines, each with whether the other line lacks it there."""
    first, second = line.split(), other.split()
    blocks = SequenceMatcher(None, first, second, autojunk=False).get_matching_blocks()
    same_first = {block.a + step for block in blocks for step in range(block.size)}
    same_second = {block.b + step for block in blocks for step in range(block.size)}
    return (
        [(sign, index not in same_first) for index, sign in enumerate(first)],
        [(sign, index not in same_second) for index, sign in enumerate(second)],
    )


def words_at(sentence: GlossedSentence, start: int, end: int) -> str:
    return sentence.text[start - sentence.start : end - sentence.start]


def pieces(sentence: GlossedSentence) -> list[Piece]:
    """The whole text, cut wherever the words of a sign or of a removal start or end."""
    spans = [(sign.start, sign.end) for sign in sentence.signs] + [(gone.start, gone.end) for gone in sentence.removed]
    found = []
    for start, end in pairwise(sorted({sentence.start, sentence.end, *(edge for span in spans for edge in span)})):
        text = words_at(sentence, start, end)
        signs = [index for index, sign in enumerate(sentence.signs) if sign.start <= start < sign.end]
        rule = next((gone.rule for gone in sentence.removed if gone.start <= start < gone.end), None)
        found.append(Piece(text, signs, rule if not signs and any(map(str.isalnum, text)) else None))
    return found


def lanes(marks: Sequence[Mark]) -> list[dict[int, Mark]]:
    """Rows of marks that do not overlap, the longest on top. Each gives the mark over a sign's index."""
    rows: list[dict[int, Mark]] = []
    for mark in sorted(marks, key=lambda mark: mark.first - mark.last):
        covered = dict.fromkeys(range(mark.first, mark.last + 1), mark)
        if (row := next((row for row in rows if row.keys().isdisjoint(covered)), None)) is None:
            rows.append(covered)
        else:
            row.update(covered)
    return rows
