"""The readings of Spanish word forms, stored as stems and the paradigms that they share."""

import gzip
import json
from collections import defaultdict
from collections.abc import Iterable
from os.path import commonprefix
from pathlib import Path
from typing import NamedTuple

from rulse.analysis.spelling import fold

PAGE_LETTERS = 3
LONGEST_STEM = 30


class Reading(NamedTuple):
    spelling: str  # in lower case, with its accents
    lemma: str
    tag: int  # index into Dictionary.tags
    frequency: int  # of the lemma in this part of speech, as a base 2 logarithm; 0 if never seen in training


class Dictionary:
    """A tag is a UPOS, a space and the features. A paradigm is ";ending spelling tag spelling tag;ending ...;"."""

    def __init__(self, tags: list[str], pages: dict[str, str], paradigms: list[str]) -> None:
        self.tags, self._pages, self._paradigms = tags, pages, paradigms
        # A page of stems stays text until a word needs it, so that loading is quick.
        self._stems: dict[str, str] = {}
        self._unread = dict(pages)

    def readings(self, word: str) -> list[Reading]:
        """All readings of a word, whatever its capitals and accents."""
        folded, found = fold(word), []
        for cut in range(min(len(folded), LONGEST_STEM) + 1):
            if cut <= PAGE_LETTERS and (page := self._unread.get(folded[:cut])):
                cells = page.split("\t")
                self._stems.update(zip(cells[::2], cells[1::2], strict=True))
                self._unread.pop(folded[:cut], None)
            if entries := self._stems.get(folded[:cut]):
                wanted = f";{folded[cut:]} "
                for entry in entries.split(";"):
                    stem, lemma, paradigm, frequency = entry.split(" ")
                    _, has_ending, rest = self._paradigms[int(paradigm)].partition(wanted)
                    if has_ending:
                        pairs = iter(rest.partition(";")[0].split(" "))
                        found += [Reading(stem + ending, lemma, int(next(pairs)), int(frequency)) for ending in pairs]
        return found

    @classmethod
    def from_readings(cls, tags: list[str], readings: Iterable[Reading]) -> "Dictionary":
        groups: dict[tuple[str, int, str], set[tuple[str, int]]] = defaultdict(set)
        for spelling, lemma, tag, frequency in readings:
            # Irregular forms go in groups of their own, so that few stems are short enough to match many words.
            groups[lemma, frequency, spelling[: min(3, max(2, len(lemma) - 2))]].add((spelling, tag))
        paradigms: dict[str, int] = {}
        stems: dict[str, list[str]] = defaultdict(list)
        for (lemma, frequency, _), forms in sorted(groups.items()):
            stem = commonprefix([spelling for spelling, _ in forms])  # noqa: RUF071
            endings: dict[str, str] = defaultdict(str)
            for spelling, tag in sorted(forms):
                endings[fold(spelling[len(stem) :])] += f" {spelling[len(stem) :]} {tag}"
            paradigm = "".join(f";{folded}{spelt}" for folded, spelt in endings.items()) + ";"
            stems[fold(stem)].append(f"{stem} {lemma} {paradigms.setdefault(paradigm, len(paradigms))} {frequency}")
        pages: dict[str, list[str]] = defaultdict(list)
        for stem, entries in stems.items():
            pages[stem[:PAGE_LETTERS]] += (stem, ";".join(entries))
        return cls(tags, {start: "\t".join(cells) for start, cells in pages.items()}, list(paradigms))

    def save(self, path: Path) -> None:
        content = {"tags": self.tags, "pages": self._pages, "paradigms": self._paradigms}
        path.write_bytes(gzip.compress(json.dumps(content, ensure_ascii=False).encode(), mtime=0))

    @classmethod
    def load(cls, path: Path) -> "Dictionary":
        return cls(**json.loads(gzip.decompress(path.read_bytes())))
