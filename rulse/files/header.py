"""Finding the wanted columns under the names that people give them."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from rulse.errors import UserError

# What people call the two columns of a corpus, in order of preference. `le` and `ls` are the paper's.
PAIR_ALIASES = {
    "text": ("texto", "sentence", "frase", "oración", "spanish", "español", "es", "le"),
    "gloss": ("glosa", "glosas", "glosses", "lse", "ls"),
}


@lru_cache(maxsize=1024)
def _bare(name: str) -> str:
    """Without case, accents, spaces or punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", name).casefold()) or name


@dataclass(frozen=True)
class WantedColumns:
    source: str  # for messages
    required: Sequence[str]
    aliases: Mapping[str, Sequence[str]]  # other names for a column, in order of preference

    def keys(self, names: Sequence[str]) -> list[str]:
        """The key of each column: the wanted name that it stands for, or else its own in lower case."""
        keys = [" ".join(name.lower().split()) for name in names]
        bare = [_bare(name) for name in names]
        for wanted in dict.fromkeys([*self.required, *self.aliases]):
            spellings = [_bare(name) for name in (wanted, *self.aliases.get(wanted, ()))]
            if wanted.lower() not in keys and (found := next(filter(bare.__contains__, spellings), None)):
                keys[bare.index(found)] = wanted.lower()
        return keys

    def missing(self, names: Sequence[str]) -> list[str]:
        keys = self.keys(names)
        return [name for name in self.required if name.lower() not in keys]

    def checked_keys(self, names: Sequence[str]) -> list[str]:
        """As keys, if each required column is there once."""
        if missing := self.missing(names):
            shown = ", ".join(repr(name[:30]) for name in [name for name in names if name][:12])
            raise MissingColumnError(
                f"{self.source} has no column {' or '.join(map(repr, missing))}. "
                + (f"Its columns are {shown}." if shown else "It is empty.")
            )
        keys = self.keys(names)
        for name in self.required:
            if name and keys.count(name.lower()) > 1:
                raise UserError(f"{self.source} has more than one column {name!r}. Rename the others.")
        return keys

    def header_index(self, rows: Sequence[Sequence[str]]) -> int:
        """Which row is the header: the first with the required columns, or else the likeliest."""
        ranks = []
        for index, row in enumerate(rows):
            missing = self.missing(row)
            if self.required and not missing:
                return index
            ranks.append((-len(missing), sum(map(bool, row))))
        return ranks.index(max(ranks))


class MissingColumnError(UserError):
    """A table lacks a required column."""
