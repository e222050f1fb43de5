"""Processes for visitors' rules and files, which are killed when they run out of time."""

import multiprocessing
import os
import sys
from collections.abc import Callable
from functools import partial
from typing import ParamSpec, TypeVar

from pebble import ProcessExpired, ProcessPool

from synlse_demo.limits import MAX_WORKER_MEGABYTES
from synlse_demo.wording import Refusal

WORKERS = 2

P = ParamSpec("P")
T = TypeVar("T")


class Sandbox:
    def __init__(self, warm_up: Callable[[], object]) -> None:
        """Each process runs `warm_up` before its first job, outside any time limit."""
        # A fork would copy the locks of the server's threads.
        context = multiprocessing.get_context("spawn")
        self._pool = ProcessPool(WORKERS, initializer=partial(_start_worker, warm_up), context=context)

    def start(self) -> None:
        """Warm the processes up in the background. Otherwise the first job does."""
        self._pool.schedule(int)

    def run(self, seconds: float, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return self._pool.schedule(partial(job, *args, **kwargs), timeout=seconds).result()
        except TimeoutError as error:
            raise Refusal("too_slow", seconds=seconds) from error
        except (MemoryError, ProcessExpired) as error:
            raise Refusal("too_heavy") from error

    def close(self) -> None:
        self._pool.stop()  # type: ignore[no-untyped-call]
        self._pool.join()


def _start_worker(warm_up: Callable[[], object]) -> None:
    if sys.platform != "win32":
        os.nice(5)  # other visitors' sentences come first
    warm_up()
    if sys.platform == "linux":
        import resource
        from pathlib import Path

        # On top of what the libraries have reserved, which grows with the number of cores.
        reserved = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        _, ceiling = resource.getrlimit(resource.RLIMIT_AS)
        if ceiling == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_AS, (reserved + MAX_WORKER_MEGABYTES * 10**6, ceiling))
