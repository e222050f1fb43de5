"""Options that several commands share."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from rulse.analysis import ANALYZERS, load_analyzer

if TYPE_CHECKING:
    from rulse.analysis.sentence import Analyzer
    from rulse.glosser import Glosser

Command = Callable[..., None]

FILE = click.Path(path_type=Path, readable=False)  # the readers say what is wrong with a file

text_argument = click.argument("text", nargs=-1)
input_option = click.option("-i", "--input", "source", metavar="FILE", help="Read this file, one text a line.")
output_option = click.option("-o", "--output", metavar="FILE", default="-", help="Write here, not to standard output.")
jobs_option = click.option(
    "-j", "--jobs", type=click.IntRange(1), metavar="N", help="Processes.  [default: all cores; 1 with Stanza]"
)
rules_option = click.option("--rules", metavar="lse|paper|FILE", default="lse", show_default=True, help="The rules.")
lexicon_option = click.option("--lexicon", type=FILE, metavar="FILE", help="Your own signs: columns text and sign.")
vocabulary_option = click.option(
    "--vocabulary", type=FILE, metavar="FILE", help="The signs that you have, one a line. Others are fingerspelled."
)
_analyzer_option = click.option(
    "--analyzer", type=click.Choice(ANALYZERS), help="With conllu, the input is CoNLL-U.  [default: builtin]"
)
_model_dir_option = click.option("--model-dir", type=FILE, metavar="DIR", help="Stanza's local model folder.")


@dataclass(frozen=True)
class Setup:
    """The options that decide how a text is glossed."""

    analyzer: str = "builtin"
    model_dir: Path | None = None
    rules: str = "lse"
    lexicon: Path | None = None
    vocabulary: Path | None = None

    @property
    def files(self) -> list[Path | None]:
        return [Path(self.rules), self.lexicon, self.vocabulary]

    def load_analyzer(self) -> "Analyzer":
        return load_analyzer(self.analyzer, self.model_dir)

    def load_glosser(self) -> "Glosser":
        from rulse.glosser import Glosser

        return Glosser(
            rules=self.rules, lexicon=self.lexicon, vocabulary=self.vocabulary, analyzer=self.load_analyzer()
        )

    def jobs(self, asked: int | None) -> int | None:
        # Stanza has threads or a GPU of its own, and each copy takes gigabytes.
        return asked or (1 if self.analyzer == "stanza" else None)


def with_setup(command: Command) -> Command:
    """Add the analyzer's options, and pass them with any of the grammar's as one `setup` argument."""

    @wraps(command)
    def wrapper(**options: Any) -> None:
        if options["analyzer"] is None and ".conllu" in Path(options.get("source") or "").name.lower():
            options["analyzer"] = "conllu"
        chosen = {field.name: options.pop(field.name, None) for field in fields(Setup)}
        command(setup=Setup(**{name: value for name, value in chosen.items() if value is not None}), **options)

    return _analyzer_option(_model_dir_option(wrapper))
