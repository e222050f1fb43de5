"""The speed and memory of glossing, on a text file with one Spanish sentence a line.

    python benchmarks/glossing.py targets TEXT       against spaCy es_core_news_md, which must be installed
    python benchmarks/glossing.py interfaces TEXT    each interface, on a small and a large input
    python benchmarks/glossing.py scaling TEXT       time and memory as the input grows

Needs Linux and an otherwise idle machine.
"""

import statistics
import sys
import tempfile
from pathlib import Path

import click
from measuring import CORES, SENTENCE, header, measure, program, row, sample, scratch, text_argument, timing_row

from rulse.cli.running import run
from rulse.files.text import read_lines, write_lines

RULSE = [sys.executable, "-m", "rulse"]
_GLOSSER = "from rulse import Glosser; glosser = Glosser()\n"
_MAP = _GLOSSER + (
    "from datasets import Dataset\n"
    "work = lambda texts: Dataset.from_dict({{'text': texts}}).map(glosser, batched=True, num_proc={})"
)
PROGRAMS = {
    "spacy": "import spacy; nlp = spacy.load('es_core_news_md', exclude=['ner'])\n"
    "work = lambda texts: sum(map(len, nlp.pipe(texts, batch_size=256)))",
    "gloss_batch": _GLOSSER + "work = glosser.gloss_batch",
    "annotate": _GLOSSER + "work = glosser.annotate",
    "gloss": "import rulse\nwork = lambda texts: [rulse.gloss(text) for text in texts]",
    "map": _MAP.format(None),
    "map2": _MAP.format(2),
}


@click.group(help=__doc__.replace("\n\n    ", "\n\n\b\n    "))
@click.pass_context
def benchmark(context: click.Context) -> None:
    context.obj = Path(context.with_resource(tempfile.TemporaryDirectory()))
    measure([*RULSE, "gloss", SENTENCE])  # fills the caches


@benchmark.command()
@text_argument
@click.option("--sentences", "count", default=10_000, show_default=True, help="For the comparison with spaCy.")
@click.option("--corpus-sentences", default=100_000, show_default=True, help="For memory and two cores.")
@click.option("--repeats", default=3, show_default=True, help="Rivals take turns, and the median is shown.")
def targets(text: Path, count: int, corpus_sentences: int, repeats: int) -> None:
    """The speed targets. Exits with 1 if one is missed."""
    small, large = sample(text, count), sample(text, corpus_sentences)
    corpus: list[str | Path] = [*RULSE, "corpus", large, "-o", scratch("pairs.parquet"), "--jobs"]
    rounds = [
        (
            count / float(measure(program(PROGRAMS["spacy"], small)).first_line),
            count / float(measure(program(PROGRAMS["gloss_batch"], small)).first_line),
            measure([*RULSE, "gloss", SENTENCE]).first_line_seconds,
            (one := measure([*corpus, "1"])).seconds,
            (two := measure([*corpus, "2"], cores=2)).seconds,
            max(one.megabytes, two.megabytes),
        )
        for _ in range(repeats)
    ]
    spacy, ours, start, one_core, two_cores, _ = map(statistics.median, zip(*rounds, strict=True))
    memory = max(figures[-1] for figures in rounds)
    results = [
        (
            f"Glossing ({ours:,.0f}/s) over spaCy parsing ({spacy:,.0f}/s)",
            f"{ours / spacy:.2f}x",
            "2x",
            ours >= 2 * spacy,
        ),
        ("Start to first gloss", f"{start:.2f} s", "0.7 s", start <= 0.7),
        ("Peak memory of a process", f"{memory:.0f} MB", "300 MB", memory < 300),
        (
            f"Two cores ({two_cores:.1f} s) over one ({one_core:.1f} s), start-up included",
            f"{one_core / two_cores:.2f}x",
            "1.7x",
            one_core >= 1.7 * two_cores,
        ),
    ]
    header("Measure", "Result", "Target", "Met")
    for *cells, met in results:
        row(*map(str, cells), "yes" if met else "NO")
    sys.exit(not all(met for *_, met in results))


@benchmark.command()
@text_argument
@click.option("--small", default=10, show_default=True)
@click.option("--large", default=20_000, show_default=True)
def interfaces(text: Path, small: int, large: int) -> None:
    """Each interface. Commands include their start-up; Python calls are timed once warm."""
    header("Command", "Seconds")
    for arguments in (["--help"], ["corpus", "--help"], ["explain", SENTENCE], ["rules", "check"], ["rules", "test"]):
        result = measure([*RULSE, *arguments], may_fail="test" in arguments)  # a failing example takes no less time
        row(f"`rulse {' '.join(arguments)}`", f"{result.seconds:.2f}")

    files = [sample(text, small), sample(text, large)]
    click.echo()
    header("Interface", "Cores", f"{small:,} sentences, s", f"{large:,} sentences, s", "Sentences/s", "MB")

    commands = [("gloss -i", 1), ("gloss -i", 2), ("gloss --format jsonl -i", 1), ("analyze -i", 1)]
    commands += [(f"corpus -o pairs.{format}", 1) for format in ("csv", "jsonl", "parquet", "xlsx")]
    commands += [("corpus --unique -o pairs.parquet", 2)]
    for command, cores in commands:
        words = [scratch(word) if word.startswith("pairs.") else word for word in command.split()]
        runs = [measure([*RULSE, *words, file], cores) for file in files]
        timing_row(f"`rulse {command} FILE`", cores, runs, large)
    for label, name, cores in (
        ("`rulse.gloss`, one by one", "gloss", 1),
        ("`Glosser.gloss_batch`", "gloss_batch", 1),
        ("`Glosser.annotate`", "annotate", 1),
        ("`datasets.map`", "map", 1),
        ("`datasets.map`, `num_proc=2`", "map2", 2),
    ):
        runs = [measure(program(PROGRAMS[name], file), cores) for file in files]
        timing_row(label, cores, runs, large, warm=True)


@benchmark.command()
@text_argument
@click.option("--sentences", "counts", multiple=True, default=[20_000, 200_000, 2_000_000], show_default=True)
@click.option("--words", "lengths", multiple=True, default=[1_000, 10_000, 30_000], show_default=True)
def scaling(text: Path, counts: tuple[int, ...], lengths: tuple[int, ...]) -> None:
    """`rulse corpus --unique` on all cores by input size, and `rulse gloss` by the length of an unpunctuated line."""
    header("Sentences", "Seconds", "Sentences/s", "MB")
    for count in counts:
        result = measure([*RULSE, "corpus", sample(text, count), "--unique", "-o", scratch("a.parquet")], len(CORES))
        row(f"{count:,}", f"{result.seconds:.1f}", f"{count / result.seconds:,.0f}", f"{result.megabytes:.0f}")
    click.echo()
    header("Words on one line", "Seconds", "MB")
    words = [word.lower() for line in read_lines(sample(text, max(lengths))) for word in line.split() if word.isalpha()]
    for length in lengths:
        write_lines(scratch("line.txt"), [" ".join(words[:length])])
        result = measure([*RULSE, "gloss", "-i", scratch("line.txt")])
        row(f"{length:,}", f"{result.seconds:.2f}", f"{result.megabytes:.0f}")


if __name__ == "__main__":
    run(benchmark)
