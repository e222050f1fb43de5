"""python -m training.analyzer train | evaluate | card"""

import json
from pathlib import Path

import click

from rulse.analysis import load_analyzer
from rulse.analysis.builtin import WEIGHTS
from rulse.cli.running import run

from .card import render_card
from .evaluation import treebank_scores

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
NEW_FOLDER = click.Path(file_okay=False, path_type=Path)
RECORD = "training.json"


@click.group()
def main() -> None:
    """Train and score rulse's built-in analyzer. DATA holds treebanks/, lexicon/ and text/: see docs/analyzers.md."""


@main.command()
@click.argument("data", type=FOLDER)
@click.option("--work", type=NEW_FOLDER, required=True, help="Keeps each stage's result; run again to resume.")
@click.option("--out", type=NEW_FOLDER, required=True, help="Folder for the finished model.")
@click.option("--text", type=FOLDER, help="A folder of further .txt files to label.")
@click.option("--exclude", type=FOLDER, help="A folder of .tsv files whose sentences must stay out of training.")
@click.option("--sentences", default=88_000, show_default=True, help="Everyday sentences for the teacher to label.")
@click.option("--teacher-minutes", default=9.0, show_default=True)
@click.option("--student-minutes", default=25.0, show_default=True)
def train(
    data: Path,
    work: Path,
    out: Path,
    text: Path | None,
    exclude: Path | None,
    sentences: int,
    teacher_minutes: float,
    student_minutes: float,
) -> None:
    """Train the teacher, label everyday text, train the student and export it."""
    from .pipeline import Run

    work.mkdir(parents=True, exist_ok=True)
    stages = Run(data, work, sorted(text.glob("*.txt")) if text else [], exclude)
    stages.train_teacher(teacher_minutes)
    stages.start_student(student_minutes)
    words = stages.finish_student(sentences, student_minutes, out)
    record = {"sentences": sentences, "teacher_minutes": teacher_minutes, "student_minutes": student_minutes}
    (out / RECORD).write_text(json.dumps(record | {"words": words}, indent=2) + "\n", encoding="utf-8")


@main.command()
@click.argument("data", type=FOLDER)
@click.option("--analyzer", type=click.Choice(["builtin", "stanza"]), default="builtin", show_default=True)
@click.option("--model", type=FOLDER, help="A model folder in place of the analyzer's own.")
@click.option("--test", is_flag=True, help="Score the test files, not the held-out tenth of the training treebanks.")
def evaluate(data: Path, analyzer: str, model: Path | None, test: bool) -> None:
    """Print scores from raw text as JSON."""
    click.echo(json.dumps(treebank_scores(load_analyzer(analyzer, model), data, test=test), indent=2))


@main.command()
@click.argument("data", type=FOLDER)
@click.option("--model", type=FOLDER, default=WEIGHTS, help="A model folder in place of the shipped one.")
def card(data: Path, model: Path) -> None:
    """Score a model on the test files and print its card."""
    record = json.loads((model / RECORD).read_text(encoding="utf-8"))
    scores = treebank_scores(load_analyzer("builtin", model), data, test=True)
    click.echo(render_card(record, scores, sum(path.stat().st_size for path in model.iterdir())), nl=False)


if __name__ == "__main__":
    run(main)
