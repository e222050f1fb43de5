"""The `rulse` group. Each command imports what it needs when it runs, so that --help is quick."""

import click

from rulse.cli.analyze import analyze
from rulse.cli.corpus import corpus
from rulse.cli.explain import explain
from rulse.cli.gloss import gloss
from rulse.cli.rules import rules


@click.group(
    commands=[gloss, explain, analyze, corpus, rules],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
@click.version_option(package_name="synlse", prog_name="rulse")
def rulse() -> None:
    """Turn Spanish text into Spanish Sign Language (LSE) glosses.

    \b
      rulse gloss "Mañana no puedo ir al médico."
      rulse corpus sentences.txt -o pairs.parquet
    """
