"""Gloss an uploaded file. This runs in the sandbox."""

import re
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from rulse.corpus import CorpusOptions, CorpusReport, build_corpus, read_texts
from rulse.errors import UserError
from rulse.files.header import MissingColumnError
from rulse.files.subtitles import SUBTITLE_FORMATS
from rulse.files.tables import TABLE_FORMATS
from synlse_demo.limits import MAX_FILE_ROWS
from synlse_demo.tables import Rows, glosser_for, without_folder
from synlse_demo.wording import Refusal

UPLOAD_FORMATS = ("txt", "csv", "tsv", "xlsx", "jsonl", "srt", "vtt")
DOWNLOAD_FORMATS = {"xlsx": "XLSX", "csv": "CSV", "jsonl": "JSON Lines", "srt": "SRT", "vtt": "WebVTT", "eaf": "ELAN"}
PREVIEW_ROWS = 8
PREVIEW_CHARACTERS = 1_000


class Conversion(NamedTuple):
    path: Path
    report: CorpusReport
    preview: list[tuple[str, str]]


def convert(
    upload: Path, format: str, column: str, rules: Rows | None, lexicon: Rows | None, folder: Path
) -> Conversion:
    """Write the result into `folder`."""
    source_format = upload.suffix.lower().removeprefix(".")
    if format not in DOWNLOAD_FORMATS:
        raise Refusal("unknown_format", formats=", ".join(DOWNLOAD_FORMATS))
    if format in SUBTITLE_FORMATS and source_format not in SUBTITLE_FORMATS:
        raise Refusal("needs_times")
    options = CorpusOptions(column=column.strip() or None if source_format in TABLE_FORMATS else None, jobs=1)
    with without_folder(upload.parent):
        texts = _texts(upload, options)
        glosser = glosser_for(rules, lexicon, folder)
        stem = re.sub(r"[^\w-]+", "-", upload.stem)[:50]
        path = folder / f"{stem}.lse.{format}"
        report = build_corpus(upload, path, glosser, options)
    shown = [text for text in texts if 0 < len(text) <= PREVIEW_CHARACTERS][:PREVIEW_ROWS]
    return Conversion(path, report, list(zip(shown, glosser.gloss_batch(shown), strict=True)))


def _texts(upload: Path, options: CorpusOptions) -> list[str]:
    """Reading is quick beside glossing, so a file past the limit is refused before any of it."""
    try:
        texts = list(islice(read_texts(upload, options), MAX_FILE_ROWS + 1))
    except UserError as error:
        if isinstance(error.__cause__, MissingColumnError):  # its own remedy is a command-line option
            raise Refusal("no_column", why=str(error.__cause__).replace(str(upload), upload.name)) from error
        raise
    if len(texts) > MAX_FILE_ROWS:
        raise Refusal("too_many_rows", limit=MAX_FILE_ROWS)
    if not any(texts):
        raise Refusal("empty_file")
    return texts
