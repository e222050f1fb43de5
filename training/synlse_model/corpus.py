"""The pairs to train on and to score with: from a dataset config, or from the user's table."""

import hashlib
import logging
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from rulse.errors import UserError
from rulse.files.header import PAIR_ALIASES
from rulse.files.tables import read_table
from synlse_data.folder import TRAINING_SPLITS, list_splits, load_split, split_name
from synlse_data.hub import is_repo_id
from synlse_data.keys import family_key, fingerprint, sentence_key
from synlse_model.checkpoint import download
from synlse_model.directions import Pair, unknown
from synlse_model.recipe import Data

log = logging.getLogger(__name__)
# A -PL or -NP sign, with punctuation as a token of its own: no other corpus writes both.
OUR_MARKS = re.compile(r"-(?:PL|NP)\b.* [?!,](?: |$)")


@dataclass(frozen=True)
class Corpus:
    train: list[Pair]
    validation: list[Pair]
    notation: Literal["lse", "other"]
    facts: dict[str, Any]

    @property
    def digest(self) -> str:
        lines = (f"{pair.text}\t{pair.gloss}" for pair in self.train + self.validation)
        return hashlib.sha256("\n".join(lines).encode()).hexdigest()

    @property
    def gloss_case(self) -> Literal["upper", "lower", "mixed"]:
        glosses = "".join(pair.gloss for pair in self.train)
        return "upper" if glosses == glosses.upper() else "lower" if glosses == glosses.lower() else "mixed"


def load_corpus(data: Data) -> Corpus:
    """The training and validation pairs of a recipe. Neither holds a test sentence of the config."""
    validation: list[Pair] = []
    tests: set[str] = set()
    if data.file:
        train = read_pairs(data.file, data)
    else:
        splits = splits_of(data)
        if barred := [split for split in data.splits if split in splits and split not in TRAINING_SPLITS]:
            raise UserError(f"The split '{barred[0]}' is held out, and cannot be trained on.")
        train = [pair for split in data.splits for pair in read_split(data, split)]
        validation = read_split(data, "validation") if "validation" in splits else []
        for split in set(splits) - {*TRAINING_SPLITS, "validation"}:
            tests |= _keys(read_split(data, split))
    if data.validation_file:
        validation = read_pairs(data.validation_file, data)
    if data.size and data.size > len(train):
        raise UserError(f"data.size is {data.size:,}, and there are only {len(train):,} training pairs.")
    train = train[: data.size]
    extra = [pair for file in data.extra_files for pair in read_pairs(file, Data())]

    left_out: Counter[str] = Counter()

    def usable(pairs: list[Pair], barred: set[str], reason: str = "test_overlap") -> list[Pair]:
        whole = [pair for pair in pairs if pair.text and pair.gloss]
        kept = [pair for pair in whole if sentence_key(pair.text) not in barred] if barred else whole
        left_out.update({"empty": len(pairs) - len(whole), reason: len(whole) - len(kept)})
        return kept

    overlap = set() if data.keep_test_overlap else tests
    train, validation = usable(train, overlap), usable(validation, overlap)
    carved = not validation
    if carved:
        train, validation = carve_validation(train, data.validation_size)
    train += usable(usable(extra, tests), _keys(validation), "validation_overlap")
    validation = sorted(validation, key=lambda pair: fingerprint(pair.text))[: data.validation_size]
    for reason, count in (+left_out).items():
        log.warning(f"{count:,} pairs are left out: {reason.replace('_', ' ')}.")
    facts = {
        "name": Path(data.file).name if data.file else data.config,
        "sources": dict(Counter(pair.source for pair in train).most_common(20)),
        "validation_carved": carved,
        "left_out": dict(+left_out),
    }
    is_ours = (not data.file and data.config == "main") or any(OUR_MARKS.search(pair.gloss) for pair in train[:1000])
    return Corpus(train, validation, data.notation or ("lse" if is_ours else "other"), facts)


def carve_validation(pairs: Sequence[Pair], most: int) -> tuple[list[Pair], list[Pair]]:
    """Set aside a tenth of the sentences, at most `most`. Near-duplicates stay together, whatever the seed."""
    keys = [family_key(pair.text) for pair in pairs]
    families = sorted(set(keys), key=fingerprint)
    if len(families) < 2:
        raise UserError(
            f"Training needs at least 2 different pairs with both a text and a gloss; found {len(families)}."
        )
    aside = set(families[: max(1, min(most, len(families) // 10))])
    train = [pair for pair, key in zip(pairs, keys, strict=True) if key not in aside]
    return train, [pair for pair, key in zip(pairs, keys, strict=True) if key in aside]


def read_pairs(path: str | Path, data: Data) -> list[Pair]:
    text, gloss = data.text_column.lower(), data.gloss_column.lower()
    rows = read_table(path, [text, gloss], aliases=PAIR_ALIASES)
    return [_pair(row[text], row[gloss], row.get("source") or Path(path).name) for _, row in rows]


def splits_of(data: Data) -> list[str]:
    configs = list_splits(_dataset_folder(data.dataset))
    if data.config not in configs:
        raise unknown("config", data.config, configs)
    return configs[data.config]


def read_split(data: Data, split: str) -> list[Pair]:
    table = load_split(_dataset_folder(data.dataset), data.config, split)
    names = (data.text_column, data.gloss_column, "source")
    for name in names:
        if name not in table.column_names:
            raise unknown("column", name, table.column_names)
    return list(map(_pair, *(table[name].to_pylist() for name in names)))


def _dataset_folder(dataset: str) -> Path:
    path = Path(dataset).expanduser()
    if path.exists() or not is_repo_id(dataset):
        return path
    return download(
        dataset, "dataset", [split_name("*", "*")], "A dataset is a folder from `synlse-data build`, or a Hub id"
    )


def _pair(text: str | None, gloss: str | None, source: str | None) -> Pair:
    return Pair(" ".join((text or "").split()), " ".join((gloss or "").split()), source or "")


def _keys(pairs: Iterable[Pair]) -> set[str]:
    return {sentence_key(pair.text) for pair in pairs}
