"""The time and memory of a dataset build, against glossing its text alone. Exits with 1 if a target is missed.

Arguments that this script does not know go to `synlse-data build`, as in:

    python benchmarks/build.py --mirror MIRROR --text tatoeba.txt --text commonvoice.txt

The baseline is `rulse gloss`, on as many cores, over exactly the sentences that the build kept and glossed.
Without --mirror, build once beforehand, so that no download is timed.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import click
import psutil

from rulse.cli.running import run
from rulse.corpus.parallel import available_cores
from rulse.files.text import write_lines
from synlse_data.folder import list_splits, stream_split

MAX_RATIO = 1.3
MAX_MEGABYTES = 1_500


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float  # the peak of the resident memory of all its processes together


def cost_of(*arguments: str | Path) -> Cost:
    before, start, peak = _children_cpu_seconds(), time.perf_counter(), 0
    with psutil.Popen([sys.executable, "-m", *arguments], stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children(recursive=True)]))
            time.sleep(0.1)
    if process.returncode:
        raise click.ClickException(f"{arguments[0]} failed.")
    return Cost(time.perf_counter() - start, _children_cpu_seconds() - before, peak / 1e6)


def _children_cpu_seconds() -> float:
    times = psutil.Process().cpu_times()
    return float(times.children_user + times.children_system)


def glossed_sentences(folder: Path) -> Iterator[str]:
    splits = list_splits(folder)
    for config in ("main", "rulse"):
        for split in splits.get(config, ()):
            yield from (row["text"] for row in stream_split(folder, config, split, ["text"]))


@click.command(
    help=(__doc__ or "").replace("\n\n    ", "\n\n\b\n    "), context_settings={"ignore_unknown_options": True}
)
@click.option("--out", type=click.Path(path_type=Path), help="Keep the dataset here.")
@click.option("--jobs", default=available_cores(), show_default=True)
@click.option("--repeats", default=3, show_default=True, help="The two take turns, and the medians are shown.")
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def benchmark(out: Path | None, jobs: int, repeats: int, arguments: Sequence[str]) -> int:
    builds, glossings = [], []
    with tempfile.TemporaryDirectory() as scratch:
        folder, text = out or Path(scratch, "synlse"), Path(scratch, "text.txt")
        for _ in range(repeats):
            builds.append(cost_of("synlse_data", "build", "--out", folder, f"--jobs={jobs}", *arguments))
            write_lines(text, glossed_sentences(folder))
            glossings.append(cost_of("rulse", "gloss", "-i", text, "-o", Path(scratch, "out.txt"), f"--jobs={jobs}"))
        sentences = text.read_bytes().count(b"\n")
    build, glossing = (Cost(*map(statistics.median, zip(*costs, strict=True))) for costs in (builds, glossings))
    ratio = build.seconds / glossing.seconds

    click.echo(f"| {sentences:,} sentences, {jobs} jobs | Seconds | CPU seconds | Peak MB |\n|---|--:|--:|--:|")
    for name, cost in (("synlse-data build", build), ("rulse gloss", glossing)):
        click.echo(f"| {name} | {cost.seconds:.1f} | {cost.cpu_seconds:.1f} | {cost.megabytes:,.0f} |")
    click.echo(f"| Ratio | {ratio:.2f} | {build.cpu_seconds / glossing.cpu_seconds:.2f} | |")
    click.echo(f"| Target | at most {MAX_RATIO} | | under {MAX_MEGABYTES:,} |")
    return int(ratio > MAX_RATIO or build.megabytes >= MAX_MEGABYTES)


if __name__ == "__main__":
    run(benchmark)
