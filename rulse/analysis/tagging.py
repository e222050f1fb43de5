"""What Spanish grammar and spelling add to the network's scores for a word's tag."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from rulse.analysis.features import FREE, Entry, WordReader
from rulse.analysis.spelling import unaccent

MISFIT_COST = 9.0
NAME_BONUS = 3.0
COMMON_FREQUENCY = 6

_NO_PREDICATES = ("SCONJ", "CCONJ", "ADP", "DET")
_NO_VERBS = (*_NO_PREDICATES, "PRON", "NOUN", "PROPN", "ADJ", "ADV")
# The parts of speech that a word with this relation hardly ever has.
_MISFITS = {"root": _NO_PREDICATES, "ccomp": _NO_PREDICATES, "cop": _NO_VERBS, "aux": _NO_VERBS, "advmod": ("NOUN",)}
_NEVER_BEFORE_COMMANDS = frozenset(("no", "ni", "nunca", "jamás", "me", "te", "se", "le", "les", "nos", "os", "¿"))
# Opening words that the next word settles: di la verdad, against di la vuelta.
_SETTLED = {
    **{f"di {following}": "decir" for following in ("la verdad", "algo", "que", "lo", "sí", "no", "tu", "adiós")},
    **{f"como {following}": "como" for following in ("siempre", "antes", "nunca")},
}
_WEATHER = frozenset(("lloviendo", "nevando"))


def accent_cost(text: str) -> float:
    """What a reading pays for adding an accent: more, the more care the writer shows."""
    if unaccent(text) != text:
        return 4.0
    return 3.5 if text[0] in "¿¡" or (text[0].isupper() and text[-1] == ".") else 0.5


def may_be_name(entries: Sequence[Entry], index: int) -> bool:
    """Whether a word's capital needs a name to explain it: the word is not the first, or the next has one too."""
    before = entries[index - 1].form if index else "."
    if before[0].isalnum() or before in ",(-/&":
        return True
    if before in '"“«' and index > 1 and entries[index - 2].form[0].isalnum():
        return True  # a title in quotes
    rare = max((reading.frequency for reading in entries[index].readings), default=0) < COMMON_FREQUENCY
    return rare and index + 1 < len(entries) and entries[index + 1].form[0].isupper()


class TagConstraints:
    def __init__(self, reader: WordReader, relations: Sequence[str]) -> None:
        def tags_with(feature: str) -> NDArray[np.bool_]:
            return np.array([feature in feats for feats in reader.feats])

        self.misfits = np.array(
            [[MISFIT_COST * (upos in _MISFITS.get(relation, ())) for upos in reader.upos] for relation in relations],
            np.float32,
        )
        self.name_bonus = np.array(
            [NAME_BONUS if upos == "PROPN" else -MISFIT_COST * (upos == "VERB") for upos in reader.upos], np.float32
        )
        self.question_words = np.flatnonzero(tags_with("PronType=Int"))
        self.commands = frozenset(np.flatnonzero(tags_with("Mood=Imp")).tolist())
        self._statements = frozenset(np.flatnonzero(tags_with("Mood=Ind")).tolist())

    @staticmethod
    def settled_tags(entries: Sequence[Entry]) -> list[int]:
        """The tags to favour for a sentence's first word."""
        if entries[0].form.lower() not in ("di", "como"):
            return []
        forms = [entry.form.lower() for entry in entries[:3]]
        lemma = _SETTLED.get(" ".join(forms)) or _SETTLED.get(" ".join(forms[:2]))
        return [reading.tag for reading in entries[0].readings if reading.lemma == lemma]

    def command_or_statement(self, entries: Sequence[Entry], index: int, tag: int, scores: NDArray[np.float32]) -> int:
        """A form that is both (deja) is no command after a negation or a clitic: that takes the subjunctive."""
        entry = entries[index]
        before = entries[index - 1].form.lower() if index else ""
        after = entries[index + 1].form if index + 1 < len(entries) else ""
        if before not in _NEVER_BEFORE_COMMANDS and after not in _WEATHER:
            return tag
        lemmas = {reading.lemma for reading in entry.readings if reading.tag == tag}
        statements = [
            reading.tag
            for reading in entry.readings
            if reading.tag in self._statements and reading.lemma in lemmas and entry.costs[reading.tag] == FREE
        ]
        return max(statements, key=lambda statement: scores[statement], default=tag)
