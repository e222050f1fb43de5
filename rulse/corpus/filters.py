"""Which entries are dropped before glossing, and why."""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager

from rulse.corpus.options import CorpusOptions, CorpusReport
from rulse.corpus.sources import Entry
from rulse.errors import UserError

# What is left of a cell such as "-Hola" once a spreadsheet has run it.
_SPREADSHEET_ERROR = re.compile(r"#(N/[AD]|DIV/0!|[¿¡]?(NAME|NOMBRE|REF|VALUE|VALOR|NUM|NULL|NULO)[?!])")


def reason_to_drop(text: str, max_words: int | None = None) -> str | None:
    if not text:
        return "empty"
    if _SPREADSHEET_ERROR.fullmatch(text):
        return "spreadsheet error"
    if max_words and len(text.split()) > max_words:
        return "too long"
    return None


def filtered(entries: Iterable[Entry], options: CorpusOptions, report: CorpusReport) -> Iterator[Entry]:
    with _memory_of_texts() as is_new:
        for entry in entries:
            report.read += 1
            if options.max_rows and report.read > options.max_rows:
                raise UserError(f"The input has more than the limit of {options.max_rows:,} rows. Split it.")
            if reason := reason_to_drop(entry.text, options.max_words):
                report.dropped[reason] += 1
            elif options.unique and not is_new(entry.text):
                report.dropped["duplicate"] += 1
            else:
                yield entry


@contextmanager
def _memory_of_texts() -> Iterator[Callable[[str], bool]]:
    """A set of digests that spills to a temporary file beyond 8 MB, so that memory stays flat."""
    import sqlite3

    with closing(sqlite3.connect("")) as database:
        database.executescript(
            "PRAGMA journal_mode = OFF; PRAGMA cache_size = -8000; PRAGMA temp_store = FILE;"
            "CREATE TABLE seen (digest BLOB PRIMARY KEY) WITHOUT ROWID"
        )

        def is_new(text: str) -> bool:
            digest = hashlib.blake2b(" ".join(text.split()).encode(), digest_size=16).digest()
            try:
                return database.execute("INSERT OR IGNORE INTO seen VALUES (?)", (digest,)).rowcount == 1
            except sqlite3.Error as error:
                raise UserError(f"Cannot track duplicates: {error}. Set TMPDIR to a folder with room.") from error

        yield is_new
