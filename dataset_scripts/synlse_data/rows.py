"""Write the rows of a config as Parquet."""

from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from synlse_data.configs import CONFIG_COLUMNS, CONFIGS
from synlse_data.folder import split_name
from synlse_data.keys import fingerprint

Row = dict[str, Any]

_GROUP_ROWS = 10_000
_TYPES = {
    "marks": pa.list_(pa.struct([("name", pa.string()), ("first", pa.int32()), ("last", pa.int32())])),
    "rules": pa.list_(pa.string()),
}


def text_id(text: str) -> str:
    """The `id` of a sentence of `main`, the same in every build. The prefix stops spreadsheets from seeing a number."""
    return f"s{fingerprint(text):016x}"


def write_rows(folder: Path, config: str, rows: Iterable[tuple[str, Row]]) -> None:
    """Write each row to its split, in flat memory. A split without rows gets no file: `datasets` refuses those."""
    schema = pa.schema((name, _TYPES.get(name, pa.string())) for name in (*CONFIG_COLUMNS, *CONFIGS[config].columns))
    groups: dict[str, list[Row]] = {}
    writers: dict[str, pq.ParquetWriter] = {}
    with ExitStack() as stack:

        def flush(split: str) -> None:
            if split not in writers:
                path = folder / split_name(config, split)
                path.parent.mkdir(parents=True, exist_ok=True)
                writers[split] = stack.enter_context(pq.ParquetWriter(path, schema, compression="zstd"))
            writers[split].write_table(pa.Table.from_pylist(groups.pop(split), schema))

        for split, row in rows:
            groups.setdefault(split, []).append(row)
            if len(groups[split]) == _GROUP_ROWS:
                flush(split)
        for split in list(groups):
            flush(split)


def write_splits(folder: Path, config: str, splits: Mapping[str, Iterable[Row]]) -> None:
    write_rows(folder, config, ((split, row) for split, rows in splits.items() for row in rows))
