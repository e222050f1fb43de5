"""From each word's probabilities of its heads to a tree with one root."""

import numpy as np
from numpy.typing import NDArray


def best_trees(probabilities: NDArray[np.float32]) -> NDArray[np.intp]:
    """Heads for (sentences, words, heads) probabilities, where position 0 is the root and has head 0."""
    heads: NDArray[np.intp] = probabilities.argmax(-1)
    heads[:, 0] = 0
    valid = ~_ancestors(heads).any(-1) & ((heads == 0).sum(-1) == 2)
    for sentence in np.flatnonzero(~valid):
        _repair(heads[sentence], np.log(probabilities[sentence] + 1e-30))
    return heads


def _ancestors(heads: NDArray[np.intp]) -> NDArray[np.intp]:
    """Where following heads leads: to the root, or else to a word on a cycle."""
    rows = np.arange(len(heads))[:, None]
    for _ in range(heads.shape[1].bit_length()):
        heads = heads[rows, heads]
    return heads


def _repair(heads: NDArray[np.intp], scores: NDArray[np.float32]) -> None:
    """Keep the likeliest root, then open each cycle where that loses least."""
    root = 1 + scores[1:, 0].argmax()
    heads[1:] = 1 + scores[1:, 1:].argmax(-1)
    heads[root] = 0
    while (ancestors := _ancestors(heads[None])[0]).any():
        on_cycles, attached = np.flatnonzero(np.bincount(ancestors)[1:]) + 1, np.flatnonzero(ancestors == 0)[1:]
        gains = scores[on_cycles][:, attached] - scores[on_cycles, heads[on_cycles]][:, None]
        word, head = divmod(int(gains.argmax()), len(attached))
        heads[on_cycles[word]] = attached[head]
