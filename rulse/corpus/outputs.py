"""Glossed entries in each output format."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from rulse.corpus.sources import Entry, Source
from rulse.errors import UserError
from rulse.files.elan import Annotation, write_elan
from rulse.files.streams import STANDARD_STREAM, format_of
from rulse.files.subtitles import SUBTITLE_FORMATS, write_cues
from rulse.files.tables import TABLE_FORMATS, write_table

OUTPUT_FORMATS = (*TABLE_FORMATS, *SUBTITLE_FORMATS, "eaf")
_UNTIMED_MS = 4000  # what ELAN gives each text that has no times of its own

Pair = tuple[Entry, str]


def output_format(output: str | Path, format: str | None) -> str:
    format = format or ("tsv" if str(output) == STANDARD_STREAM else format_of(output))
    if format not in OUTPUT_FORMATS:
        raise UserError(f"Cannot tell the format of {output}. End its name in .{', .'.join(OUTPUT_FORMATS)}.")
    return format


def write_pairs(output: str | Path, format: str, source: Source, pairs: Iterable[Pair]) -> int:
    """Returns the number of guarded cells, as write_table does."""
    if format in TABLE_FORMATS:
        rows = ((entry.text, gloss, *entry.kept) for entry, gloss in pairs)
        return write_table(output, ["text", "gloss", *source.columns], rows, format=format, byte_order_mark=False)
    if format == "eaf":
        write_elan(output, _annotations(pairs))
    elif source.timed:
        cues = (cue._replace(text=f"{cue.text}\n{gloss}") for entry, gloss in pairs for cue in entry.cues)
        write_cues(output, cues, format)
    else:
        raise UserError("Subtitles need times. Give an SRT or VTT file as the input, or choose another output format.")
    return 0


def _annotations(pairs: Iterable[Pair]) -> Iterator[Annotation]:
    for index, (entry, gloss) in enumerate(pairs):
        if entry.cues:
            yield Annotation(entry.cues[0].start, entry.cues[-1].end, entry.text, gloss)
        else:
            yield Annotation(index * _UNTIMED_MS, (index + 1) * _UNTIMED_MS, entry.text, gloss)
