"""rulse corpus"""

from dataclasses import replace
from typing import Any

import click

from rulse.cli import options
from rulse.corpus import INPUT_FORMATS, OUTPUT_FORMATS, CorpusOptions, build_corpus
from rulse.corpus.parallel import BATCH_SIZE
from rulse.files.streams import refuse_overwriting


@click.command()
@click.argument("source", metavar="INPUT")
@click.option("-o", "--output", metavar="FILE", required=True, help="Its extension sets the format; - prints TSV.")
@click.option("--column", metavar="NAME", help="The column with the Spanish.  [default: text, texto, sentence...]")
@click.option("--keep", metavar="NAME", multiple=True, help="Copy this column to the output. May be repeated.")
@click.option("--unique", is_flag=True, help="Drop repeated texts, keeping the first.")
@click.option("--max-words", type=click.IntRange(1), metavar="N", help="Drop longer texts.")
@click.option("--config", metavar="NAME", help="A dataset's configuration.")
@click.option("--split", metavar="NAME", help="A dataset's split, if it has several.")
@click.option("--input-format", type=click.Choice(INPUT_FORMATS), help="If the extension does not say.")
@click.option("--format", "output_format", type=click.Choice(OUTPUT_FORMATS), help="The same, for the output.")
@options.rules_option
@options.lexicon_option
@options.jobs_option
@click.option("--batch-size", type=click.IntRange(1), metavar="N", default=BATCH_SIZE, show_default=True)
@click.option("-q", "--quiet", is_flag=True, help="No progress bar.")
@options.with_setup
def corpus(source: str, output: str, jobs: int | None, quiet: bool, setup: options.Setup, **chosen: Any) -> None:
    """Make sentence-gloss pairs from a file or a dataset.

    INPUT is text with a sentence on each line, CSV, TSV, XLSX, JSON Lines, Parquet, SRT, VTT or CoNLL-U (also as
    .gz, .bz2, .xz or .zst), - for standard input, a dataset's folder, or hf:OWNER/NAME for a dataset on the Hub.
    """
    refuse_overwriting(output, *setup.files)
    if "conllu" in (setup.analyzer, chosen["input_format"]):
        setup, chosen["input_format"] = replace(setup, analyzer="conllu"), "conllu"
    settings = CorpusOptions(jobs=setup.jobs(jobs), progress=not quiet, **chosen)
    click.echo(build_corpus(source, output, setup.load_glosser(), settings), err=True)
