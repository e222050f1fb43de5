"""Signs for words and fixed phrases, given before any rule runs."""

import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from rulse.analysis.sentence import Word
from rulse.analysis.spelling import CONTRACTIONS, unaccent
from rulse.grammar.numerals import VALUES, read_numeral
from rulse.rules.draft import Draft
from rulse.rules.faults import Fault, RuleTableError, unknown
from rulse.rules.inventory import CATEGORIES
from rulse.rules.table import limited_rows

RULE = "lexicon"
REASON = "The lexicon has a sign for these words."
MAX_ENTRIES = 100_000
MAX_CELL_LENGTH = 200

_YES, _NO = ("yes", "sí", "si", "true", "verdadero", "1", "x"), ("no", "false", "falso", "0", "")
_INSIDE_A_PHRASE = frozenset("me te se nos os le les lo la los las mucho mucha tanto".split())  # darme cuenta


class Entry(NamedTuple):
    text: str
    sign: str
    category: str
    fingerspelled: bool


_NONE: list[Entry] = []
_NO_PHRASES: list[tuple[list[str], Entry]] = []


def _plain(word: str) -> str:
    word = word.lower()
    return word if word.isascii() else unaccent(unicodedata.normalize("NFC", word))


def read_lexicon(path: Path) -> list[Entry]:
    entries: dict[tuple[str, str], Entry] = {}
    faults = []
    for row, cells in limited_rows(path, ["text", "sign"], MAX_ENTRIES):
        text, sign = " ".join(cells["text"].split()), "-".join(cells["sign"].upper().split())
        category, spelled = cells.get("category", "").lower(), cells.get("fingerspelled", "").lower()
        problems = [
            (column, f"the {column} is empty or too long", f"Write 1 to {MAX_CELL_LENGTH} characters")
            for column, cell in (("text", text), ("sign", sign))
            if not 0 < len(cell) <= MAX_CELL_LENGTH
        ]
        if category and category not in CATEGORIES:
            error = unknown("category", category, CATEGORIES)
            problems.append(("category", error.problem, error.remedy))
        if spelled not in _YES + _NO:
            problems.append(("fingerspelled", f"'{spelled}' is neither yes nor no", "Write yes, or leave it empty"))
        earlier = entries.setdefault((text, category), Entry(text, sign, category, spelled in _YES))
        if earlier.sign != sign:
            problems.append(("text", f"'{text}' already has the sign {earlier.sign}", "Keep one of the two rows"))
        faults += [Fault(path.name, row, *problem) for problem in problems]
    if faults:
        raise RuleTableError(faults)
    return list(entries.values())


class Lexicon:
    def __init__(self, entries: Sequence[Entry], join_numerals: bool) -> None:
        """A later entry wins over an earlier one."""
        self._numerals = VALUES if join_numerals else {}
        self._words: dict[str, list[Entry]] = {}
        self._phrases: dict[tuple[str, str], list[tuple[list[str], Entry]]] = {}
        for entry in entries:
            words = [part for word in _plain(entry.text).split() for part in CONTRACTIONS.get(word, (word,))]
            if len(words) == 1:
                self._words.setdefault(entry.text.lower(), []).insert(0, entry)
            else:
                self._phrases.setdefault((words[0], words[1]), []).insert(0, (words[1:], entry))
        first_words = {first for first, _ in self._phrases}
        self._lemmas = first_words | self._words.keys() | {entry.text.lower().split()[0] for entry in entries}
        self._forms = first_words | self._numerals.keys() | set(map(_plain, self._words))

    def apply(self, words: Sequence[Word], draft: Draft) -> bool:
        forms = [*[_plain(word.form) for word in words], ""]
        found, free = False, 0
        for index, word in enumerate(words):
            if index < free or (forms[index] not in self._forms and word.lemma.lower() not in self._lemmas):
                continue
            entry, others = self._phrase(word, forms, index)
            if entry is None and forms[index] in self._numerals:
                value, end = read_numeral(forms, index)
                if end > index + 1:
                    entry, others = Entry("", str(value), "num", False), range(index + 1, end)
            node = draft.words[index]
            if entry and others:
                node, free = draft.join([node, *draft.words[others.start : others.stop]], entry.sign), others.stop
                category = (("pos", entry.category),) if entry.category else ()
                draft.change(node, (("Listed", "Phrase"), *category))
            elif entry := self._word(word):
                draft.change(node, (("Listed", "Word"),))
            else:
                continue
            node.gloss, node.spelled, node.rules = entry.sign, entry.fingerspelled, (RULE,)
            found = True
        return found

    def _phrase(self, word: Word, forms: list[str], index: int) -> tuple[Entry | None, range]:
        """The longest phrase from `index`, and where its other words are. A first noun or verb may be inflected."""
        first, start = forms[index], index + 1
        phrases = self._phrases.get((first, forms[start]), _NO_PHRASES)
        if word.upos in ("NOUN", "VERB"):
            while word.upos == "VERB" and not phrases and forms[start] in _INSIDE_A_PHRASE:
                if (_plain(word.lemma), forms[start]) in self._phrases:  # tomar el sol, valer la pena
                    break
                start += 1
            phrases = phrases + self._phrases.get((_plain(word.lemma), forms[start]), _NO_PHRASES)
        best, others = None, range(0)
        for rest, entry in phrases:
            if len(rest) > len(others) and forms[start : start + len(rest)] == rest:
                best, others = entry, range(start, start + len(rest))
        return best, others

    def _word(self, word: Word) -> Entry | None:
        # By its form alone, the drink vino would be taken for the verb.
        by_form = _NONE if word.upos in ("VERB", "AUX") else self._words.get(word.form.lower(), _NONE)
        for entry in by_form + self._words.get(word.lemma.lower(), _NONE):
            if entry.category:
                if entry.category == word.upos.lower():
                    return entry
            elif entry.text.isupper() or entry.text[0].isupper() == (word.upos == "PROPN"):
                return entry
        return None
