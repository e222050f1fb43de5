"""Measure the splits of a dataset folder."""

from collections import Counter
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from synlse_data.configs import CONFIGS
from synlse_data.folder import TRAINING_SPLITS, list_splits, load_split, split_name
from synlse_data.keys import sentence_key

_SPLIT_ORDER = ("train", "validation", "test", "extra", "uvigo", "authors", "macarena")
_PUNCTUATION = "¿?¡!.,;:\"'«»“”()…—"
_EXAMPLES = 2


def measure(folder: Path) -> dict[str, dict[str, dict[str, Any]]]:
    """The figures of each split of each config."""
    found = list_splits(folder)
    splits = [(config, split) for config in CONFIGS for split in sorted(found.get(config, ()), key=_rank)]
    published_training = {
        config: set(_keys(folder, config, split)) for config, split in splits if split == "train" and config != "main"
    }
    figures: dict[str, dict[str, dict[str, Any]]] = {}
    for config, split in splits:
        keys = [] if split in TRAINING_SPLITS else _keys(folder, config, split)
        overlaps = {name: sum(key in train for key in keys) for name, train in published_training.items()}
        figures.setdefault(config, {})[split] = _measure_file(folder / split_name(config, split)) | {
            "also_in_train_of": {name: count for name, count in overlaps.items() if count}
        }
    return figures


def _rank(split: str) -> int:
    return _SPLIT_ORDER.index(split) if split in _SPLIT_ORDER else len(_SPLIT_ORDER)


def _keys(folder: Path, config: str, split: str) -> list[str]:
    return list(filter(None, map(sentence_key, load_split(folder, config, split)["text"].to_pylist())))


def _measure_file(path: Path) -> dict[str, Any]:
    texts, glosses = _Tokens(), _Tokens()
    sources: Counter[str] = Counter()
    examples: list[dict[str, str]] = []
    empty = 0
    with pq.ParquetFile(path) as file:
        for batch in file.iter_batches(50_000, columns=["text", "gloss", "source"], use_threads=False):
            texts.add(pc.utf8_lower(batch["text"]), trim=_PUNCTUATION)
            glosses.add(batch["gloss"], trim="")
            sources.update({count["values"]: count["counts"] for count in batch["source"].value_counts().to_pylist()})
            empty += pc.or_(pc.equal(batch["text"], ""), pc.equal(batch["gloss"], "")).true_count
            examples = examples or batch.select(["text", "gloss"]).slice(0, _EXAMPLES).to_pylist()
    pairs = sources.total()
    return {
        "pairs": pairs,
        "text": texts.figures(pairs),
        "gloss": glosses.figures(pairs),
        "sources": dict(sources),
        "empty": empty,
        "examples": examples,
    }


class _Tokens:
    """Running totals over the space-separated tokens of a column."""

    def __init__(self) -> None:
        self.total = 0
        self.longest = 0
        self.vocabulary: set[str] = set()

    def add(self, lines: pa.Array, trim: str) -> None:
        tokens = pc.utf8_split_whitespace(lines.filter(pc.not_equal(lines, "")))
        self.total += len(tokens.values)
        self.longest = max(self.longest, pc.max(tokens.value_lengths()).as_py() or 0)
        self.vocabulary.update(pc.utf8_trim(tokens.values.unique(), trim).to_pylist())

    def figures(self, rows: int) -> dict[str, float]:
        return {"mean": round(self.total / rows, 1), "max": self.longest, "vocabulary": len(self.vocabulary - {""})}
