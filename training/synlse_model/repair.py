"""Mend a name or number that a model copied with a slip, such as 4377 for 437."""

import re
from collections.abc import Callable
from difflib import SequenceMatcher

from rulse.analysis.spelling import unaccent
from synlse_model.directions import Direction

NUMBER = re.compile(r"\d+(?:[.,:]\d+)*")
WORD = re.compile(r"[^\W\d_]+")
NAME_PART = re.compile(r"[^\W\d_]+(?=(?:-\w+){0,8}-NP\b)")
CAPITALISED = re.compile(r"\b[A-ZÁÉÍÓÚÑÜ][^\W\d_]+")
SIGNED_AS_WORD = re.compile(r"\d|10")
LEAST_LIKENESS = 0.6


def repair(source: str, output: str, direction: Direction) -> str:
    output = _restored(source, output, NUMBER, NUMBER, NUMBER, str)
    if direction == "text2gloss":
        return _restored(source, output, CAPITALISED, NAME_PART, WORD, str.upper) if "-NP" in output else output
    return _restored(source, output, NAME_PART, CAPITALISED, WORD, str.capitalize) if "-NP" in source else output


def _restored(
    source: str,
    output: str,
    in_source: re.Pattern[str],
    in_output: re.Pattern[str],
    anywhere: re.Pattern[str],
    spell: Callable[[str], str],
) -> str:
    """Replace an item that the source lacks by a like one that the output lacks. Anything else stays."""
    items = [item for item in in_source.findall(source) if not SIGNED_AS_WORD.fullmatch(item)]
    if not items:
        return output
    given, written = ({_key(item) for item in anywhere.findall(line)} for line in (source, output))
    lost = [item for item in items if _key(item) not in written]

    def mend(found: re.Match[str]) -> str:
        def likeness(item: str) -> float:
            return SequenceMatcher(None, _key(item), _key(found[0])).ratio()

        closest = max(lost, key=likeness, default="")
        if _key(found[0]) in given or likeness(closest) < LEAST_LIKENESS:
            return found[0]
        lost.remove(closest)
        return spell(closest)

    return in_output.sub(mend, output) if lost else output


def _key(item: str) -> str:
    return unaccent(item.lower())
