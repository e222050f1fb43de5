"""Input and output of the commands that answer each line."""

import os
import select
import stat
import sys
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import NamedTuple

import click

from rulse.cli.options import Setup
from rulse.corpus.parallel import batched, map_batches
from rulse.errors import UserError
from rulse.files.limits import MAX_LINE_CHARACTERS, too_long
from rulse.files.streams import STANDARD_STREAM, format_of, open_output, refuse_overwriting
from rulse.files.text import read_line_blocks, read_lines
from rulse.progress import progress_bar


class Answers(NamedTuple):
    """What a worker returns for a batch."""

    outputs: list[str]  # one for each text, with its line end
    missing_signs: Sequence[str] = ()


def answer_lines(
    answer: Callable[[list[str]], Answers],
    text: Sequence[str],
    source: str | None,
    output: str,
    setup: Setup,
    jobs: int | None = 1,
    on_answers: Callable[[Answers], None] = lambda answers: None,
) -> None:
    """Write the answers to TEXT, a file or standard input, each batch as soon as it is ready."""
    if text and source:
        raise click.UsageError("Give TEXT or --input, not both.")
    source = None if text else source or STANDARD_STREAM
    refuse_other_formats(output, "Name a text file, or use rulse corpus.")
    refuse_overwriting(output, source, *setup.files)
    if source == STANDARD_STREAM and sys.stdin.isatty():
        click.echo("Type Spanish, a line at a time. Ctrl-D ends.", err=True)
    batches = _batches(text, source, setup.analyzer == "conllu")
    with ExitStack() as stack:
        stream = stack.enter_context(open_output(output))
        # On a terminal or in a pipeline, the answers are the progress.
        to_file = output != STANDARD_STREAM or _is_file(sys.stdout.fileno)
        bar = stack.enter_context(progress_bar("lines")) if source and to_file else None
        for answers in stack.enter_context(closing(map_batches(answer, batches, setup.jobs(jobs)))):
            stream.write("".join(answers.outputs).encode())
            if output == STANDARD_STREAM:
                stream.flush()
            on_answers(answers)
            if bar is not None:
                bar.update(len(answers.outputs))


def refuse_other_formats(output: str, remedy: str) -> None:
    """Plain lines under such a name would not open, or would open as wrong columns."""
    if format_of(output) in ("csv", "xlsx", "parquet", "srt", "vtt", "eaf"):
        raise click.UsageError(f"This command writes plain lines, and cannot write {output}. {remedy}")


def _batches(text: Sequence[str], source: str | None, conllu: bool) -> Iterator[list[str]]:
    if conllu:
        from rulse.analysis.conllu import conllu_blocks

        yield from batched(conllu_blocks(read_lines(source) if source else typed_lines(text)), length=len)
    elif source is None:
        yield from batched(typed_lines(text), length=len)
    else:
        for block in read_line_blocks(source):
            yield from batched(block, length=len)
            if not _more_is_ready(source):
                yield []


def typed_lines(words: Sequence[str]) -> list[str]:
    try:
        text = " ".join(words).encode(errors="surrogateescape").decode()
    except UnicodeError as error:
        raise UserError("TEXT is not UTF-8. Set the terminal to UTF-8, or put the text in a file for -i.") from error
    if len(text) > MAX_LINE_CHARACTERS:
        raise too_long("TEXT", MAX_LINE_CHARACTERS)
    with suppress(OSError):
        if Path(text).suffix and Path(text).is_file():
            raise click.UsageError(f"{text} is a file. To read it, write -i {text}.")
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n").removesuffix("\n").split("\n")


def _more_is_ready(source: str) -> bool:
    if source != STANDARD_STREAM:
        return Path(source).is_file()
    try:
        return not sys.stdin.isatty() and bool(select.select([sys.stdin], [], [], 0)[0])
    except OSError:  # Windows cannot poll a pipe
        return False


def _is_file(descriptor: Callable[[], int]) -> bool:
    with suppress(OSError):
        return stat.S_ISREG(os.fstat(descriptor()).st_mode)
    return False
