"""The Spanish text that `main` is made from: files, Hub datasets, Tatoeba and the packaged sentences."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from pathlib import Path

from rulse.corpus import INPUT_FORMATS, CorpusOptions
from rulse.corpus.sources import HUB_PREFIX, open_source
from rulse.errors import UserError
from rulse.files.streams import format_of
from rulse.files.tables import TABLE_FORMATS, input_format
from rulse.files.text import read_lines
from synlse_data import sources
from synlse_data.everyday import everyday_sentences
from synlse_data.fetch import TATOEBA_FILE
from synlse_data.hub import hub_errors, is_repo_id
from synlse_data.markdown import as_text
from synlse_data.sources import Source, SourceError


@dataclass(frozen=True)
class Text:
    source: Source
    lines: Iterator[str]
    size: int | None  # where it is quick to tell


@dataclass(frozen=True)
class TextOptions:
    column: str | None = None  # of tables and Hub datasets
    split: str | None = None  # of Hub datasets
    licences: Mapping[str, str] = field(default_factory=dict)  # by source name


def everyday_text() -> Text:
    lines = [sentence for _, sentence in everyday_sentences()]
    return Text(sources.EVERYDAY, iter(lines), len(lines))


def tatoeba_text(export: Path) -> Text:
    """Tatoeba's export has no header, and the columns id, language and text."""
    try:
        size = sum(1 for _ in read_lines(export))
    except UserError as error:
        raise SourceError(f"{export.name} is damaged; delete it and build again") from error
    return Text(sources.TATOEBA, (line.split("\t", 2)[-1] for line in read_lines(export)), size)


def open_text(name: str, options: TextOptions) -> Text:
    """A file or, where no file has that name, a Hub dataset. It is tried now, so that a fault precedes long work."""
    path = Path(name)
    if path.is_dir():
        raise UserError(f"{name} is a folder. Give each of its files with its own --text.")
    if path.is_file() and path.name.startswith(TATOEBA_FILE.removesuffix(".bz2")):
        return tatoeba_text(path)
    if path.exists():
        stem = path.name.lstrip(".").partition(".")[0]
        source = sources.KNOWN_TEXTS.get(stem.lower()) or Source(stem, f"The file {as_text(path.name)}", None)
        column = options.column if input_format(path) in TABLE_FORMATS else None
        return _opened(source, path, CorpusOptions(column=column, progress=True))
    repo_id, _, config = name.removeprefix(HUB_PREFIX).partition(":")
    if not is_repo_id(repo_id) or (format_of(name) in INPUT_FORMATS and not name.startswith(HUB_PREFIX)):
        raise UserError(f"There is no file {name}. For a Hub dataset, write NAMESPACE/NAME.")
    split = options.split or ("clean" if repo_id == sources.PAPER_TEXT else None)
    reading = CorpusOptions(column=options.column, split=split, config=config or None)
    return _opened(_hub_source(repo_id), HUB_PREFIX + repo_id, reading)


def _opened(source: Source, place: str | Path, options: CorpusOptions) -> Text:
    opened = open_source(place, options)
    lines = (entry.text for entry in opened.entries)
    first = list(islice(filter(None, lines), 1))
    if not first:
        raise UserError(f"{place} holds no text.")
    return Text(source, chain(first, lines), opened.size)


def _hub_source(repo_id: str) -> Source:
    from huggingface_hub import HfApi

    try:
        with hub_errors(repo_id):
            info = HfApi().dataset_info(repo_id, revision="main")
    except UserError as error:
        raise SourceError(str(error)) from error
    stated = info.card_data.get("license") if info.card_data else None
    names = [
        name for name in ([stated] if isinstance(stated, str) else stated or []) if name not in ("unknown", "other")
    ]
    return Source(repo_id, f"The Hub dataset {as_text(repo_id)}, revision `{info.sha}`", ", ".join(names) or None)


def credited(texts: Sequence[Text], licences: Mapping[str, str], taken: set[str]) -> list[Text]:
    """Give each text a name of its own, outside those `taken`, and the licence that the user states for it."""
    named = []
    for text in texts:
        name = stem = re.sub(r"\s+", "-", text.source.name)
        copies = 1
        while name in taken:
            copies += 1
            name = f"{stem}-{copies}"
        taken = taken | {name}
        named.append(
            replace(text, source=replace(text.source, name=name, licence=licences.get(name, text.source.licence)))
        )
    names = [text.source.name for text in named]
    if unknown := licences.keys() - names:
        raise UserError(
            f"--licence names {min(unknown)!r}, which is no text of this build. They are: {', '.join(names)}."
        )
    return named
