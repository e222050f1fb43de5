"""Search the built dataset or, without one, the packaged sentences."""

import threading
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from rulse.glosser import Glosser
from synlse_data.everyday import SOURCE, everyday_sentences
from synlse_data.folder import list_splits, load_split
from synlse_demo.limits import text_lines
from synlse_demo.wording import Refusal

DEFAULT_FOLDER = Path("synlse")
PAGE_SIZE = 10
MAX_QUERY_WORDS = 20
_COLUMNS = ["text", "gloss", "source"]


class Hits(NamedTuple):
    rows: list[dict[str, str]]  # text, gloss, source, part
    total: int
    page: int
    pages: int


class Catalogue:
    """A part is a split, such as main/test, or a topic of the packaged sentences. Each is loaded at first use."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder
        if folder:
            parts = [f"{config}/{split}" for config, splits in list_splits(folder).items() for split in splits]
            self.parts = sorted(parts, key=lambda part: not part.startswith("main/"))
        else:
            self.parts = list(dict.fromkeys(topic for topic, _ in everyday_sentences()))
        self._tables: dict[str, pa.Table] = {}
        self._lock = threading.Lock()

    @classmethod
    def find(cls, folder: Path | None) -> "Catalogue":
        return cls(folder or (DEFAULT_FOLDER if any(DEFAULT_FOLDER.glob("data/*/*.parquet")) else None))

    def search(self, query: str, part: str = "", page: int = 1) -> Hits:
        """The pairs that hold every word of the query, in the text or the gloss, whatever its case and accents."""
        if part and part not in self.parts:
            raise Refusal("unknown_part", parts=", ".join(self.parts))
        words = _folded(pa.array([" ".join(text_lines(query))]))[0].as_py().split()
        if len(words) > MAX_QUERY_WORDS:
            raise Refusal("query_too_long", limit=MAX_QUERY_WORDS)
        table = pa.concat_tables([self._table(name) for name in ([part] if part else self.parts)])
        for word in sorted(words, key=len, reverse=True):
            table = table.filter(pc.match_substring(table["key"], word))
        pages = max(1, -(-len(table) // PAGE_SIZE))
        page = min(max(1, page), pages)
        rows = table.slice((page - 1) * PAGE_SIZE, PAGE_SIZE).drop_columns("key").to_pylist()
        return Hits(rows, len(table), page, pages)

    def _table(self, part: str) -> pa.Table:
        with self._lock:
            if part not in self._tables:
                table = self._load(part).cast(pa.schema(dict.fromkeys(_COLUMNS, pa.string())))
                key = _folded(pc.binary_join_element_wise(table["text"], table["gloss"], " "))
                self._tables[part] = table.append_column("part", pa.repeat(part, len(table))).append_column("key", key)
            return self._tables[part]

    def _load(self, part: str) -> pa.Table:
        if self.folder:
            return load_split(self.folder, *part.split("/")).select(_COLUMNS)
        texts = [sentence for topic, sentence in everyday_sentences() if topic == part]
        return pa.table([texts, Glosser().gloss_batch(texts), [SOURCE] * len(texts)], names=_COLUMNS)


def _folded(texts: pa.Array) -> pa.Array:
    """In lower case and without accents. The ñ is a letter of its own."""
    texts = pc.utf8_lower(texts)
    for accented, plain in zip("áéíóúü", "aeiouu", strict=True):
        texts = pc.replace_substring(texts, accented, plain)
    return texts
