import os
import time
from contextlib import closing
from itertools import count, islice

import pytest

from rulse.corpus.parallel import batched, map_batches
from rulse.errors import UserError


def slow_at_first(batch):
    time.sleep(0.2 if batch == [0] else 0)
    return batch[0], os.getpid()


def refuse(batch):
    raise UserError("bad row")


def test_order_is_kept_across_workers():
    numbers, processes = zip(*map_batches(slow_at_first, batched(range(20), 1), 2), strict=True)
    assert numbers == tuple(range(20))
    assert len(set(processes) - {os.getpid()}) == 2


def test_a_small_input_starts_no_workers():
    assert list(map_batches(slow_at_first, [[1]], 8)) == [(1, os.getpid())]


def test_input_is_read_only_a_little_ahead():
    endless = count()
    with closing(map_batches(sum, batched(endless, 1), 2)) as results:
        assert list(islice(results, 5)) == [0, 1, 2, 3, 4]
    assert next(endless) < 15


@pytest.mark.parametrize("jobs", [1, 2, 3])
def test_a_pause_brings_out_every_result(jobs):
    results = []

    def batches():
        for burst in (1, 2, 5, 1):
            before = len(results)
            yield from [[1]] * burst
            yield []
            assert len(results) == before + burst

    for result in map_batches(sum, batches(), jobs):
        results.append(result)
    assert results == [1] * 9


def test_a_workers_error_reaches_the_caller():
    with pytest.raises(UserError, match="bad row"):
        list(map_batches(refuse, [[1], [2]], 2))


def test_long_texts_make_short_batches():
    assert [len(batch) for batch in batched(["a" * 60_000] * 5, length=len)] == [2, 2, 1]
