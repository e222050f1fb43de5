"""Test a word against every description of a table at once.

A description's *signature* is the part that looks at the word alone: sets of traits of which the word needs one
each, and traits that it must lack. Each signature is a bit, and words with the same traits share a Profile that
holds the bits they fit. So matching a word costs one `&`, and so does choosing the rules worth trying.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from rulse.analysis.sentence import Word

Trait = tuple[str, str]
Changes = tuple[Trait, ...]

MAX_PROFILES = 80_000  # with MAX_WORDS, this holds the caches to about 50 MB
MAX_WORDS = 25_000
REQUIREMENTS = 4  # signatures that a sentence must fit before a rule is tried on it

_PLAIN = str.maketrans("ÁÉÍÓÚ", "AEIOU")
# MAS finds más, as the paper's rules expect, but EL must not find él.
_TOLD_BY_ACCENT = frozenset("ÉL TÚ MÍ SÍ TÉ AÚN QUÉ QUIÉN CUÁL CÓMO CUÁNDO CUÁNTO DÓNDE ADÓNDE PAPÁ MAMÁ".split())


class Signature(NamedTuple):
    needs: frozenset[frozenset[Trait]]
    bans: frozenset[Trait]


class Spelling(NamedTuple):
    """The traits that a word has by its lemma and form, of those that the table tests."""

    traits: frozenset[Trait]
    bits: int


class Morphology:
    """A set of features, with `pos`, `rel` and `tag`. Far fewer of these occur than of words."""

    __slots__ = ("bits", "changed", "features", "profiles")

    def __init__(self, features: dict[str, str], bits: int) -> None:
        self.features = features
        self.bits = bits
        self.changed: dict[Changes, Morphology] = {}
        self.profiles: dict[frozenset[Trait], Profile] = {}


class Profile:
    __slots__ = ("changed", "features", "fits", "morphology", "rules", "spelling")

    def __init__(self, morphology: Morphology, spelling: Spelling, fits: int, rules: int) -> None:
        self.morphology = morphology
        self.features = morphology.features
        self.spelling = spelling
        self.fits = fits
        self.rules = rules  # a bit for each requirement of a rule that the word may meet
        self.changed: dict[Changes, Profile] = {}


UNSPELLED = Spelling(frozenset(), 0)
NOTHING = Profile(Morphology({}, 0), UNSPELLED, 0, 0)


def gloss_of(word: Word) -> str:
    if "/" in word.form or "@" in word.form or word.form.startswith("www."):
        return word.form if len(word.form) > 7 else word.form.upper()  # capitals would break an address
    return (word.lemma or word.form).upper().replace(" ", "-")


class Profiles:
    def __init__(
        self,
        signatures: Sequence[Signature],
        requirements: Sequence[Sequence[frozenset[int]]],
        classes: Mapping[str, set[str]],
        compared: Iterable[str],
    ) -> None:
        """`requirements` has, for each rule, sets of signatures; some word must fit one of each set.

        `compared` names the features that matter although no signature tests them.
        """
        self._width = width = len(signatures)
        self._planes = max(len(signature.needs) for signature in signatures)
        # Plane k has a bit for the k-th need of each signature; the last plane is for the bans.
        self._free = 0
        self._bits: dict[Trait, int] = defaultdict(int)
        for index, (needs, bans) in enumerate(signatures):
            for plane, traits in [*enumerate(needs), (self._planes, bans)]:
                for trait in traits:
                    self._bits[trait] |= 1 << (plane * width + index)
            for plane in range(len(needs), self._planes):
                self._free |= 1 << (plane * width + index)
        self._meets = [0] * width
        for rule, required in enumerate(reversed(requirements)):
            for slot in range(REQUIREMENTS):
                for index in required[slot % len(required)]:
                    self._meets[index] |= 1 << (slot * len(requirements) + rule)
        self._required = sum(1 << index for index, bits in enumerate(self._meets) if bits)
        self._kept = {"rel", *compared, *(key for key, _ in self._bits)} - {"word", "lemma"}
        self._tags = [value for key, value in self._bits if key == "tag"]
        self._endings = {
            key: tuple(value[1:] for other, value in self._bits if other == key and value[0] == "*")
            for key in ("form", "lemma")
        }
        self._classes: dict[str, list[Trait]] = defaultdict(list)
        for name, members in classes.items():
            for member in members:
                self._classes[member].append(("class", name))
        self._forget()

    def _forget(self) -> None:
        self._count = 0
        self._morphologies: dict[frozenset[Trait], Morphology] = {}
        self._tagged: dict[tuple[str, str, str, str], Profile] = {}
        self._spellings: dict[tuple[str, str], Spelling] = {}
        self._by_traits: dict[frozenset[Trait], Spelling] = {}
        self.words: dict[tuple[str, ...], tuple[str, Profile]] = {}
        self.blank = self._profile(self._morphology({"pos": "x", "rel": "dep"}), UNSPELLED, NOTHING)  # a new sign's

    def learn(self, word: Word) -> tuple[str, Profile]:
        """The gloss and profile of a word, which `words` then holds."""
        if self._count > MAX_PROFILES:
            self._forget()
        if len(self.words) > MAX_WORDS:
            self.words.clear()
            self._spellings.clear()
        form, lemma, upos, xpos, feats, _, deprel, _, _ = word
        key = (upos, xpos, feats, deprel)
        plain = self._tagged.get(key)
        if plain is None:
            features = {name: value for name, _, value in (pair.partition("=") for pair in feats.split("|"))}
            features |= {"pos": upos.lower(), "rel": deprel, "tag": xpos}
            plain = self._tagged[key] = self._profile(self._morphology(features), UNSPELLED, NOTHING)
        gloss = gloss_of(word)
        known = gloss, self._profile(plain.morphology, self._spelling(gloss, form), plain)
        self.words[form, lemma, upos, xpos, feats, deprel] = known
        return known

    def change(self, profile: Profile, changes: Changes) -> Profile:
        """The profile with these features set, or cleared by an empty value.

        A first change of `word` makes it another word; one of `lemma` does too, but it stays written as it was.
        """
        (key, value), morphology, spelling = changes[0], profile.morphology, profile.spelling
        if key == "word":
            spelling = self._spelling(value, value)
        elif key == "lemma":
            written = (trait for trait in spelling.traits if trait[0] == "form")
            spelling = self._spelled(self._spelling(value, "").traits.union(written))
        if changes not in morphology.changed:
            morphology.changed[changes] = self._morphology(morphology.features | dict(changes))
        changed = profile.changed[changes] = self._profile(morphology.changed[changes], spelling, profile)
        self._count += 1
        return changed

    def _spelling(self, lemma: str, form: str) -> Spelling:
        found = self._spellings.get((lemma, form))
        if found is None:
            written = [("form", form.lower()), ("lemma", lemma.lower())]
            traits = [("word", lemma), ("word", form.upper()), *written, *self._classes.get(lemma, ())]
            if not lemma.isascii() and lemma not in _TOLD_BY_ACCENT:
                traits.append(("word", lemma.translate(_PLAIN)))
            for key, text in written:
                if text.endswith(self._endings[key]):
                    traits += [(key, f"*{ending}") for ending in self._endings[key] if text.endswith(ending)]
            found = self._spellings[lemma, form] = self._spelled(frozenset(self._bits.keys() & traits))
        return found

    def _spelled(self, traits: frozenset[Trait]) -> Spelling:
        if traits not in self._by_traits:
            self._by_traits[traits] = Spelling(traits, self._bits_of(traits))
        return self._by_traits[traits]

    def _morphology(self, features: Mapping[str, str]) -> Morphology:
        features = {key: value for key, value in features.items() if value and key in self._kept}
        key = frozenset(features.items())
        if key not in self._morphologies:
            self._morphologies[key] = Morphology(features, self._free | self._bits_of(self._traits(features)))
        return self._morphologies[key]

    def _traits(self, features: Mapping[str, str]) -> Iterable[Trait]:
        for key, value in features.items():
            if key == "tag":
                yield from (("tag", pattern) for pattern in self._tags if _fits_tag(pattern, value))
            else:
                yield from ((key, value), (key, "*"))
                if ":" in value or "," in value:
                    yield from ((key, part) for part in value.partition(":")[0].split(","))

    def _bits_of(self, traits: Iterable[Trait]) -> int:
        return reduce(or_, filter(None, map(self._bits.get, traits)), 0)

    def _profile(self, morphology: Morphology, spelling: Spelling, similar: Profile) -> Profile:
        """It starts from the rules of a `similar` one: a rule tried in vain costs less than counting afresh."""
        profile = morphology.profiles.get(spelling.traits)
        if profile is None:
            bits, width = morphology.bits | spelling.bits, self._width
            fits = (1 << width) - 1
            for _ in range(self._planes):
                fits &= bits
                bits >>= width
            fits &= ~bits
            rules, new = similar.rules, fits & ~similar.fits & self._required
            while new:
                index = new.bit_length() - 1
                rules |= self._meets[index]
                new ^= 1 << index
            profile = morphology.profiles[spelling.traits] = Profile(morphology, spelling, fits, rules)
            self._count += 1
        return profile


def _fits_tag(pattern: str, tag: str) -> bool:
    return len(pattern) == len(tag) and all(p in ("0", t) for p, t in zip(pattern, tag, strict=True))
