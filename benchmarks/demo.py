"""The demo's time to answer, and its behaviour under load. Exits with 1 if a target is missed.

Arguments that this script does not know go to `synlse-demo`, as in:

    python benchmarks/demo.py --text2gloss FOLDER

A side-by-side answer is the HTML that the page gets, timed at the client, through Gradio's queue, for a sentence that
the server has not seen. Memory is the resident memory of the server and its workers.
"""

import itertools
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path

import click
import psutil
from gradio_client import Client, handle_file

from rulse import Glosser
from rulse.cli.running import run
from rulse.files.text import write_lines
from synlse_data.everyday import everyday_sentences

MAX_MEDIAN_MS = 150
MAX_GROWTH = 0.01  # the allocators' own wobble


@contextmanager
def demo(arguments: Sequence[str]) -> Iterator[tuple[str, psutil.Process]]:
    start = time.perf_counter()
    with psutil.Popen([sys.executable, "-m", "synlse_demo", *arguments], stdout=subprocess.PIPE, text=True) as server:
        try:
            if not (line := server.stdout.readline()):
                raise click.ClickException("The demo did not start.")
            click.echo(f"Start-up: {time.perf_counter() - start:.1f} s")
            yield line.split()[-1], server
        finally:
            server.terminate()


def connect(url: str, downloads: str) -> "closing[Client]":
    return closing(Client(url, verbose=False, analytics_enabled=False, download_files=downloads))


def side_by_side(client: Client, sentence: str) -> None:
    answer = client.predict(sentence, api_name="/compare_html")
    if 'class="problem"' in answer or 'class="marian"' not in answer:
        raise click.ClickException(f"No answer from both systems for '{sentence}': {answer.strip()[:500]}")


def milliseconds(ask: Callable[[], object]) -> float:
    start = time.perf_counter()
    ask()
    return 1000 * (time.perf_counter() - start)


def report(name: str, times: Sequence[float]) -> None:
    slow = statistics.quantiles(times, n=20, method="inclusive")[-1]
    click.echo(f"{name}: median {statistics.median(times):,.0f} ms, 95th percentile {slow:,.0f} ms (n={len(times):,})")


def megabytes(server: psutil.Process) -> float:
    return float(sum(each.memory_info().rss for each in [server, *server.children(recursive=True)]) / 1e6)


def time_other_tabs(client: Client, sentences: Iterator[str], folder: Path) -> None:
    glosser = Glosser()
    lexicon = [{"text": "coche", "sign": "AUTO"}]
    write_lines(folder / "text.txt", itertools.islice(sentences, 1000))
    tabs: dict[str, Callable[[], tuple[object, ...]]] = {
        "/to_spanish": lambda: (glosser.gloss(next(sentences)),),
        "/try_rules": lambda: (next(sentences), glosser.grammar.table.rows, lexicon),
        "/gloss_file": lambda: (handle_file(folder / "text.txt"), "xlsx"),
        "/search": lambda: (next(sentences).split()[0],),
    }
    for name, arguments in tabs.items():
        times = [milliseconds(partial(client.predict, *arguments(), api_name=name)) for _ in range(8)]
        report(name + (", 1,000 lines" if name == "/gloss_file" else ""), times[2:])


def keep_asking(client: Client, sentences: Iterator[str], seconds: float) -> tuple[list[float], int]:
    times, errors, end = [], 0, time.monotonic() + seconds
    while time.monotonic() < end:
        try:
            times.append(milliseconds(partial(side_by_side, client, next(sentences))))
        except Exception as error:
            click.echo(error, err=True)
            errors += 1
    return times, errors


def under_load(clients: Sequence[Client], sentences: Iterator[str], seconds: float) -> tuple[list[float], int]:
    with ThreadPoolExecutor(len(clients)) as threads:
        results = list(threads.map(lambda client: keep_asking(client, sentences, seconds), clients))
    return [each for times, _ in results for each in times], sum(errors for _, errors in results)


@click.command(help=__doc__, context_settings={"ignore_unknown_options": True})
@click.option("--sentences", "count", type=click.IntRange(2), default=200, show_default=True, help="Timed one by one.")
@click.option("--clients", type=click.IntRange(1), default=20, show_default=True)
@click.option("--seconds", type=click.FloatRange(1), default=60, show_default=True, help="Of load.")
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def benchmark(count: int, clients: int, seconds: float, arguments: tuple[str, ...]) -> None:
    texts = [sentence for _, sentence in everyday_sentences()]
    random.Random(0).shuffle(texts)
    sentences = itertools.cycle(texts)
    with demo(arguments) as (url, server), tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        crowd = [stack.enter_context(connect(url, folder)) for _ in range(clients)]
        time_other_tabs(crowd[0], sentences, Path(folder))
        times = [milliseconds(partial(side_by_side, crowd[0], next(sentences))) for _ in range(10 + count)][10:]
        report("Side by side, one client", times)

        click.echo(f"{clients} clients: {seconds / 4:.0f} s to warm up, then {seconds:.0f} s…", err=True)
        _, early_errors = under_load(crowd, sentences, seconds / 4)
        before = megabytes(server)
        loaded, errors = under_load(crowd, sentences, seconds)
        after = megabytes(server)
    report(f"Side by side, {clients} clients", loaded)
    click.echo(f"Answers a second: {len(loaded) / seconds:.0f}. Errors: {early_errors + errors}.")
    click.echo(f"Memory: {before:,.1f} MB before, {after:,.1f} MB after ({after / before - 1:+.1%}).")
    targets = {
        f"a median of at most {MAX_MEDIAN_MS} ms": statistics.median(times) <= MAX_MEDIAN_MS,
        "no error": not early_errors + errors,
        f"memory within {MAX_GROWTH:.0%}": after <= before * (1 + MAX_GROWTH),
    }
    if missed := [target for target, met in targets.items() if not met]:
        raise click.ClickException(f"Missed: {', '.join(missed)}.")


if __name__ == "__main__":
    run(benchmark)
