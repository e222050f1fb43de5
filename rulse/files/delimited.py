"""CSV and TSV."""

import codecs
import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import IO

from rulse.errors import UserError
from rulse.files.limits import MAX_LINE_CHARACTERS
from rulse.files.streams import format_of, name_of
from rulse.files.text import read_lines

HEAD_ROWS = 100  # a header is looked for this far down

# Where a spreadsheet would start a formula: at the start of a cell, or of what a Spanish Excel takes for one.
_FORMULA = r"""(?='*[\s"]*[-=+@])"""
_NEEDS_GUARD = re.compile(rf"(?:^|(?<=[;\n\r])){_FORMULA}")
_GUARD = re.compile(rf"(?:^|(?<=[;\n\r]))'{_FORMULA}")
_NEGATIVE_NUMBER = re.compile(r"-\d+([.,]\d+)?(e-?\d+)?")
_MAX_ROW_CHARACTERS = 5 * MAX_LINE_CHARACTERS  # room for a line, its gloss and other columns

csv.field_size_limit(max(csv.field_size_limit(), _MAX_ROW_CHARACTERS))


class DelimitedFile:
    """A file whose first lines can be tried with each separator before its rows are read, once."""

    def __init__(self, path: str | Path, format: str | None = None) -> None:
        self._path = path
        self._guarded = (format or format_of(path)) == "csv"
        self._lines = read_lines(path, _MAX_ROW_CHARACTERS)
        self._head = list(islice(self._lines, HEAD_ROWS))
        self.separators = ",;\t|" if self._guarded else "\t,;|"
        if self._head and (declared := re.fullmatch(r'"?sep=(.)"?[,;\s]*', self._head[0], re.IGNORECASE)):
            self.separators = declared[1]
            del self._head[0]  # Excel does not show it as a row

    def head(self, separator: str) -> list[list[str]]:
        return [cells for _, cells in self._parse(iter(self._head), separator, lenient=True)]

    def rows(self, separator: str) -> Iterator[tuple[int, list[str]]]:
        # Programs write TSV without quoting, so a quotation mark there may be just part of the text.
        return self._parse(chain(self._head, self._lines), separator, lenient=separator == "\t")

    def _parse(self, lines: Iterator[str], separator: str, lenient: bool) -> Iterator[tuple[int, list[str]]]:
        ahead: deque[str] = deque()
        number = 0
        while (line := ahead.popleft() if ahead else next(lines, None)) is not None:
            number += 1
            cells = _quoted_row(line, ahead, lines, separator) if '"' in line else line.split(separator)
            if cells is None and not lenient:
                raise UserError(
                    f"{name_of(self._path)}, row {number:,}: a quoted cell does not end where its quotes do. "
                    'Put the whole cell in quotes, and double ("") those inside it.'
                )
            cells = [cell.strip() for cell in cells or line.split(separator)]
            yield number, [_GUARD.sub("", cell) if "'" in cell else cell for cell in cells] if self._guarded else cells


def _quoted_row(first: str, ahead: deque[str], lines: Iterator[str], separator: str) -> list[str] | None:
    """The row that starts on this line, or None if its quotes are not CSV's. Lines left unused stay in `ahead`."""
    taken = [first]

    def supply() -> Iterator[str]:
        while True:
            line = taken[-1]
            yield (line.rstrip(" ") if line.rstrip(" ").endswith('"') else line) + "\n"
            if (following := ahead.popleft() if ahead else next(lines, None)) is None:
                return
            taken.append(following)

    try:
        cells = next(csv.reader(supply(), delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        cells = None
    # A quotation that runs over several whole rows of an unquoted TSV is not one cell.
    whole_rows = len(taken) > 1 and "\t" in first and len({line.count("\t") for line in taken}) == 1
    if cells is None or (separator == "\t" and whole_rows and len(cells) == first.count("\t") + 1 and _spans(cells)):
        ahead.extendleft(reversed(taken[1:]))
        return None
    return cells


def _spans(cells: list[str]) -> bool:
    return any("\t" in cell and "\n" in cell for cell in cells)


def write_delimited(stream: IO[bytes], rows: Iterable[Sequence[object]], format: str) -> int:
    """Write CSV or TSV, and return how many CSV cells got an apostrophe to keep them from being formulas."""
    text = codecs.getwriter("utf-8")(stream)
    writer = csv.writer(text, delimiter="," if format == "csv" else "\t", lineterminator="\n")
    guarded = 0
    for row in rows:
        cells = ["" if cell is None else str(cell).replace("\r\n", "\n").replace("\r", "\n") for cell in row]
        if format == "csv":
            for index, cell in enumerate(cells):
                if _NEEDS_GUARD.search(cell) and not _NEGATIVE_NUMBER.fullmatch(cell):
                    cells[index] = _NEEDS_GUARD.sub("'", cell)
                    guarded += 1
        writer.writerow(cells)
    return guarded
