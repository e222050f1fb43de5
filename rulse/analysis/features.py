"""What the network is told about each word, and what the dictionary lets it answer. Training reads words here too."""

import re
import unicodedata
from array import array
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from rulse.analysis.dictionary import Dictionary, Reading
from rulse.analysis.eagles import parse_feats
from rulse.analysis.spelling import CONTRACTIONS, enclitic_splits, fold, unaccent

CACHED_WORDS = 24_000
HASHED_FEATURES = 20_000
LEMMA_BUCKETS = 31
SLOTS = 11  # the word, its likeliest lemma, then hashed features
# The cost of a tag, which is taken from its score.
FREE, NEEDS_ACCENT, BANNED = 0, 1, 200

# Words that are far more often a verb with enclitics than what else they spell.
_USUALLY_SPLIT = frozenset(
    "dale dales dame danos date dile diles dilo dime vete vente verse verte verme ponte ponle salte dese dele".split()
)
_BEFORE_OBJECTS = frozenset("el la los las un una unos unas tu tus este esta esto ese esa eso dos tres".split())
_OPEN_CLASSES = ("NOUN", "ADJ", "PROPN", "X")


class Role(IntEnum):
    WORD = 0
    HOST = 1  # a verb with enclitics
    ENCLITIC = 2
    ARTICLE = 3  # of al and del


class Rival(NamedTuple):
    """One of the lemmas that a word may have under one tag."""

    analysis: tuple[str, str, str, str, str]  # the first fields of a Word
    bucket: int
    prior: float
    adds_accent: bool


class Entry(NamedTuple):
    form: str
    features: bytes  # SLOTS 32-bit integers
    costs: bytes  # one for each tag
    readings: tuple[Reading, ...]
    maybe_name: bool  # a capitalised word that is a name only if the capital means something
    analyses: dict[int, list[Rival]]  # by tag, filled in as they are needed


def lemma_bucket(lemma: str) -> int:
    return crc32(lemma.encode()) % LEMMA_BUCKETS


def _hashed(feature: str) -> int:
    return crc32(feature.encode(errors="replace")) % HASHED_FEATURES


def _shape(form: str) -> str:
    if form.isalpha():
        return "lower" if form.islower() else "upper" if form.isupper() and len(form) > 1 else "title"
    return re.sub(r"(.)\1{4,}", r"\1\1\1\1", re.sub(r"[^\W\d]+", "a", re.sub(r"\d", "9", form[:12])))


def writing_style(text: str) -> int:
    """Two bits: whether the text has any accent or opening mark, and whether it has any capital."""
    lower = text.lower()
    return (not text.isascii() and (unaccent(lower) != lower or "¿" in text or "¡" in text)) + 2 * (lower != text)


class WordReader:
    def __init__(self, dictionary: Dictionary, vocabulary: Sequence[str]) -> None:
        self.dictionary = dictionary
        self._word_ids = dict(zip(vocabulary, range(1, len(vocabulary) + 1), strict=True))
        self.upos = [tag.partition(" ")[0] for tag in dictionary.tags]
        self.feats = [tag.partition(" ")[2] for tag in dictionary.tags]
        self.name_tag = dictionary.tags.index("PROPN ")
        self._kinds, self._inflections = [], []
        for upos, feats in zip(self.upos, map(parse_feats, self.feats), strict=True):
            self._kinds.append(upos + feats.get("VerbForm", "") + feats.get("PronType", ""))
            keys = ("Mood", "Tense", "Person", "Number") if "Mood" in feats else ("Gender", "Number")
            self._inflections.append("".join(feats.get(key, "") for key in keys))
        self.entry = lru_cache(CACHED_WORDS)(self._entry)
        self._ambiguity = lru_cache(CACHED_WORDS // 4)(self._describe_ambiguity)
        self.choices = lru_cache(CACHED_WORDS)(self._choices)

    def words(self, forms: Sequence[str]) -> list[tuple[Entry, ...]]:
        """The words of each token of a sentence: one, or several for a contraction or a verb with enclitics."""
        return [
            choices[0] if len(choices) == 1 else choices[_stands_like_a_command(forms, index)]
            for index, choices in enumerate(map(self.choices, forms))
        ]

    def _choices(self, form: str) -> tuple[tuple[Entry, ...], ...]:
        """A token's words; or, where only the context can tell, the token whole and the token split."""
        word = _normalised(form) or form
        if word in CONTRACTIONS:
            return ((self.entry(form[:-1], Role.WORD), self.entry("el", Role.ARTICLE)),)
        whole = self._entry(form, Role.WORD)
        hosts = [(self._bare(host), clitics) for host, clitics in enclitic_splits(word)]
        splits = [(self.entry(host, Role.HOST), clitics) for host, clitics in hosts if self._readings(host, Role.HOST)]
        if not splits:
            return ((whole,),)
        host, clitics = max(splits, key=lambda split: _frequency(split[0].readings))
        split = (host, *(self.entry(clitic, Role.ENCLITIC) for clitic in clitics))
        as_written = [reading for reading in whole.readings if word in (reading.spelling, fold(reading.spelling))]
        if word in _USUALLY_SPLIT or (not as_written and (_frequency(host.readings) or not form[0].isupper())):
            return (split,)
        unheard_of = all(self.upos[reading.tag] == "VERB" and not reading.frequency for reading in as_written)
        if unheard_of and _frequency(host.readings) > 4:
            return (split,)
        return ((whole,), split) if word.isascii() and _frequency(host.readings) > 4 else ((whole,),)

    @staticmethod
    def _bare(host: str) -> str:
        return host if host.endswith("ír") else unaccent(host)

    def _readings(self, word: str, role: Role) -> list[Reading]:
        readings = self.dictionary.readings(word)
        if role == Role.HOST:
            return [r for r in readings if self._takes_enclitics(r) and ("ñ" in word) <= ("ñ" in r.spelling)]
        if role != Role.WORD:
            upos = "PRON" if role == Role.ENCLITIC else "DET"
            return [reading for reading in readings if self.upos[reading.tag] == upos and reading.spelling == word]
        if not word.isascii():  # a written accent or ñ is believed, unless it makes no word
            exact = [r for r in readings if word in (r.spelling, r.spelling.replace("ñ", "n"))]
            if unaccent(word) == word:
                exact = [reading for reading in readings if unaccent(reading.spelling) == word]
            return exact or [reading for reading in readings if ("ñ" in word) <= ("ñ" in reading.spelling)]
        return readings

    def _takes_enclitics(self, reading: Reading) -> bool:
        feats = self.feats[reading.tag]
        if "Mood=Imp" in feats:  # a second person in -s is a negative command
            return not ("Person=2" in feats and reading.spelling.endswith("s"))
        return feats in ("VerbForm=Inf", "VerbForm=Ger")

    def _entry(self, form: str, role: Role) -> Entry:
        word = _normalised(form)
        folded, readings, capital = fold(word), self._readings(word, role), form[0].isupper()
        likeliest = max(readings, key=lambda reading: (reading.frequency, reading.spelling == word), default=None)
        rare = likeliest.frequency - 4 if likeliest else 0
        options = [
            (tag, spelling == word or role == Role.HOST or (capital and tag == self.name_tag), frequency >= rare)
            for spelling, _, tag, frequency in readings
        ]
        shape = _shape(form)
        adverb = word.endswith("mente") and len(word) > 8
        costs, ambiguity = self._ambiguity(tuple(options), shape, role, adverb)
        features = array(
            "i",
            (
                self._word_ids.get(folded, 0),
                self._word_ids.get(fold(likeliest.lemma), 0) if likeliest else 0,
                *map(_hashed, (f"2{folded[-2:]}", f"3{word[-3:]}", f"4{folded[-4:]}", f"p{folded[:3]}")),
                *ambiguity,
            ),
        )
        return Entry(form, features.tobytes(), costs, tuple(readings), capital and costs[self.name_tag] != FREE, {})

    def _describe_ambiguity(
        self, options: tuple[tuple[int, bool, bool], ...], shape: str, role: Role, adverb: bool
    ) -> tuple[bytes, tuple[int, ...]]:
        """Costs and features, shared by all words with these options: a tag, spelt as written?, of a usual lemma?"""
        costs = bytearray([BANNED]) * len(self.upos)
        for tag, as_written, _ in options:
            costs[tag] = min(FREE if as_written else NEEDS_ACCENT, costs[tag])
        if role == Role.WORD and all(tag == self.name_tag for tag, _, _ in options):
            classes = ("ADV",) if adverb else _possible_classes(shape)
            costs = bytearray(FREE if upos in classes else cost for upos, cost in zip(self.upos, costs, strict=True))
        written = [tag for tag, _, _ in options if costs[tag] == FREE and tag != self.name_tag]
        restored = [tag for tag, _, _ in options if costs[tag] != FREE]
        features = (
            f"s{shape}{role.value}{costs[self.name_tag]}{bool(written)}",
            "k" + "".join(sorted({self._kinds[tag] for tag in written})),
            "f"
            + "".join(sorted({self._kinds[tag] for tag, _, usual in options if usual and tag in written + restored})),
            "i" + " ".join(sorted({self._inflections[tag] for tag in written})),
            "r" + " ".join(sorted({self._inflections[tag] + self.upos[tag] for tag in restored})),
        )
        return bytes(costs), tuple(map(_hashed, features))


def _stands_like_a_command(forms: Sequence[str], index: int) -> bool:
    """Tells tomate la pastilla from el tomate."""
    opens = index == 0 or not forms[index - 1].isalpha() or forms[index - 1].lower() == "favor"
    return opens and index + 1 < len(forms) and (forms[index + 1] in _BEFORE_OBJECTS or forms[index + 1].isdigit())


def _normalised(form: str) -> str:
    return form.lower() if form.isascii() else unicodedata.normalize("NFC", form).lower().replace("\u00ad", "")


def _possible_classes(shape: str) -> tuple[str, ...]:
    """The parts of speech open to a token that is not in the dictionary."""
    if shape.isalpha() or "a" in shape:
        return (*_OPEN_CLASSES, "NUM") if "9" in shape else _OPEN_CLASSES
    if "9" in shape:
        return ("NUM", "SYM") if "%" in shape else ("NUM", "NOUN")
    is_punctuation = all(unicodedata.category(sign)[0] == "P" and sign not in "%&#@" for sign in shape)
    return ("PUNCT",) if is_punctuation and shape not in (":)", ":(", ";)", ":-)", ":-(", ";-)") else ("SYM",)


def _frequency(readings: Sequence[Reading]) -> int:
    return max((reading.frequency for reading in readings), default=0)
