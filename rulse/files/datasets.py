"""Hugging Face datasets, from the Hub or from a folder."""

from collections.abc import Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import Any

from rulse.errors import UserError, needs_extra
from rulse.files.header import WantedColumns
from rulse.files.tables import Row, columns_to_read, rows_of_records


def open_dataset(name: str | Path, config: str | None) -> Any:
    """A dataset or its splits, by Hub id or folder. Nothing is copied to the cache, which could serve stale rows."""
    with needs_extra("data"):
        import datasets

    try:
        if isinstance(name, Path) and any((name / file).exists() for file in ("state.json", "dataset_dict.json")):
            return datasets.load_from_disk(str(name))
        return datasets.load_dataset(str(name.resolve() if isinstance(name, Path) else name), config, streaming=True)
    except Exception as error:
        raise _unreadable(str(name), error) from error


def read_dataset(dataset: Any, split: str | None, wanted: WantedColumns) -> Iterator[Row]:
    """The wanted columns of a Dataset or IterableDataset, or of one split in a dictionary of them."""
    if isinstance(dataset, Mapping):
        if split is None and len(dataset) == 1:
            (split,) = dataset
        if split not in dataset:
            raise UserError(f"{wanted.source} has the splits {', '.join(map(str, dataset))}. Choose one with --split.")
        dataset = dataset[split]
    if dataset.column_names:  # leaving out the others spares decoding their video or sound
        dataset = dataset.select_columns(columns_to_read(list(dataset.column_names), wanted, only_required=True))
    batches = dataset.with_format("arrow").iter(batch_size=1024)
    try:
        records = chain.from_iterable(batch.to_pylist() for batch in batches)
        yield from rows_of_records(enumerate(records, 1), wanted, only_required=True)
    except UserError:
        raise
    except Exception as error:
        raise _unreadable(wanted.source, error) from error


def _unreadable(name: str, error: Exception) -> UserError:
    return UserError(f"Cannot read the dataset {name}: {' '.join(str(error).split()) or type(error).__name__}")
