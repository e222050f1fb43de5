"""Batches of pairs of like length."""

import random
from collections.abc import Callable, Iterator, Sequence
from itertools import count, cycle, islice

import numpy as np
import torch

from synlse_model.codec import Codec
from synlse_model.directions import Direction, Pair, sides
from synlse_model.recipe import Training

IGNORED = -100
Example = tuple[list[int], list[int]]
Batch = dict[str, torch.Tensor]


def encode(pairs: Sequence[Pair], codec: Codec, direction: Direction) -> list[Example]:
    examples: list[Example] = []
    for start in range(0, len(pairs), 10_000):  # pieces as strings take far more memory than ids
        sources, targets = sides(pairs[start : start + 10_000], direction)
        source_ids = codec.source_ids(codec.split_sources(sources))
        examples += zip(source_ids, codec.target_ids(codec.split_targets(targets)), strict=True)
    return examples


def length(example: Example) -> int:
    return max(len(example[0]), len(example[1]))


def rounded(tokens: int) -> int:
    """Lengths rise in steps of about a tenth. A CPU compiles and keeps a kernel for each shape, so few is fast."""
    step = 1 << max(0, (tokens // 7).bit_length() - 1)
    return -(-tokens // step) * step


def group_by_length(examples: Sequence[Example], size: int, unit: str) -> list[list[Example]]:
    """The number of rows in a batch depends only on its longest pair, so shapes repeat."""
    ordered = sorted(examples, key=lambda example: (-rounded(length(example)), len(example[0]) - len(example[1])))
    groups, start = [], 0
    while start < len(ordered):
        rows = size if unit == "pairs" else max(1, size // rounded(length(ordered[start])))
        groups.append(ordered[start : start + rows])
        start += rows
    return groups


def padded(rows: Sequence[Sequence[int]], filler: int) -> torch.Tensor:
    table = np.full((len(rows), rounded(max(map(len, rows)))), filler, dtype=np.int64)
    for cells, row in zip(table, rows, strict=True):
        cells[: len(row)] = row
    return torch.from_numpy(table)


def collate(examples: Sequence[Example], pad: int) -> Batch:
    sources, targets = zip(*examples, strict=True)
    input_ids = padded(sources, pad)
    return {"input_ids": input_ids, "attention_mask": input_ids.ne(pad).long(), "labels": padded(targets, IGNORED)}


class BatchStream:
    """Endless epochs. The seed and the position fix each batch, so a resumed run continues exactly."""

    def __init__(self, examples_of: Callable[[random.Random], list[Example]], settings: Training, seed: int) -> None:
        self._examples_of, self._settings, self._seed = examples_of, settings, seed
        self._first = self._epoch(0)
        self.epoch_length = len(self._first)

    def from_position(self, position: int) -> Iterator[list[Example]]:
        first_epoch, skipped = divmod(position, self.epoch_length)
        for epoch in count(first_epoch):
            # Augmentation changes lengths a little; every epoch still has the first one's number of batches.
            yield from islice(cycle(self._epoch(epoch) if epoch else self._first), skipped, self.epoch_length)
            skipped = 0

    def _epoch(self, number: int) -> list[list[Example]]:
        rng = random.Random(f"{self._seed}/{number}")
        examples = self._examples_of(rng)
        groups = group_by_length(
            rng.sample(examples, len(examples)), self._settings.batch_size, self._settings.batch_unit
        )
        rng.shuffle(groups)
        return groups
