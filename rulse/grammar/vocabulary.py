"""The signs that a user's avatar or dictionary has."""

from collections.abc import Iterable
from pathlib import Path

from rulse.errors import UserError
from rulse.files.header import PAIR_ALIASES
from rulse.files.tables import TABLE_FORMATS, input_format, read_rows, read_table
from rulse.files.text import read_lines
from rulse.grammar.notation import NAME_SUFFIX, PLURAL_SUFFIX, PUNCTUATION

_SIGN_COLUMN_NAMES = ("signs", "signo", "signos", *PAIR_ALIASES["gloss"], "gloss")


def base_sign(gloss: str) -> str:
    return gloss.removesuffix(PLURAL_SUFFIX).removesuffix(NAME_SUFFIX)


def read_vocabulary(path: Path) -> frozenset[str]:
    signs = {base_sign("-".join(line.upper().split())) for line in _listed(path)} - {""}
    if not signs:
        raise UserError(f"{path.name} lists no sign. Write one gloss on each line.")
    return frozenset(signs | PUNCTUATION)


def _listed(path: Path) -> Iterable[str]:
    """The lines of a text file, or a table's column of signs. A table of one column needs no header."""
    format = input_format(path)
    if format not in TABLE_FORMATS:
        return read_lines(path)
    if format not in ("jsonl", "parquet"):
        rows = [list(filter(None, cells)) for _, cells in read_rows(path)]
        if all(len(cells) == 1 for cells in rows):
            return [cells[0] for cells in rows]
    return [row["sign"] for _, row in read_table(path, ["sign"], aliases={"sign": _SIGN_COLUMN_NAMES})]
