"""Read a built dataset folder, with pyarrow alone."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from rulse.errors import UserError
from rulse.files.streams import damage_reported
from synlse_data.keys import sentence_key

TRAINING_SPLITS = ("train", "extra")  # every other split is held out


def split_name(config: str, split: str) -> str:
    """Where a split lies, in a folder and on the Hub."""
    return f"data/{config}/{split}.parquet"


def list_splits(folder: Path) -> dict[str, list[str]]:
    """The splits of each config."""
    splits: dict[str, list[str]] = {}
    for path in sorted(folder.glob(split_name("*", "*"))):
        splits.setdefault(path.parent.name, []).append(path.stem)
    if not splits:
        raise UserError(f"{folder} holds no synLSE dataset. Make one with: synlse-data build --out {folder}")
    return splits


def load_split(folder: Path, config: str = "main", split: str = "train") -> pa.Table:
    """One split, with the columns id, text, gloss, source and those of its config."""
    with _open_split(folder, config, split) as file:
        return file.read()


def stream_split(folder: Path, config: str, split: str, columns: list[str] | None = None) -> Iterator[dict[str, Any]]:
    """The rows of one split, in flat memory."""
    with _open_split(folder, config, split) as file:
        for batch in file.iter_batches(4096, columns=columns):
            yield from batch.to_pylist()


def reviewed_splits(folder: Path, names: list[str]) -> dict[str, list[dict[str, Any]]]:
    """The rows of those of the named splits that the user has not deleted."""
    kept = (name for name in names if (folder / split_name("vallse", name)).exists())
    return {name: list(stream_split(folder, "vallse", name)) for name in kept}


def held_out_keys(folder: Path) -> set[str]:
    """The `sentence_key` of every sentence that must stay out of training, in any config."""
    return {
        sentence_key(text)
        for config, splits in list_splits(folder).items()
        for split in splits
        if split not in TRAINING_SPLITS
        for text in load_split(folder, config, split)["text"].to_pylist()
    }


@contextmanager
def _open_split(folder: Path, config: str, split: str) -> Iterator[pq.ParquetFile]:
    splits = list_splits(folder)
    if config not in splits:
        raise UserError(f"{folder} has no config '{config}'. It has: {', '.join(splits)}.")
    if split not in splits[config]:
        raise UserError(f"The config '{config}' has no split '{split}'. It has: {', '.join(splits[config])}.")
    path = folder / split_name(config, split)
    with damage_reported(path, "a Parquet file"), pq.ParquetFile(path) as file:
        yield file
