"""Time a fresh process, pinned to its cores, with Python's bytecode cached as pip leaves it. Needs Linux."""

import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import click

from rulse.files.text import read_lines, write_lines

CORES = sorted(os.sched_getaffinity(0))
SENTENCE = "Mañana no puedo ir al médico."

# Each program loads, warms up on text that is not timed, and prints the seconds that its work takes.
_TIMED = """
import sys, time
texts = open(sys.argv[1], encoding="utf-8").read().splitlines()
{setup}
work([{sentence!r}] * 8)
start = time.perf_counter()
work(texts)
print(time.perf_counter() - start)
"""


class Measure(NamedTuple):
    seconds: float  # from start to exit
    megabytes: float  # peak resident memory of the largest process
    first_line_seconds: float
    first_line: str


def measure(command: Sequence[str | Path], cores: int = 1, may_fail: bool = False) -> Measure:
    if cores > len(CORES):
        raise click.ClickException(f"This needs {cores} cores.")
    pinned = ["taskset", "-c", ",".join(map(str, CORES[:cores])), *command]
    environment = os.environ | dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryFile("w+") as messages:
        start = time.perf_counter()
        with subprocess.Popen(pinned, stdout=subprocess.PIPE, stderr=messages, env=environment) as process:
            assert process.stdout
            first_line = process.stdout.readline().decode()
            first_line_seconds = time.perf_counter() - start
            while process.stdout.read(1 << 16):
                pass
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
        if status and not may_fail:
            messages.seek(0)
            raise click.ClickException(f"A measured command failed:\n{messages.read()[-2000:]}")
    return Measure(seconds, usage.ru_maxrss * 1024 / 1e6, first_line_seconds, first_line)


def program(setup: str, text: Path) -> list[str | Path]:
    """`setup` defines work(texts)."""
    return [sys.executable, "-c", _TIMED.format(setup=setup, sentence=SENTENCE), text]


def sentences(source: Path, count: int) -> Iterator[str]:
    """A seeded sample. Past the file's size, numbered copies follow, so that no line repeats."""
    lines = [line for line in read_lines(source) if line.strip()]
    random.Random(0).shuffle(lines)
    for index, line in enumerate(islice(cycle(lines), count)):
        yield line if index < len(lines) else f"{index // len(lines)}: {line}"


def scratch(name: str) -> Path:
    folder: Path = click.get_current_context().obj
    return folder / name


def sample(source: Path, count: int) -> Path:
    """Written by another process: a child's peak memory starts from its parent's, which must stay small."""
    path = scratch(f"{count}.txt")
    subprocess.run([sys.executable, __file__, source, str(count), path], check=True)
    return path


def row(*cells: str) -> None:
    click.echo(f"| {' | '.join(cells)} |")


def timing_row(label: str, setting: object, runs: Sequence[Measure], lines: int, warm: bool = False) -> None:
    """The runs are on a small input, then on one of `lines`. A `warm` run is a `program`, which prints its own time."""
    seconds = [float(each.first_line) if warm else each.seconds for each in runs]
    rate = lines / seconds[-1]
    row(label, str(setting), *(f"{each:.3f}" for each in seconds), f"{rate:,.0f}", f"{runs[-1].megabytes:.0f}")


def header(*titles: str) -> None:
    row(*titles)
    row(*["---"] * len(titles))


text_argument = click.argument("text", type=click.Path(exists=True, dir_okay=False, path_type=Path))


if __name__ == "__main__":
    source, count, output = sys.argv[1:]
    write_lines(output, sentences(Path(source), int(count)))
