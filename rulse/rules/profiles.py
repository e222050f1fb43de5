"""Test a word against every description of a table at once.

A description's *signature* is the part that looks at the word alone: sets of traits of which the word needs one
each, and traits that it must lack. Each signature is a bit, and words with the same traits share a Profile that
holds the bits they fit. So matching a word costs one `&`, and so does choosing the rules worth trying.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from rulse.analysis.sentence import Word

Trait = tuple[str, str]
Changes = tuple[Trait, ...]

MAX_CACHED = 40_000
REQUIREMENTS = 4  # signatures that a sentence must fit before a rule is tried on it

_PLAIN = str.maketrans("ÁÉÍÓÚ", "AEIOU")
# MAS finds más, as the paper's rules expect, but EL must not find él.
_TOLD_BY_ACCENT = frozenset("ÉL TÚ MÍ SÍ TÉ AÚN QUÉ QUIÉN CUÁL CÓMO CUÁNDO CUÁNTO DÓNDE ADÓNDE PAPÁ MAMÁ".split())


class Signature(NamedTuple):
    needs: frozenset[frozenset[Trait]]
    bans: frozenset[Trait]


class Profile:
    __slots__ = ("changed", "features", "fits", "lexical", "rules")

    def __init__(self, features: dict[str, str], lexical: frozenset[Trait], fits: int, rules: int) -> None:
        self.features = features  # with `pos`, `rel` and `tag`
        self.lexical = lexical
        self.fits = fits
        self.rules = rules  # one bit for each requirement of each rule
        self.changed: dict[Changes, Profile] = {}


def gloss_of(word: Word) -> str:
    if "/" in word.form or "@" in word.form or word.form.startswith("www."):
        return word.form if len(word.form) > 7 else word.form.upper()  # capitals would break an address
    return "-".join((word.lemma or word.form).upper().split())


class Profiles:
    def __init__(
        self,
        signatures: Sequence[Signature],
        requirements: Sequence[Sequence[int]],
        classes: Mapping[str, set[str]],
    ) -> None:
        """`requirements` has, for each rule, the indexes of up to REQUIREMENTS signatures."""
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
        for rule, indexes in enumerate(reversed(requirements)):
            for slot in range(REQUIREMENTS):
                self._meets[indexes[slot % len(indexes)]] |= 1 << (slot * len(requirements) + rule)
        self._required = sum(1 << index for index, bits in enumerate(self._meets) if bits)
        self._tags = [value for key, value in self._bits if key == "tag"]
        self._endings = [(key, value) for key, value in self._bits if key in ("form", "lemma") and value[0] == "*"]
        self._classes: dict[str, list[Trait]] = defaultdict(list)
        for name, members in classes.items():
            for member in members:
                self._classes[member].append(("class", name))
        self._forget()

    def _forget(self) -> None:
        self._profiles: dict[tuple[frozenset[Trait], frozenset[Trait]], Profile] = {}
        self._tagged: dict[tuple[str, str, str, str, frozenset[Trait]], Profile] = {}
        self._lexical: dict[tuple[str, str], frozenset[Trait]] = {}
        self.words: dict[tuple[str, ...], tuple[str, Profile]] = {}
        self.blank = self.profile({"pos": "x", "rel": "dep"}, frozenset())  # of an inserted sign

    def learn(self, word: Word) -> tuple[str, Profile]:
        """The gloss and profile of a word, which `words` then holds."""
        if len(self._profiles) > MAX_CACHED:
            self._forget()
        if len(self.words) > MAX_CACHED:
            self.words, self._lexical = {}, {}
        gloss = gloss_of(word)
        lexical = self.lexical(gloss, word.form)
        key = (word.upos, word.xpos, word.feats, word.deprel, lexical)
        profile = self._tagged.get(key)
        if profile is None:
            features = {name: value for name, _, value in (pair.partition("=") for pair in word.feats.split("|"))}
            features |= {"pos": word.upos.lower(), "rel": word.deprel, "tag": word.xpos if self._tags else ""}
            profile = self._tagged[key] = self.profile(features, lexical)
        self.words[*word[:5], word.deprel] = gloss, profile
        return gloss, profile

    def lexical(self, lemma: str, form: str) -> frozenset[Trait]:
        """The traits that a word has by its spelling, of those that the table tests."""
        found = self._lexical.get((lemma, form))
        if found is None:
            spelling = {"form": form.lower(), "lemma": lemma.lower()}
            traits = [("word", lemma), ("word", form.upper()), *spelling.items(), *self._classes.get(lemma, ())]
            if lemma not in _TOLD_BY_ACCENT:
                traits.append(("word", lemma.translate(_PLAIN)))
            traits += [(key, ending) for key, ending in self._endings if spelling[key].endswith(ending[1:])]
            found = self._lexical[lemma, form] = frozenset(filter(self._bits.__contains__, traits))
        return found

    def change(self, profile: Profile, changes: Changes) -> Profile:
        """The profile with these features set, or cleared by an empty value.

        The key `word` makes it another word; `lemma` does too, but it stays written as it was.
        """
        features = {**profile.features, **dict(changes)}
        lexical = profile.lexical
        if (word := features.pop("word", None)) is not None:
            lexical = self.lexical(word, word)
        if (lemma := features.pop("lemma", None)) is not None:
            lexical = self.lexical(lemma, "") | {trait for trait in lexical if trait[0] == "form"}
        changed = profile.changed[changes] = self.profile(features, lexical)
        return changed

    def profile(self, features: Mapping[str, str], lexical: frozenset[Trait]) -> Profile:
        features = {key: value for key, value in features.items() if value}
        key = (frozenset(features.items()), lexical)
        profile = self._profiles.get(key)
        if profile is None:
            fits = self._fits([*lexical, *self._traits(features)])
            rules, left = 0, fits & self._required
            while left:
                index = left.bit_length() - 1
                rules |= self._meets[index]
                left ^= 1 << index
            profile = self._profiles[key] = Profile(features, lexical, fits, rules)
        return profile

    def _traits(self, features: Mapping[str, str]) -> Iterable[Trait]:
        for key, value in features.items():
            if key == "tag":
                yield from (("tag", pattern) for pattern in self._tags if _fits_tag(pattern, value))
            else:
                yield from ((key, value), (key, "*"))
                if ":" in value or "," in value:
                    yield from ((key, part) for part in value.partition(":")[0].split(","))

    def _fits(self, traits: Iterable[Trait]) -> int:
        bits = self._free
        for trait in traits:
            bits |= self._bits.get(trait, 0)
        fits = (1 << self._width) - 1
        for _ in range(self._planes):
            fits &= bits
            bits >>= self._width
        return fits & ~bits


def _fits_tag(pattern: str, tag: str) -> bool:
    return len(pattern) == len(tag) and all(p in ("0", t) for p, t in zip(pattern, tag, strict=True))
