"""JSON Lines and Parquet: the formats whose rows carry their own column names and types."""

import json
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, chain
from pathlib import Path
from typing import IO, Any

from rulse.errors import UserError, needs_extra
from rulse.files.limits import MAX_JSON_CHARACTERS
from rulse.files.streams import damage_reported, name_of, open_seekable
from rulse.files.text import join_lines, read_lines

_PARQUET_GROUP_CHARACTERS = 1_000_000
_encode = json.JSONEncoder(ensure_ascii=False).encode


def read_json_records(path: str | Path) -> Iterator[tuple[int, dict[str, Any]]]:
    """The objects of a JSON Lines file by line number, or those of one JSON array by position."""
    lines = read_lines(path, MAX_JSON_CHARACTERS)
    for number, line in enumerate(lines, 1):
        if line.lstrip().startswith("["):
            items = _parse(join_lines(chain([line], lines), path, MAX_JSON_CHARACTERS), path, number)
            yield from (_record(item, path, position) for position, item in enumerate(items, 1))
        elif line.strip():
            yield _record(_parse(line, path, number), path, number)


def _parse(text: str, path: str | Path, first_line: int) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise UserError(
            f"{name_of(path)}, line {first_line + error.lineno - 1:,}: not valid JSON ({error.msg}). "
            "Write one whole object on each line."
        ) from error
    except (RecursionError, ValueError) as error:
        raise UserError(f"{name_of(path)}, line {first_line:,}: the JSON cannot be read ({error}).") from error


def _record(item: Any, path: str | Path, number: int) -> tuple[int, dict[str, Any]]:
    if not isinstance(item, dict):
        raise UserError(f'{name_of(path)}, record {number:,}: expected an object such as {{"text": "Hola."}}.')
    return number, item


def write_json_records(stream: IO[bytes], columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in rows:
        stream.write(json_line(dict(zip(columns, row, strict=True))).encode())


def json_line(record: dict[str, Any]) -> str:
    """One line, even to readers that also break at Unicode's line separators."""
    return _encode(record).replace("\x85", r"\u0085").replace("\u2028", r"\u2028").replace("\u2029", r"\u2029") + "\n"


def read_parquet_records(
    path: str | Path, choose: Callable[[list[str]], list[str]]
) -> Iterator[tuple[int, dict[str, Any]]]:
    """The rows, with the columns that `choose` picks from the file's."""
    with needs_extra("parquet"):
        import pyarrow.parquet as pq

    with open_seekable(path) as stream, damage_reported(path, "a Parquet file"):
        file = pq.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
        batches = file.iter_batches(2048, columns=choose(file.schema_arrow.names), use_threads=False)
        yield from enumerate(chain.from_iterable(batch.to_pylist() for batch in batches), 1)


def write_parquet_records(stream: IO[bytes], columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    with needs_extra("parquet"):
        import pyarrow as pa
        import pyarrow.parquet as pq

    groups = _row_groups(rows)
    first = [_arrow_column(values) for values in next(groups, [()] * len(columns))]
    schema = pa.schema(zip(columns, [column.type for column in first], strict=True))
    # Arrow's own allocator would hold on to tens of megabytes.
    with pq.ParquetWriter(stream, schema, compression="zstd", memory_pool=pa.system_memory_pool()) as writer:
        for arrays in chain([first], (list(map(_arrow_column, group, schema.types)) for group in groups)):
            writer.write_table(pa.Table.from_arrays(arrays, schema=schema))


def _row_groups(rows: Iterable[Sequence[object]]) -> Iterator[list[tuple[Any, ...]]]:
    """The columns of successive groups of rows."""
    group, characters = [], 0
    for row in rows:
        group.append(row)
        characters += sum(len(cell) if isinstance(cell, str) else 8 for cell in row) + 1
        if characters >= _PARQUET_GROUP_CHARACTERS:
            yield list(zip(*group, strict=True))
            group, characters = [], 0
    if group:
        yield list(zip(*group, strict=True))


def _arrow_column(values: Sequence[Any], kind: Any = None) -> Any:
    import pyarrow as pa

    if kind in (None, pa.string()) and all(isinstance(value, str) for value in values):
        # pa.array would import pandas where it is installed, which takes 55 MB and half a second.
        encoded = [value.encode() for value in values]
        offsets = array("i", accumulate(map(len, encoded), initial=0))
        return pa.StringArray.from_buffers(len(values), pa.py_buffer(offsets), pa.py_buffer(b"".join(encoded)))
    column = pa.array(values, kind)
    return column.cast(pa.string()) if column.type == pa.null() else column
