"""What a model has to beat."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence, Sized
from functools import cache
from itertools import pairwise

import numpy as np

from synlse_model.directions import Direction


def copy_input(lines: Sequence[str], direction: Direction) -> list[str]:
    """The input in the output's case: otherwise a cased metric would give copying nothing."""
    return [line.upper() if direction == "text2gloss" else line.capitalize() for line in lines]


class NearestSentence:
    """Answers with the translation of the closest training input, by TF-IDF cosine over words and word pairs."""

    def __init__(self, inputs: Sequence[str], outputs: Sequence[str]) -> None:
        self._outputs = outputs
        holders: defaultdict[str, list[int]] = defaultdict(list)
        for index, line in enumerate(inputs):
            for term in _terms(line):
                holders[term].append(index)
        self._holders = dict(holders)
        squares = np.full(len(inputs), 1e-9)
        for indices in self._holders.values():
            squares[indices] += self._weight(indices)
        self._norms = np.sqrt(squares)

    def __call__(self, lines: Sequence[str]) -> list[str]:
        sentences_with = cache(lambda term: np.array(self._holders[term]))
        outputs = []
        for line in lines:
            products = np.zeros(len(self._outputs))
            for indices in (sentences_with(term) for term in _terms(line) if term in self._holders):
                products[indices] += self._weight(indices)
            outputs.append(self._outputs[int((products / self._norms).argmax())])
        return outputs

    def _weight(self, holders: Sized) -> float:
        return math.log((1 + len(self._outputs)) / len(holders)) ** 2


def _terms(line: str) -> dict[str, None]:
    words = re.findall(r"[\w-]+|[?!]", line.lower())
    return dict.fromkeys([*words, *map(" ".join, pairwise(words))])
