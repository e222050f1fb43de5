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
_YESTERDAYS = frozenset(("ayer", "anoche", "anteayer"))
_STATES = frozenset(("estoy", "estás", "está", "estamos", "están", "estaba", "estuve", "estuvo", "estar", "muy"))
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
        def tags_with(*features: str) -> frozenset[int]:
            return frozenset(tag for tag, feats in enumerate(reader.feats) if all(f in feats for f in features))

        self.misfits = np.array(
            [[MISFIT_COST * (upos in _MISFITS.get(relation, ())) for upos in reader.upos] for relation in relations],
            np.float32,
        )
        self.name_bonus = np.array(
            [NAME_BONUS if upos == "PROPN" else -MISFIT_COST * (upos == "VERB") for upos in reader.upos], np.float32
        )
        self.question_words = np.array(sorted(tags_with("PronType=Int")), np.intp)
        self._commands, self._statements = tags_with("Mood=Imp"), tags_with("Mood=Ind")
        self._pasts = tags_with("Mood=Ind", "Tense=Past")
        self._adjectives = frozenset(tag for tag in tags_with("Gender=Fem") if reader.upos[tag] == "ADJ")
        self._feminine_nouns = frozenset(tag for tag in tags_with("Gender=Fem") if reader.upos[tag] == "NOUN")
        self.to_review = self._feminine_nouns | self._commands | tags_with("Mood=Ind", "Number=Plur", "Tense=Pres")

    @staticmethod
    def settled_tags(entries: Sequence[Entry]) -> list[int]:
        """The tags to favour for a sentence's first word."""
        if entries[0].form.lower() not in ("di", "como"):
            return []
        forms = [entry.form.lower() for entry in entries[:3]]
        lemma = _SETTLED.get(" ".join(forms)) or _SETTLED.get(" ".join(forms[:2]))
        return [reading.tag for reading in entries[0].readings if reading.lemma == lemma]

    def review(self, entries: Sequence[Entry], index: int, tag: int, scores: NDArray[np.float32]) -> int:
        """Another reading of the word, where its neighbours rule out one of the tags in `to_review`."""
        entry = entries[index]
        before = entries[index - 1].form.lower() if index else ""
        if tag in self._feminine_nouns:  # está enferma
            if before not in _STATES:
                return tag
            return next((other.tag for other in entry.readings if other.tag in self._adjectives), tag)
        lemma = next((reading.lemma for reading in entry.readings if reading.tag == tag), "")
        if tag in self._commands:  # no deja is a statement: the command would be no dejes
            after = entries[index + 1].form if index + 1 < len(entries) else ""
            if before not in _NEVER_BEFORE_COMMANDS and after not in _WEATHER:
                return tag
            wanted = self._statements
        elif entry.form == "ven" and before == "," and index < 4:  # Marta, ven
            wanted, lemma = self._commands, "venir"
        else:  # ayer hablamos
            forms = {other.form.lower() for other in entries[max(0, index - 4) : index + 4]}
            if not entry.form.endswith("mos") or forms.isdisjoint(_YESTERDAYS) or forms & {"desde", "de", "que"}:
                return tag
            wanted = self._pasts
        others = [
            other.tag
            for other in entry.readings
            if other.tag in wanted and entry.costs[other.tag] == FREE and other.lemma == lemma
        ]
        return max(others, key=lambda other: scores[other], default=tag)
