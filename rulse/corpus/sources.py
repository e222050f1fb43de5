"""Every kind of input as one stream of entries."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from rulse.corpus.options import CorpusOptions
from rulse.errors import UserError
from rulse.files.datasets import open_dataset, read_dataset
from rulse.files.header import PAIR_ALIASES, MissingColumnError, WantedColumns
from rulse.files.limits import MAX_LINE_CHARACTERS, too_long
from rulse.files.streams import name_of
from rulse.files.subtitles import SUBTITLE_FORMATS, Cue, group_by_sentence, joined_text, read_cues
from rulse.files.tables import TABLE_FORMATS, Row, input_format, read_table
from rulse.files.text import read_lines

INPUT_FORMATS = ("txt", *TABLE_FORMATS, *SUBTITLE_FORMATS, "conllu")
HUB_PREFIX = "hf:"


class Entry(NamedTuple):
    text: str
    kept: Sequence[object] = ()  # the values of Source.columns
    cues: Sequence[Cue] = ()
    parse: str | None = None  # a CoNLL-U block, which the glosser gets in place of the text


class Source(NamedTuple):
    entries: Iterator[Entry]
    columns: Sequence[str] = ()  # besides text and gloss
    timed: bool = False
    size: int | None = None  # where it is quick to tell


def open_source(source: Any, options: CorpusOptions) -> Source:
    """`source` is a file, "-", a dataset's folder, "hf:ID" or a `datasets` object."""
    if not isinstance(source, str | Path):
        return _dataset_source(source, "The dataset", options)
    if isinstance(source, str) and source.startswith(HUB_PREFIX):
        name = source.removeprefix(HUB_PREFIX)
        return _dataset_source(open_dataset(name, options.config), name, options)
    if Path(source).is_dir():
        return _dataset_source(open_dataset(Path(source), options.config), str(source), options)
    if options.config or options.split:
        raise UserError(f"--config and --split are for a dataset's folder or hf:ID, and {name_of(source)} is neither.")

    format = input_format(source, options.input_format)
    if format in TABLE_FORMATS:
        wanted = _wanted(name_of(source), options)
        rows = read_table(source, wanted.required, aliases=wanted.aliases, format=format, only_required=True)
        return Source(_table_entries(rows, wanted), options.keep)
    if options.column or options.keep:
        raise UserError(f"{name_of(source)} is not read as a table, so it has no columns. See --input-format.")
    if format in SUBTITLE_FORMATS:
        groups = list(group_by_sentence(read_cues(source, format)))
        entries = (Entry(joined_text(cues), (cues[0].start, cues[-1].end), cues) for cues in groups)
        return Source(entries, ("start_ms", "end_ms"), timed=True, size=len(groups))
    if format == "conllu":
        return Source(_conllu_entries(source))
    size = sum(1 for _ in read_lines(source)) if options.progress and Path(source).is_file() else None
    return Source((Entry(line.strip()) for line in read_lines(source)), size=size)


def read_texts(source: Any, options: CorpusOptions | None = None) -> Iterator[str]:
    """The text of each row of a source, empty ones too."""
    return (entry.text for entry in open_source(source, options or CorpusOptions()).entries)


def _wanted(name: str, options: CorpusOptions) -> WantedColumns:
    if clash := {"text", "gloss"}.intersection(column.lower() for column in options.keep):
        raise UserError(f"Cannot keep the column {clash.pop()!r}: the output has its own.")
    aliases = {} if options.column else {"text": PAIR_ALIASES["text"]}
    return WantedColumns(name, [options.column or "text", *options.keep], aliases)


def _dataset_source(dataset: Any, name: str, options: CorpusOptions) -> Source:
    wanted = _wanted(name, options)
    return Source(_table_entries(read_dataset(dataset, options.split, wanted), wanted), options.keep)


def _table_entries(rows: Iterable[Row], wanted: WantedColumns) -> Iterator[Entry]:
    text, *kept = (name.lower() for name in wanted.required)
    try:
        for number, row in rows:
            if len(row[text]) > MAX_LINE_CHARACTERS:
                raise too_long(f"Row {number:,} of {wanted.source}", MAX_LINE_CHARACTERS)
            yield Entry(row[text].strip(), [row[key] for key in kept])
    except MissingColumnError as error:
        raise UserError(f"{error} Name the Spanish column with --column, or add a header row.") from error


def _conllu_entries(source: str | Path) -> Iterator[Entry]:
    from rulse.analysis import load_analyzer
    from rulse.analysis.conllu import conllu_blocks

    analyzer = load_analyzer("conllu")
    for block in conllu_blocks(read_lines(source)):
        yield Entry(" ".join(sentence.text for sentence in analyzer.analyze([block])[0]), parse=block)
