"""XLSX."""

import datetime
import errno
import io
import os
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

from openpyxl import Workbook, load_workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter
from openpyxl.utils.escape import unescape

from rulse.errors import UserError
from rulse.files.limits import MAX_CELL_CHARACTERS, MAX_SHEET_ROWS, MAX_WORKBOOK_BYTES
from rulse.files.streams import damage_reported, name_of, open_seekable

# XLSX spells as _xHHHH_ what XML cannot hold, and the first character of text that already looks like that.
_NEEDS_ESCAPE = re.compile("[\0-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


@contextmanager
def open_sheets(path: str | Path) -> Iterator[list[Iterator[tuple[int, list[str]]]]]:
    """The numbered rows of each visible sheet."""
    with open_seekable(path) as stream:
        with damage_reported(path, "an XLSX workbook"), warnings.catch_warnings(action="ignore"):
            if sum(part.file_size for part in zipfile.ZipFile(stream).infolist()) > MAX_WORKBOOK_BYTES:
                raise UserError(
                    f"{name_of(path)} unpacks to more than the limit of {MAX_WORKBOOK_BYTES // 10**6} MB. "
                    "Save it as CSV, which has no limit."
                )
            workbook = load_workbook(stream, read_only=True, data_only=True)
        with closing(workbook):
            yield [_rows(sheet, path) for sheet in workbook.worksheets if sheet.sheet_state == "visible"]


def _rows(sheet: Any, path: str | Path) -> Iterator[tuple[int, list[str]]]:
    with damage_reported(path, "an XLSX workbook"):
        sheet.reset_dimensions()  # some programs declare too small a range
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            yield number, [_as_shown(value) for value in values]


def _as_shown(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return unicodedata.normalize("NFC", unescape(str(value))).strip()


def write_workbook(stream: IO[bytes], rows: Iterable[Sequence[object]]) -> None:
    """Write one sheet, whose first row is the header. Strings are stored as text, never as formulas."""
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet()
    rows = iter(rows)
    head = list(islice(rows, 200))
    for index, column in enumerate(zip(*head, strict=False), 1):
        sheet.column_dimensions[get_column_letter(index)].width = min(70, 4 + max(len(str(cell)) for cell in column))
    sheet.freeze_panes = "A2"
    with _closed_on_failure(sheet):
        for number, row in enumerate(chain(head, rows), 1):
            if number > MAX_SHEET_ROWS:
                raise UserError(f"An XLSX sheet holds at most {MAX_SHEET_ROWS:,} rows. Write Parquet or CSV instead.")
            sheet.append([_cell(sheet, value, number) for value in row])
        packed = io.BytesIO()  # a ZIP is written with seeks, which a pipe or a compressed stream lacks
        workbook.save(packed)
    stream.write(packed.getbuffer())


@contextmanager
def _closed_on_failure(sheet: Any) -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        with suppress(Exception):  # or openpyxl complains as it is collected
            sheet.close()
        # Where lxml is installed it writes the sheet, and reports a full disk as its own error, IO_ENOSPC.
        if str(error).startswith("IO_"):
            code = getattr(errno, str(error).removeprefix("IO_"), errno.EIO)
            raise OSError(code, os.strerror(code)) from error
        raise


def _cell(sheet: Any, value: object, row: int) -> object:
    if isinstance(value, int | float):
        return value
    text = _NEEDS_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", "" if value is None else str(value))
    if len(text) > MAX_CELL_CHARACTERS:
        raise UserError(
            f"Row {row:,} has a cell longer than XLSX's limit of {MAX_CELL_CHARACTERS:,} characters. "
            "Write Parquet or CSV instead."
        )
    cell = WriteOnlyCell(sheet, text or None)
    if text:
        cell.data_type = "s"
    cell.number_format = "@"  # so that it is still text after somebody edits it
    if row == 1:
        cell.font = Font(bold=True)
    return cell
