"""Decide the split of each of our rows, and keep held-out sentences out of training."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from synlse_data.folder import TRAINING_SPLITS
from synlse_data.keys import family_key, fingerprint, sentence_key, split_of
from synlse_data.rows import Row

RULSE_VALIDATION_ROWS = 1_000
MAX_TEXT_CHARACTERS = 1_000

HELD_OUT = "held out in another split"
_SENTENCE_BREAK = re.compile(r"[.!?…] ")


class HeldOut:
    """Sentences that no train split of ours may hold, together with their near-duplicates."""

    def __init__(self, texts: Iterable[str] = ()) -> None:
        self._keys: set[str] = set()
        self._families: set[str] = set()
        self.add(texts)

    def add(self, texts: Iterable[str]) -> None:
        for text in texts:
            self._keys.add(sentence_key(text))
            self._families.add(family_key(text))

    def covers(self, text: str) -> bool:
        return any(self.covers_keys(sentence_key(part), family_key(part)) for part in [text, *_parts(text)])

    def covers_keys(self, key: str, family: str) -> bool:
        return key in self._keys or family in self._families


def _parts(text: str) -> list[str]:
    """The sentences of a line that has more than one."""
    parts = _SENTENCE_BREAK.split(text)
    return parts if len(parts) > 1 else []


def texts_of(configs: Iterable[Mapping[str, list[Row]]], *, training: bool) -> Iterator[str]:
    """The sentences of the training splits, or those of the held-out ones."""
    for splits in configs:
        for split, rows in splits.items():
            if (split in TRAINING_SPLITS) == training:
                yield from (row["text"] for row in rows)


def divide_further(further: list[Row], published_keys: set[str]) -> dict[str, list[Row]]:
    """Part the authors' further pairs by hash. `validation` takes none that is in their train or test split."""
    fresh = {sentence_key(row["text"]): row for row in further}
    candidates = (row for key, row in fresh.items() if key not in published_keys)
    ranked = sorted(candidates, key=lambda row: fingerprint(family_key(row["text"])))
    chosen = {row["id"] for row in ranked[:RULSE_VALIDATION_ROWS]}
    return {
        "validation": [row for row in further if row["id"] in chosen],
        "extra": [row for row in further if row["id"] not in chosen],
    }


class MainSplitter:
    """Gives each line of text its split in `main`, or counts why it has none."""

    def __init__(self, held_out: HeldOut, trained_on: Iterable[str]) -> None:
        self.dropped: Counter[str] = Counter()
        self._held_out = held_out
        self._trained_on = set(map(sentence_key, trained_on))
        self._seen: set[int] = set()
        self._split_by_key: dict[int, str] = {}

    def split(self, text: str) -> str | None:
        if len(text) > MAX_TEXT_CHARACTERS:
            self.dropped[f"longer than {MAX_TEXT_CHARACTERS:,} characters"] += 1
            return None
        key, family = sentence_key(text), family_key(text)
        split = split_of(family)
        if reason := self._reason_to_drop(text, key, family, split):
            self.dropped[reason] += 1
            return None
        return split

    def _reason_to_drop(self, text: str, key: str, family: str, split: str) -> str | None:
        if not key:
            return "without words"
        if (digest := fingerprint(text)) in self._seen:
            return "repeated"
        self._seen.add(digest)
        # "sino" and "si no" share a key, but not a family.
        if self._split_by_key.setdefault(fingerprint(key), split) != split:
            return "spelled otherwise in another split"
        if split != "train":
            return "in another config's training split" if key in self._trained_on else None
        if self._held_out.covers_keys(key, family):
            return HELD_OUT
        for part in _parts(text):
            if self._held_out.covers(part) or split_of(family_key(part)) != "train":
                return HELD_OUT
        return None
