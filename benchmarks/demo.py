"""The demo's time to answer, and its behaviour under load. Exits with 1 if a target is missed.

Arguments that this script does not know go to `synlse-demo`, as in:

    python benchmarks/demo.py --text2gloss FOLDER

A side-by-side answer is the HTML that the page gets, timed at the client, through Gradio's queue, for a sentence that
the server has not seen. The endpoints are timed too, with the overhead of gradio_client.
Memory is the resident memory of the server and its workers. New words fill ruLSE's bounded caches, which would hide
a leak, so the load repeats the sentences of its warm-up, and the growth of each is reported. No answer is cached.
"""

import itertools
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

import click
import psutil
import requests
from gradio_client import Client, handle_file
from gradio_client.exceptions import AppError

from rulse import Glosser
from rulse.cli.running import run
from rulse.files.text import write_lines
from synlse_data.everyday import everyday_sentences

MAX_MEDIAN_MS = 150
MAX_GROWTH_MEGABYTES = 3  # the allocators' own wobble


@contextmanager
def demo(arguments: Sequence[str]) -> Iterator[tuple[str, psutil.Process]]:
    start = time.perf_counter()
    with psutil.Popen([sys.executable, "-m", "synlse_demo", *arguments], stdout=subprocess.PIPE, text=True) as server:
        try:
            if not (line := server.stdout.readline()):
                raise click.ClickException("The demo did not start.")
            click.echo(f"Start-up: {time.perf_counter() - start:.1f} s")
            yield line.split()[-1], server
        except AppError as error:
            raise click.ClickException(error.message) from error
        finally:
            server.terminate()


class Visitor:
    """Asks as the page does: it joins the queue, then reads its stream, on a connection that stays open."""

    def __init__(self, url: str) -> None:
        self._api, self._web, self._session = f"{url}gradio_api", requests.Session(), uuid.uuid4().hex
        events = self._web.get(f"{url}config").json()["dependencies"]
        self._event = next(event["id"] for event in events if event["api_name"] == "compare_html")

    def side_by_side(self, sentence: str) -> None:
        session = {"session_hash": self._session}
        request = {"data": [sentence], "fn_index": self._event, **session}
        self._web.post(f"{self._api}/queue/join", json=request, timeout=30).raise_for_status()
        stream = self._web.get(f"{self._api}/queue/data", params=session, timeout=30).content
        messages = [json.loads(line.removeprefix(b"data:")) for line in stream.splitlines() if line]
        answer = "".join(message["output"]["data"][0] for message in messages if message.get("success"))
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


def time_endpoints(client: Client, sentences: Iterator[str], folder: Path) -> None:
    glosser = Glosser()
    lexicon = [{"text": "coche", "sign": "AUTO"}]
    write_lines(folder / "text.txt", itertools.islice(sentences, 1000))
    tabs: dict[str, Callable[[], tuple[object, ...]]] = {
        "/compare": lambda: (next(sentences),),
        "/to_spanish": lambda: (glosser.gloss(next(sentences)),),
        "/try_rules": lambda: (next(sentences), glosser.grammar.table.rows, lexicon),
        "/gloss_file": lambda: (handle_file(folder / "text.txt"), "xlsx"),
        "/search": lambda: (next(sentences).split()[0],),
    }
    for name, arguments in tabs.items():
        times = [milliseconds(partial(client.predict, *arguments(), api_name=name)) for _ in range(8)]
        report(f"gradio_client, {name}" + (", 1,000 lines" if name == "/gloss_file" else ""), times[2:])


def keep_asking(visitor: Visitor, sentences: Iterator[str], seconds: float) -> tuple[list[float], int]:
    times, errors, end = [], 0, time.monotonic() + seconds
    while time.monotonic() < end:
        try:
            times.append(milliseconds(partial(visitor.side_by_side, next(sentences))))
        except Exception as error:
            click.echo(error, err=True)
            errors += 1
    return times, errors


def under_load(crowd: Sequence[Visitor], sentences: Iterator[str], seconds: float) -> tuple[list[float], int]:
    with ThreadPoolExecutor(len(crowd)) as threads:
        results = list(threads.map(lambda visitor: keep_asking(visitor, sentences, seconds), crowd))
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
    with demo(arguments) as (url, server), tempfile.TemporaryDirectory() as folder:
        with closing(Client(url, verbose=False, analytics_enabled=False, download_files=folder)) as client:
            time_endpoints(client, sentences, Path(folder))
        crowd = [Visitor(url) for _ in range(clients)]
        times = [milliseconds(partial(crowd[0].side_by_side, next(sentences))) for _ in range(10 + count)][10:]
        report("Side by side, one client", times)

        click.echo(f"{clients} clients: {seconds / 4:.0f} s to warm up, then {seconds:.0f} s…", err=True)
        cold = megabytes(server)
        fresh = list(itertools.islice(sentences, len(texts)))
        early, early_errors = under_load(crowd, itertools.cycle(fresh), seconds / 4)
        before = megabytes(server)
        loaded, errors = under_load(crowd, itertools.cycle(fresh[: len(early) + early_errors]), seconds)
        after = megabytes(server)
    report(f"Side by side, {clients} clients", loaded)
    click.echo(f"Answers a second: {len(loaded) / seconds:.0f}. Errors: {early_errors + errors}.")
    click.echo(f"Memory while warming up: {before - cold:+.1f} MB over {len(early):,} answers.")
    click.echo(f"Memory under load: {before:,.1f} MB before, {after:,.1f} MB after ({after - before:+.1f} MB).")
    targets = {
        f"a median of at most {MAX_MEDIAN_MS} ms": statistics.median(times) <= MAX_MEDIAN_MS,
        "no error": not early_errors + errors,
        f"memory within {MAX_GROWTH_MEGABYTES} MB": after - before <= MAX_GROWTH_MEGABYTES,
    }
    if missed := [target for target, met in targets.items() if not met]:
        raise click.ClickException(f"Missed: {', '.join(missed)}.")


if __name__ == "__main__":
    run(benchmark)
