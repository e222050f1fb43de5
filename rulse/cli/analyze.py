"""rulse analyze"""

from functools import partial
from typing import TYPE_CHECKING

import click

from rulse.cli import options
from rulse.cli.lines import Answers, answer_lines

if TYPE_CHECKING:
    from rulse.analysis.sentence import Analyzer


@click.command()
@options.text_argument
@options.input_option
@options.output_option
@options.jobs_option
@options.with_setup
def analyze(text: tuple[str, ...], source: str | None, output: str, jobs: int | None, setup: options.Setup) -> None:
    """Write the words, tags and trees that the rules see, as CoNLL-U."""
    answer_lines(partial(_conllu, setup.load_analyzer()), text, source, output, setup, jobs)


def _conllu(analyzer: "Analyzer", texts: list[str]) -> Answers:
    from rulse.analysis.conllu import write_conllu

    return Answers([write_conllu(sentences) for sentences in analyzer.analyze(texts)])
