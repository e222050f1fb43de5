"""Score systems on one test set, side by side."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from rulse.errors import UserError
from rulse.files.text import read_lines
from synlse_model.baselines import NearestSentence, copy_input
from synlse_model.card import write_card
from synlse_model.copying import copy_check
from synlse_model.corpus import load_corpus, read_pairs, read_split
from synlse_model.directions import Direction, Pair, sides
from synlse_model.recipe import Data
from synlse_model.record import add_scores, read_record
from synlse_model.scoring import Scorer, Statistics
from synlse_model.translator import Translator

BUILT_IN = ("rulse", "copy", "nearest")
MOST_SOURCES = 20


@dataclass(frozen=True)
class System:
    name: str
    run: Callable[[list[str]], list[str]]
    checkpoint: Path | None = None
    is_file: bool = False


@dataclass
class Evaluation:
    """`data` names the config, and the training pairs of the `nearest` baseline and of the copy check."""

    direction: Direction
    data: Data = field(default_factory=Data)
    splits: Sequence[str] = ("test",)
    test_file: Path | None = None
    size: int | None = None
    lowercase: bool = False
    tokenize: str | None = None

    @cached_property
    def pairs(self) -> list[Pair]:
        if self.test_file:
            pairs = read_pairs(self.test_file, self.data)
            if half := next((pair.text or pair.gloss for pair in pairs if bool(pair.text) != bool(pair.gloss)), None):
                raise UserError(
                    f"In {self.test_file}, '{half[:40]}' lacks its other side, and would lower every score. "
                    "Fill in or delete such rows."
                )
        else:
            pairs = [pair for split in self.splits for pair in read_split(self.data, split)]
        if not pairs:
            raise UserError("The test set holds no pairs.")
        return pairs[: self.size]

    @cached_property
    def _training_pairs(self) -> list[Pair]:
        if self.test_file and not self.data.file:
            raise UserError(
                "With --file, the nearest baseline and --copying need the training pairs: add --train-file."
            )
        return load_corpus(self.data).train

    def system(self, name: str, rules: str = "lse", **translator_options: Any) -> System:
        if name == "copy":
            return System(name, partial(copy_input, direction=self.direction))
        if name == "nearest":
            return System(name, NearestSentence(*sides(self._training_pairs, self.direction)))
        if name == "rulse":
            if self.direction != "text2gloss":
                raise UserError("ruLSE only turns Spanish into glosses. Use --direction text2gloss.")
            from rulse import Glosser

            return System(name, Glosser(rules=rules).gloss_batch)
        if Path(name).is_file():
            outputs = list(read_lines(name))
            while len(outputs) > len(self.pairs) and not outputs[-1].strip():
                outputs.pop()
            if len(outputs) != len(self.pairs):
                raise UserError(f"{name} has {len(outputs):,} lines, and the test set has {len(self.pairs):,} pairs.")
            return System(name, lambda _: outputs, is_file=True)
        try:
            translator = Translator(self.direction, name, **translator_options)
        except UserError as error:
            raise UserError(f"{error} A system may also be a file of outputs, or: {', '.join(BUILT_IN)}.") from error

        def run(lines: list[str]) -> list[str]:
            return list(tqdm(translator.stream(lines), name, len(lines), leave=False, disable=None, delay=2))

        return System(name, run, translator.path)

    def compare(self, systems: Sequence[System], copying: bool = False) -> list[dict[str, Any]]:
        """A row for each system and source. Each system after the first is tested against the first."""
        scorer = Scorer(self.direction, lowercase=self.lowercase, tokenize=self.tokenize)
        inputs, references = sides(self.pairs, self.direction)
        test_set = {
            "data": self.test_file.name if self.test_file else self.data.config,
            "split": "file" if self.test_file else "+".join(self.splits) + (f"[:{self.size}]" if self.size else ""),
        }
        if self.data.gloss_column != "gloss":
            test_set["split"] += f" ({self.data.gloss_column})"
        rows: list[dict[str, Any]] = []
        first: Statistics | None = None
        for system in systems:
            system.run(inputs[:1])  # loading is not timed
            started = time.perf_counter()
            outputs = system.run(inputs)
            seconds = None if system.is_file else time.perf_counter() - started
            statistics = scorer.statistics(outputs, references)
            label = {"system": system.name, "direction": self.direction, **test_set}
            whole = label | {"source": "all"} | scorer.summary(statistics) | {"seconds": seconds}
            if first is None:
                first = statistics
            else:
                whole["p_values"] = scorer.paired_test(first, statistics)
            if copying and not system.is_file:
                whole["copying"] = copy_check(system.run, self.pairs, self._training_pairs, self.direction)
            rows.append(whole)
            rows += [
                label | {"source": name} | scorer.summary(statistics[part]) for name, part in self._sources().items()
            ]
        return rows

    def _sources(self) -> dict[str, Any]:
        sources = np.array([pair.source for pair in self.pairs])
        names = np.unique(sources).tolist()
        return {name: sources == name for name in names} if 1 < len(names) <= MOST_SOURCES else {}


def check_recordable(system: System) -> Path:
    if not system.checkpoint or not read_record(system.checkpoint).direction:
        raise UserError("--record needs a checkpoint from `synlse-model train` as the first system.")
    if (system.checkpoint / "config.json").is_symlink():
        raise UserError("--record cannot write to the Hub's cache. Download the model to a folder of its own.")
    return system.checkpoint


def record_scores(folder: Path, rows: list[dict[str, Any]]) -> None:
    """Store the first system's rows as `model`, and the baselines'. Other systems' names may be private paths."""
    own = rows[0]["system"]
    add_scores(
        folder,
        [
            row | {"system": "model"} if row["system"] == own else row
            for row in rows
            if row["system"] in (own, *BUILT_IN)
        ],
    )
    write_card(folder)
