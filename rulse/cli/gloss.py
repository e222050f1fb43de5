"""rulse gloss"""

from collections import Counter
from functools import partial
from typing import TYPE_CHECKING

import click

from rulse.cli import options
from rulse.cli.lines import Answers, answer_lines
from rulse.files.records import json_line
from rulse.files.streams import format_of, refuse_overwriting
from rulse.files.tables import TABLE_FORMATS, write_table

if TYPE_CHECKING:
    from rulse.glosser import Glosser


@click.command()
@options.text_argument
@options.input_option
@options.output_option
@click.option(
    "--format",
    type=click.Choice(["text", "jsonl"]),
    help="jsonl adds spans, marks, rule names and doubts.  [default: jsonl for a .jsonl output, else text]",
)
@options.rules_option
@options.lexicon_option
@options.vocabulary_option
@click.option("--missing", metavar="FILE", help="Write the signs that --vocabulary lacks to this table.")
@options.jobs_option
@options.with_setup
def gloss(
    text: tuple[str, ...],
    source: str | None,
    output: str,
    format: str | None,
    missing: str | None,
    jobs: int | None,
    setup: options.Setup,
) -> None:
    """Gloss TEXT, a file or standard input: one line out for each line in."""
    if missing:
        if not setup.vocabulary or format_of(missing) not in TABLE_FORMATS:
            raise click.UsageError(f"--missing needs --vocabulary, and a name ending in .{', .'.join(TABLE_FORMATS)}.")
        refuse_overwriting(missing, source or "-", *setup.files)
    as_json = (format or format_of(output)) == "jsonl"
    glosser = setup.load_glosser()
    answer = partial(_annotated, glosser, as_json) if as_json or setup.vocabulary else partial(_plain, glosser)
    counts: Counter[str] = Counter()
    answer_lines(answer, text, source, output, setup, jobs, lambda answers: counts.update(answers.missing_signs))

    by_frequency = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    if missing:
        write_table(missing, ["sign", "count"], by_frequency)
    elif counts:
        click.echo(f"Signs that {setup.vocabulary} lacks, by frequency:", err=True)
        click.echo("\n".join(f"{count:7} {sign}" for sign, count in by_frequency), err=True)


def _plain(glosser: "Glosser", texts: list[str]) -> Answers:
    return Answers([f"{line}\n" for line in glosser.gloss_batch(texts)])


def _annotated(glosser: "Glosser", as_json: bool, texts: list[str]) -> Answers:
    results = glosser.annotate(texts)
    return Answers(
        [json_line(result.to_dict()) if as_json else f"{result.gloss}\n" for result in results],
        [sign for result in results for sign in glosser.missing_signs(result)],
    )
