"""Read the published corpora, each from its own format, into rows."""

import csv
import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from rulse.errors import UserError
from rulse.files.header import PAIR_ALIASES
from rulse.files.tables import read_table
from rulse.files.text import read_lines
from synlse_data import sources
from synlse_data.fetch import Fetcher
from synlse_data.notation import clean_phoenix, uvigo_to_rulse
from synlse_data.rows import Row
from synlse_data.sources import Source, SourceError

RULSE_TRAIN_ROWS = 7_500
RULSE_TEST_ROWS = 2_500
_PUBLISHED_NAMES = {"train": "train", "validation": "dev", "test": "test"}

Pair = tuple[str, str]
Splits = dict[str, list[Row]]


@dataclass(frozen=True)
class Corpus:
    config: str
    source: Source
    pairs: Callable[[Fetcher], dict[str, list[Pair]]]
    convert: Callable[[str, str], str] | None = None  # from the split and the published gloss to ours

    def read(self, fetcher: Fetcher) -> Splits:
        try:
            splits = self.pairs(fetcher)
        except SourceError:
            raise
        except (UserError, ValueError, LookupError, TypeError, csv.Error) as error:
            # Only a mirror's file can be malformed. The card shows this, so it must not show the mirror's path.
            cause = str(error).replace(str(fetcher.mirror), "mirror")
            raise SourceError(f"its files are not in the published format ({cause})") from error
        if not any(splits.values()):
            raise SourceError("its files hold no pairs")
        return {split: self._rows(split, pairs) for split, pairs in splits.items()}

    def _rows(self, split: str, pairs: Iterable[Pair]) -> list[Row]:
        return [
            {
                "id": f"{self.config}-{split}-{number}",
                "text": text.strip(),
                "gloss": self.convert(split, gloss.strip()) if self.convert else gloss.strip(),
                "source": self.source.name,
                "gloss_original": gloss.strip(),
            }
            for number, (text, gloss) in enumerate(pairs, 1)
        ]


def _rulse(fetcher: Fetcher) -> dict[str, list[Pair]]:
    path = fetcher.pinned(sources.AUTHORS_RULES, "Corpus/corpus-spanish-gloss.csv")
    pairs = [(text, gloss) for text, gloss in filter(None, csv.reader(read_lines(path)))]
    end = RULSE_TRAIN_ROWS + RULSE_TEST_ROWS
    return {"train": pairs[:RULSE_TRAIN_ROWS], "test": pairs[RULSE_TRAIN_ROWS:end], "further": pairs[end:]}


def _authors(fetcher: Fetcher) -> dict[str, list[Pair]]:
    return {"authors": _table_pairs(fetcher.pinned(sources.AUTHORS_RULES, "Corpus/corpus-test.csv"))}


def _uvigo(fetcher: Fetcher) -> dict[str, list[Pair]]:
    return {"uvigo": _json_pairs(fetcher.pinned(sources.AUTHORS_MODELS, "data/dataset_VIGO_test.json"))}


def _transphoenix(fetcher: Fetcher) -> dict[str, list[Pair]]:
    return {
        split: _json_pairs(fetcher.pinned(sources.AUTHORS_MODELS, f"data/dataset_{split}.json"))
        for split in ("train", "test")
    }


def _phoenix(fetcher: Fetcher) -> dict[str, list[Pair]]:
    return _aligned_splits(fetcher, sources.YIN_AND_READ, "data/phoenix2014T.{split}.{side}", "de")


def _isignos(fetcher: Fetcher) -> dict[str, list[Pair]]:
    return _aligned_splits(fetcher, sources.MCGILL, "lse/data/{split}/eslse_{split}_{side}.txt", "es")


CORPORA = (
    Corpus("rulse", sources.RULSE, _rulse),
    Corpus("transphoenix", sources.TRANSPHOENIX, _transphoenix),
    Corpus("vallse", sources.UVIGO, _uvigo, lambda split, gloss: uvigo_to_rulse(gloss)),
    Corpus("vallse", sources.AUTHORS, _authors),
    Corpus(
        "phoenix", sources.PHOENIX, _phoenix, lambda split, gloss: clean_phoenix(gloss) if split == "train" else gloss
    ),
    Corpus("isignos", sources.ISIGNOS, _isignos),
)


def macarena(path: Path) -> Corpus:
    """The part of valLSE that was never published, from the user's own table."""
    pairs = _table_pairs(path)
    if not pairs:
        raise UserError(f"{path} has no rows below its header.")
    return Corpus("vallse", sources.MACARENA, lambda fetcher: {"macarena": pairs})


def _table_pairs(path: Path) -> list[Pair]:
    pairs = []
    for number, row in read_table(path, ["text", "gloss"], aliases=PAIR_ALIASES):
        if not (row["text"].strip() and row["gloss"].strip()):
            raise UserError(f"{path}, row {number}: a pair needs both a sentence and a gloss.")
        pairs.append((" ".join(row["text"].split()), " ".join(row["gloss"].split())))
    return pairs


def _json_pairs(path: Path) -> list[Pair]:
    records = json.loads("\n".join(read_lines(path, limit=path.stat().st_size)))["data"]
    return [(record["translation"]["le"], record["translation"]["ls"]) for record in records]


def _aligned_splits(fetcher: Fetcher, repository: str, pattern: str, language: str) -> dict[str, list[Pair]]:
    splits = {}
    for split, published in _PUBLISHED_NAMES.items():
        paths = [fetcher.pinned(repository, pattern.format(split=published, side=side)) for side in (language, "gloss")]
        texts, glosses = (list(read_lines(path)) for path in paths)
        if len(texts) != len(glosses):
            raise SourceError(f"{paths[0].name} has {len(texts):,} lines, and {paths[1].name} has {len(glosses):,}")
        splits[split] = list(zip(texts, glosses, strict=True))
    return splits
