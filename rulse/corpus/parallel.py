"""A function over a stream of batches, on several cores, in order and in bounded memory."""

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import chain, islice, takewhile
from typing import Any, TypeVar

from rulse.errors import UserError

Item = TypeVar("Item")
Result = TypeVar("Result")

BATCH_SIZE = 512
_BATCH_CHARACTERS = 100_000
_BATCHES_PER_WORKER = 3  # in flight: enough that one slow batch leaves no worker idle

_worker_function: Callable[[Any], Any]


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def batched(
    items: Iterable[Item], size: int = BATCH_SIZE, length: Callable[[Item], int] | None = None
) -> Iterator[list[Item]]:
    """Lists of `size` items, or of fewer where their texts, measured by `length`, are long."""
    batch: list[Item] = []
    characters = 0
    for item in items:
        batch.append(item)
        characters += length(item) if length else 0
        if len(batch) >= size or characters >= _BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


def map_batches(
    function: Callable[[list[Item]], Result], batches: Iterable[list[Item]], jobs: int | None = None
) -> Generator[Result, None, None]:
    """`function(batch)` for each batch. With more than one job, the function and its results must pickle.

    An empty batch has no result. It says that the input has paused, so all results come out before more is read.
    """
    jobs = jobs or available_cores()
    batches = iter(batches)
    for batch in filter(None, batches):
        head = [batch, *takewhile(bool, islice(batches, jobs - 1))]
        if len(head) == 1:  # not worth starting workers for
            yield function(batch)
        elif len(head) < jobs:  # the input has paused or ended
            yield from _map_in_workers(function, iter(head), len(head))
        else:
            yield from _map_in_workers(function, chain(head, batches), jobs)


def _map_in_workers(
    function: Callable[[list[Item]], Result], batches: Iterator[list[Item]], workers: int
) -> Iterator[Result]:
    import multiprocessing
    from concurrent.futures import Future
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    # A forked worker starts at once, and asks for no `if __name__ == "__main__"` in the caller's script.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    pool = ProcessPoolExecutor(workers, context, initializer=_start_worker, initargs=(function,))
    pending: deque[Future[Result]] = deque()
    try:
        for batch in chain(batches, [[]]):
            if batch:
                pending.append(pool.submit(_work, batch))
            while len(pending) > (workers * _BATCHES_PER_WORKER if batch else 0):
                yield pending.popleft().result()
    except BrokenProcessPool as error:
        raise UserError("A worker process died, perhaps for lack of memory. Try again with fewer --jobs.") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(function: Callable[[Any], Any]) -> None:
    global _worker_function
    _worker_function = function
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _work(batch: Any) -> Any:
    return _worker_function(batch)
