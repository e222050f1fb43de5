import numpy as np
import pytest

from rulse.analysis.decoding import best_trees


@pytest.mark.parametrize("size", [2, 3, 8, 60])
def test_any_scores_give_a_tree_with_one_root(size):
    scores = np.random.default_rng(size).random((40, size, size), np.float32) * (1 - np.eye(size, dtype=np.float32))
    for heads in best_trees(scores).tolist():
        assert heads[1:].count(0) == 1
        for word in range(size):
            for _ in range(size):
                word = heads[word]
            assert word == 0


def test_a_cycle_is_opened_where_it_costs_least():
    scores = [[1, 0, 0, 0], [0.9, 0, 0.05, 0.05], [0, 0.1, 0, 0.9], [0, 0.4, 0.6, 0]]
    assert best_trees(np.array([scores], np.float32)).tolist() == [[0, 0, 3, 1]]
