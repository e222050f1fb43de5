"""Markdown for cards and reports, which also reads well in a terminal."""

import re
from collections.abc import Iterable, Sequence

_MARKUP = re.compile(r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])|(?<=\w):(?=//)|(?<=www)\.")


def as_text(value: object) -> str:
    """Users' text, such that Markdown shows it as it is."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(str(value).split()))


def table(header: Sequence[str], rows: Iterable[Sequence[object]], text_columns: int | None = None) -> str:
    """With `text_columns`, the columns after that many hold numbers, and are set flush right."""
    cells = [list(header), *([str(cell) for cell in row] for row in rows)]
    columns = []
    for index, column in enumerate(zip(*cells, strict=True)):
        width = max(3, *map(len, column))
        is_text = text_columns is None or index < text_columns
        title, *values = (cell.ljust(width) if is_text else cell.rjust(width) for cell in column)
        columns.append([title, ("-" if is_text else ":").rjust(width, "-"), *values])
    return "\n".join(f"| {' | '.join(line)} |" for line in zip(*columns, strict=True))
