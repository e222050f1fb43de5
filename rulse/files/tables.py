"""Tables in any format, as rows of text."""

import codecs
import json
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

from rulse.errors import UserError
from rulse.files import records
from rulse.files.delimited import HEAD_ROWS, DelimitedFile, write_delimited
from rulse.files.header import WantedColumns
from rulse.files.streams import format_of, name_of, open_output

TABLE_FORMATS = ("csv", "tsv", "xlsx", "jsonl", "parquet")
_SYNONYMS = {"xlsm": "xlsx", "json": "jsonl", "ndjson": "jsonl", "pq": "parquet", "tab": "tsv"}
_OTHER_DOCUMENTS = ("xls", "ods", "numbers", "doc", "docx", "odt", "rtf", "pdf", "zip")

Row = tuple[int, dict[str, str]]


def input_format(path: str | Path, format: str | None = None) -> str:
    """The format to read a file in: the one given, or else its extension's."""
    format = format or format_of(path)
    if format in _OTHER_DOCUMENTS:
        raise UserError(f"Cannot read {path}: .{format} files are not supported. Save it as XLSX, CSV or plain text.")
    return _SYNONYMS.get(format, format)


def read_rows(path: str | Path) -> Iterator[tuple[int, list[str]]]:
    """The rows of a CSV, TSV or XLSX file that hold anything, each with its number as a spreadsheet shows it."""
    if input_format(path) == "xlsx":
        from rulse.files.workbook import open_sheets

        with open_sheets(path) as sheets:
            for sheet in sheets:
                rows = (row for row in sheet if any(row[1]))
                if first := next(rows, None):
                    yield from chain([first], rows)
                    return
    else:
        file = DelimitedFile(path)
        separator = max(file.separators, key=lambda separator: _regularity(file.head(separator)))
        yield from (row for row in file.rows(separator) if any(row[1]))


def read_table(
    path: str | Path,
    required: Sequence[str] = (),
    *,
    aliases: Mapping[str, Sequence[str]] | None = None,
    format: str | None = None,
    only_required: bool = False,
) -> Iterator[Row]:
    """The rows below the header that hold anything, numbered, with lower-case keys.

    An unnamed column just before the first named one has the key "". `aliases` lists other names for a
    column. `only_required` allows a reader to skip the other columns.
    """
    wanted = WantedColumns(name_of(path), required, aliases or {})
    match input_format(path, format):
        case "jsonl":
            yield from rows_of_records(records.read_json_records(path), wanted, only_required)
        case "parquet":
            found = records.read_parquet_records(path, lambda names: columns_to_read(names, wanted, only_required))
            yield from rows_of_records(found, wanted, only_required)
        case "xlsx":
            yield from _workbook_table(path, wanted)
        case other:
            yield from _delimited_table(DelimitedFile(path, other), wanted)


def columns_to_read(names: list[str], wanted: WantedColumns, only_required: bool) -> list[str]:
    needed = [name.lower() for name in wanted.required]
    keys = wanted.checked_keys(names)
    return [name for name, key in zip(names, keys, strict=True) if key in needed or not only_required]


def rows_of_records(
    numbered: Iterable[tuple[int, Mapping[str, Any]]], wanted: WantedColumns, only_required: bool
) -> Iterator[Row]:
    """Records as rows of text. One that lacks a column, where others near the top have it, gets an empty cell."""
    numbered = iter(numbered)
    head = list(islice(numbered, HEAD_ROWS))
    if head and all(wanted.missing(list(record)) for _, record in head):
        wanted.checked_keys(list(head[0][1]))
    blank = dict.fromkeys((name.lower() for name in wanted.required), "")
    names: list[str] = []
    keys: list[str] = []
    for number, record in chain(head, numbered):
        if list(record) != names:
            names = list(record)
            keys = wanted.keys(names)
        cells = zip(keys, record.values(), strict=True)
        yield number, blank | {key: _as_text(value) for key, value in cells if key in blank or not only_required}


def _as_text(value: object) -> str:
    if value is None or value != value:  # NaN is how pandas writes an empty cell
        return ""
    if isinstance(value, bytes):
        value = value.decode(errors="replace")
    text = json.dumps(value, ensure_ascii=False, default=str) if isinstance(value, list | dict) else str(value)
    # JSON can spell half an emoji, which no encoding can write.
    return unicodedata.normalize("NFC", text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))


def _regularity(rows: list[list[str]]) -> tuple[int, int]:
    """How many rows share one width above a single cell, and that width."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))


def _delimited_table(file: DelimitedFile, wanted: WantedColumns) -> Iterator[Row]:
    def fit(separator: str) -> tuple[int, ...]:
        rows = file.head(separator) or [[]]
        index = wanted.header_index(rows)
        if not wanted.required:
            return _regularity(rows)
        return -len(wanted.missing(rows[index])), -index, len(rows[index])

    separator = max(file.separators, key=fit)
    head = file.head(separator) or [[]]
    if len(head[wanted.header_index(head)]) == 1:
        separator = "\t"  # in a table of one column, commas and semicolons are punctuation
    rows = file.rows(separator)
    yield from _below_header(list(islice(rows, HEAD_ROWS)), rows, wanted, separator)


def _workbook_table(path: str | Path, wanted: WantedColumns) -> Iterator[Row]:
    from rulse.files.workbook import open_sheets

    def fit(head: list[tuple[int, list[str]]]) -> tuple[int, bool]:
        rows = [cells for _, cells in head] or [[]]
        header = rows[wanted.header_index(rows)]
        return -len(wanted.missing(header)), any(header)

    with open_sheets(path) as sheets:
        heads = [(list(islice(sheet, HEAD_ROWS)), sheet) for sheet in sheets or [iter(())]]
        if wanted.required and (count := sum(fit(head) == (0, True) for head, _ in heads)) > 1:
            raise UserError(f"{wanted.source} has such a table on {count} sheets. Join them, or hide all but one.")
        head, rest = max(heads, key=lambda pair: fit(pair[0]))
        yield from _below_header(head, rest, wanted)


def _below_header(
    head: list[tuple[int, list[str]]],
    rest: Iterator[tuple[int, list[str]]],
    wanted: WantedColumns,
    separator: str | None = None,
) -> Iterator[Row]:
    rows = [cells for _, cells in head] or [[]]
    index = wanted.header_index(rows)
    keys = wanted.checked_keys(rows[index])
    places = {key: keys.index(key) for key in keys if key}
    if first_named := min(places.values(), default=0):
        places = {"": first_named - 1} | places
    for number, cells in chain(head[index + 1 :], rest):
        if separator and any(cells[len(keys) :]):
            raise UserError(
                f"{wanted.source}, row {number:,}: it has {len(cells)} cells, and the header has {len(keys)}. "
                f"Put quotes around text that contains {separator!r}."
            )
        if any(cells):
            yield number, {key: cells[place] if place < len(cells) else "" for key, place in places.items()}


def write_table(
    path: str | Path,
    columns: Sequence[str],
    rows: Iterable[Sequence[object] | Mapping[str, object]],
    *,
    format: str | None = None,
    byte_order_mark: bool = True,
) -> int:
    """Write a table, whole or not at all, and return how many cells were guarded.

    CSV cannot say that a cell is text, so one that a spreadsheet would run as a formula is guarded by an
    apostrophe, which read_table removes. Excel needs the `byte_order_mark` to read CSV as UTF-8.
    """
    format = format or format_of(path)
    if format not in TABLE_FORMATS:
        raise UserError(f"Cannot tell the format of {path}. End its name in .{', .'.join(TABLE_FORMATS)}.")
    cells = ([row.get(column) for column in columns] if isinstance(row, Mapping) else row for row in rows)
    with open_output(path) as stream:
        if format == "jsonl":
            records.write_json_records(stream, columns, cells)
        elif format == "parquet":
            records.write_parquet_records(stream, columns, cells)
        elif format == "xlsx":
            from rulse.files.workbook import write_workbook

            write_workbook(stream, chain([columns], cells))
        else:
            if format == "csv" and byte_order_mark:
                stream.write(codecs.BOM_UTF8)
            return write_delimited(stream, chain([columns], cells), format)
    return 0
