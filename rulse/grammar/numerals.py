"""Read a Spanish numeral of several words, so that no rule can scatter its parts."""

from collections.abc import Sequence

_SMALL = (
    "cero uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince dieciseis diecisiete"
    " dieciocho diecinueve veinte veintiuno veintidos veintitres veinticuatro veinticinco veintiseis veintisiete"
    " veintiocho veintinueve"
)
_TENS = "treinta cuarenta cincuenta sesenta setenta ochenta noventa"
_HUNDREDS = "doscient trescient cuatrocient quinient seiscient setecient ochocient novecient"

# Keys have no accents.
VALUES = {word: value for value, word in enumerate(_SMALL.split())}
VALUES |= {word: 10 * tens for tens, word in enumerate(_TENS.split(), 3)}
VALUES |= {stem + ending: 100 * n for n, stem in enumerate(_HUNDREDS.split(), 2) for ending in ("os", "as")}
VALUES |= {"un": 1, "una": 1, "veintiun": 21, "veintiuna": 21, "cien": 100, "ciento": 100, "mil": 1000}


def read_numeral(words: Sequence[str], start: int) -> tuple[int, int]:
    """The value of the numeral at `start`, below a million, and the index after it."""
    value, end = _below_thousand(words, start)
    if _at(words, end) == "mil" and (end == start or value > 1):
        rest, end = _below_thousand(words, end + 1)
        value = 1000 * (value or 1) + rest
    return value, end


def _at(words: Sequence[str], index: int) -> str:
    return words[index] if index < len(words) else ""


def _below_thousand(words: Sequence[str], index: int) -> tuple[int, int]:
    total = 0
    if 100 <= VALUES.get(_at(words, index), 0) < 1000:
        total, index = VALUES[words[index]], index + 1
        if words[index - 1] == "cien":
            return total, index
    value = VALUES.get(_at(words, index), 0)
    if 0 < value < 100:
        total, index = total + value, index + 1
        if value >= 30 and _at(words, index) == "y" and 0 < VALUES.get(_at(words, index + 1), 0) < 10:
            total, index = total + VALUES[words[index + 1]], index + 2
    return total, index
