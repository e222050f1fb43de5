"""Test a word against every description of a table at once.

A description's *signature* is the part that looks at the word alone: sets of traits of which the word needs one
each, and traits that it must lack. Each signature is a bit. A word's spelling and its morphology each know the bits
that they allow, so matching a word costs one `&`, and choosing the rules worth trying costs a few more.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from rulse.analysis.eagles import parse_feats
from rulse.analysis.sentence import Word
from rulse.analysis.spelling import unaccent

Trait = tuple[str, str]
Changes = tuple[Trait, ...]

SPELLING_KEYS = frozenset(("word", "form", "lemma", "class"))
REQUIREMENTS = 4  # signatures that a sentence must fit before a rule is tried on it
MAX_CACHED = 20_000  # words, and morphologies

# MAS finds más, as the paper's rules expect, but EL must not find él.
_TOLD_BY_ACCENT = frozenset("ÉL TÚ MÍ SÍ TÉ AÚN QUÉ QUIÉN CUÁL CÓMO CUÁNDO CUÁNTO DÓNDE ADÓNDE PAPÁ MAMÁ".split())


class Signature(NamedTuple):
    needs: frozenset[frozenset[Trait]]  # each set is all of spelling or all of morphology
    bans: frozenset[Trait]


def is_spelling(traits: Iterable[Trait]) -> bool:
    return any(key in SPELLING_KEYS for key, _ in traits)


class Spelling:
    """The traits that a word has by its lemma and form, of those that the table tests."""

    __slots__ = ("fits", "renamed", "rules", "traits")

    def __init__(self, traits: frozenset[Trait], fits: int, rules: int) -> None:
        self.traits = traits
        self.fits = fits
        self.rules = rules  # the requirements that it meets, if the morphology agrees
        self.renamed: dict[str, Spelling] = {}


class Morphology:
    """A set of features, with `pos`, `rel` and `tag`."""

    __slots__ = ("agrees", "changed", "features", "fits", "rules")

    def __init__(self, features: dict[str, str], fits: int, rules: int, agrees: int) -> None:
        self.features = features
        self.fits = fits
        self.rules = rules  # the requirements that it meets whatever the spelling
        self.agrees = agrees  # and those that it meets with the right spelling
        self.changed: dict[Changes, Morphology] = {}


NO_MORPHOLOGY = Morphology({}, 0, 0, 0)


def gloss_of(word: Word) -> str:
    if "/" in word.form or "@" in word.form or word.form.startswith("www."):
        return word.form if len(word.form) > 7 else word.form.upper()  # capitals would break an address
    return (word.lemma or word.form).upper().replace(" ", "-")


class _Sieve:
    """Finds the signatures that traits fit. Plane k has a bit for the k-th need of each; the last has its bans."""

    def __init__(self, signatures: Sequence[Signature], spelling: bool) -> None:
        needs = [[need for need in signature.needs if is_spelling(need) == spelling] for signature in signatures]
        self._width, self._planes = len(signatures), max(map(len, needs))
        self.needing = sum(1 << index for index, own in enumerate(needs) if own)
        self.bits: dict[Trait, int] = defaultdict(int)
        self._free = (1 << self._planes * self._width) - 1
        for index, (own, signature) in enumerate(zip(needs, signatures, strict=True)):
            for plane, traits in [*enumerate(own), (self._planes, signature.bans)]:
                bit = 1 << (plane * self._width + index)
                self._free &= ~bit
                for trait in traits:
                    if (trait[0] in SPELLING_KEYS) == spelling:
                        self.bits[trait] |= bit

    def fits(self, traits: Iterable[Trait]) -> int:
        bits = reduce(or_, filter(None, map(self.bits.get, traits)), self._free)
        fits = (1 << self._width) - 1
        for _ in range(self._planes):
            fits &= bits
            bits >>= self._width
        return fits & ~bits


class Traits:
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
        self._by_spelling, self._by_morphology = _Sieve(signatures, spelling=True), _Sieve(signatures, spelling=False)
        self._meets = [0] * len(signatures)
        for rule, required in enumerate(reversed(requirements)):
            for slot in range(REQUIREMENTS):
                for index in required[slot % len(required)]:
                    self._meets[index] |= 1 << (slot * len(requirements) + rule)
        wanted = sum(1 << index for index, bits in enumerate(self._meets) if bits)
        self._spelt, self._unspelt = wanted & self._by_spelling.needing, wanted & ~self._by_spelling.needing
        self._kept = {"rel", *compared, *(key for key, _ in self._by_morphology.bits)}
        self._tags = [value for key, value in self._by_morphology.bits if key == "tag"]
        self._endings = {
            key: tuple(value[1:] for other, value in self._by_spelling.bits if other == key and value[0] == "*")
            for key in ("form", "lemma")
        }
        self._classes: dict[str, list[Trait]] = defaultdict(list)
        for name, members in classes.items():
            for member in members:
                self._classes[member].append(("class", name))
        self._spellings: dict[frozenset[Trait], Spelling] = {}
        self.words: dict[tuple[str, str], tuple[str, Spelling]] = {}  # by form and lemma
        self.unspelt = self.spelling("", "")
        self._forget()

    def _forget(self) -> None:
        self._morphologies: dict[str, Morphology] = {}
        self.tagged: dict[tuple[str, str, str, str], Morphology] = {}  # by UPOS, XPOS, features and relation
        self.blank = self._morphology({"pos": "x", "rel": "dep"}, NO_MORPHOLOGY)  # of a new sign

    def learn_word(self, word: Word) -> tuple[str, Spelling]:
        if len(self.words) > MAX_CACHED:
            self.words.clear()
        gloss = gloss_of(word)
        known = self.words[word.form, word.lemma] = gloss, self.spelling(gloss, word.form)
        return known

    def learn_tags(self, word: Word) -> Morphology:
        if len(self._morphologies) > MAX_CACHED:
            self._forget()
        features = parse_feats(word.feats) | {"pos": word.upos.lower(), "rel": word.deprel, "tag": word.xpos}
        known = self.tagged[word.upos, word.xpos, word.feats, word.deprel] = self._morphology(features, self.blank)
        return known

    def change(self, morphology: Morphology, changes: Changes) -> Morphology:
        """Set these features, or clear those with an empty value."""
        changed = morphology.changed[changes] = self._morphology(morphology.features | dict(changes), morphology)
        return changed

    def rename(self, spelling: Spelling, lemma: str) -> Spelling:
        """Another lemma for the same written form."""
        written = (trait for trait in spelling.traits if trait[0] == "form")
        renamed = spelling.renamed[lemma] = self._spelt_with(self.spelling(lemma, "").traits.union(written))
        return renamed

    def spelling(self, lemma: str, form: str) -> Spelling:
        written = [("form", form.lower()), ("lemma", lemma.lower())]
        traits = [("word", lemma), ("word", form.upper()), *written, *self._classes.get(lemma, ())]
        if not lemma.isascii() and lemma not in _TOLD_BY_ACCENT:
            traits.append(("word", unaccent(lemma)))
        for key, text in written:
            if text.endswith(self._endings[key]):
                traits += [(key, f"*{ending}") for ending in self._endings[key] if text.endswith(ending)]
        return self._spelt_with(frozenset(self._by_spelling.bits.keys() & traits))

    def _spelt_with(self, traits: frozenset[Trait]) -> Spelling:
        if traits not in self._spellings:
            fits = self._by_spelling.fits(traits)
            self._spellings[traits] = Spelling(traits, fits, self._met(fits & self._spelt))
        return self._spellings[traits]

    def _morphology(self, features: Mapping[str, str], similar: Morphology) -> Morphology:
        """It starts from the requirements of a `similar` one: a rule tried in vain costs less than counting afresh."""
        features = {key: value for key, value in features.items() if value and key in self._kept}
        key = "|".join(sorted(map("=".join, features.items())))  # a tenth the size of a frozenset
        if key not in self._morphologies:
            fits = self._by_morphology.fits(self._traits(features))
            new = fits & ~similar.fits
            rules, agrees = self._met(new & self._unspelt), self._met(new & self._spelt)
            self._morphologies[key] = Morphology(features, fits, similar.rules | rules, similar.agrees | agrees)
        return self._morphologies[key]

    def _traits(self, features: Mapping[str, str]) -> list[Trait]:
        traits = [*features.items(), *((key, "*") for key in features)]
        for key, value in features.items():
            if key == "tag":
                traits += [("tag", pattern) for pattern in self._tags if _fits_tag(pattern, value)]
            elif ":" in value or "," in value:
                traits += [(key, part) for part in value.partition(":")[0].split(",")]
        return traits

    def _met(self, signatures: int) -> int:
        requirements = 0
        while signatures:
            index = signatures.bit_length() - 1
            requirements |= self._meets[index]
            signatures ^= 1 << index
        return requirements


def _fits_tag(pattern: str, tag: str) -> bool:
    return len(pattern) == len(tag) and all(p in ("0", t) for p, t in zip(pattern, tag, strict=True))
