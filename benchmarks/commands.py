"""The interfaces of the dataset, the models and the demo. TEXT has one Spanish sentence a line.

Commands include their start-up; Python calls are timed once warm. Needs Linux and an otherwise idle machine.
"""

import sys
import tempfile
from pathlib import Path

import click
from measuring import CORES, SENTENCE, header, measure, program, row, sample, scratch, text_argument, timing_row

from rulse.cli.running import run

_TRANSLATOR = "from synlse_model import Translator; translator = Translator({direction!r})\n"
CALLS = {
    "`Translator.translate`, one by one": "work = lambda lines: list(map(translator.translate, lines))",
    "`Translator.translate_batch`": "work = translator.translate_batch",
    "`datasets.map`": "from datasets import Dataset\n"
    "work = lambda lines: Dataset.from_dict({'line': lines}).map(\n"
    "    lambda batch: {'output': translator.translate_batch(batch['line'])}, batched=True, new_fingerprint='x')",
}


def command(line: str, *more: str | Path) -> list[str | Path]:
    name, *arguments = line.split()
    return [sys.executable, "-m", name.replace("-", "_"), *arguments, *more]


def time_commands(dataset: str) -> None:
    header("Command", "Seconds")
    for line, *more in (
        ("synlse-data --help",),
        ("synlse-model --help",),
        ("synlse-demo --help",),
        ("synlse-data stats", "--dataset", dataset),
        ("synlse-data review export", scratch("sheet.xlsx"), "--dataset", dataset),
        ("synlse-data push --dry-run a/b", "--allow-missing", "--dataset", dataset),
        ("synlse-model train --show finetune",),
        ("synlse-model evaluate --direction text2gloss", "--dataset", dataset),
        ("synlse-model evaluate --direction text2gloss --config vallse --split uvigo", "--dataset", dataset),
        ("synlse-model push --dry-run a/b --direction text2gloss",),
        ("synlse-demo space", scratch("space")),
    ):
        row(f"`{line}`", f"{measure(command(line, *more), len(CORES)).seconds:.2f}")


def time_translation(direction: str, files: list[Path], large: int) -> None:
    translate = command("synlse-model translate --direction", direction)
    measure([*translate, SENTENCE])  # converts the checkpoint
    runs = [measure([*translate, "-i", file], len(CORES)) for file in files]
    timing_row("`synlse-model translate -i FILE`", direction, runs, large)
    for label, call in CALLS.items():
        runs = [measure(program(_TRANSLATOR.format(direction=direction) + call, file), len(CORES)) for file in files]
        timing_row(label, direction, runs, large, warm=True)


@click.command(help=__doc__)
@text_argument
@click.option("--dataset", default="synlse", show_default=True)
@click.option("--small", default=10, show_default=True)
@click.option("--large", default=3_000, show_default=True)
@click.pass_context
def benchmark(context: click.Context, text: Path, dataset: str, small: int, large: int) -> None:
    context.obj = Path(context.with_resource(tempfile.TemporaryDirectory()))
    time_commands(dataset)

    texts = [sample(text, small), sample(text, large)]
    glosses = [path.with_stem(f"{path.stem}-glossed") for path in texts]
    for source, output in zip(texts, glosses, strict=True):
        measure(command("rulse gloss -i", source, "-o", output))
    click.echo()
    header("Interface", "Direction", f"{small:,} lines, s", f"{large:,} lines, s", "Lines/s", "MB")
    time_translation("text2gloss", texts, large)
    time_translation("gloss2text", glosses, large)


if __name__ == "__main__":
    run(benchmark)
