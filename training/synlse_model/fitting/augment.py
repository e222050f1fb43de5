"""New pairs from old ones, each epoch: other names, numbers and rare words, so that the model learns to copy them."""

import random
import re
from collections import Counter
from collections.abc import Sequence

from synlse_model.directions import Direction, Pair
from synlse_model.fitting.variation import vary_gloss, vary_text
from synlse_model.recipe import Augment

NAME = re.compile(r"(?<!\S)([^\W\d_]{2,})-NP(?!\S)")
NUMBER = re.compile(r"(?<!\S)\d+(?:[.,:]\d+)*(?!\S)")
SMALL_NUMBERS = dict(
    zip(map(str, range(2, 11)), "DOS TRES CUATRO CINCO SEIS SIETE OCHO NUEVE DIEZ".split(), strict=True)
)
NUMBER_WORD = re.compile(
    rf"(?<!\S)(?:{'|'.join(SMALL_NUMBERS.values())}|ONCE|DOCE|TRECE|CATORCE|QUINCE|VEINTE|TREINTA"
    r"|CUARENTA|CINCUENTA|SESENTA|SETENTA|OCHENTA|NOVENTA|CIEN)(?!\S)"
)
LONG_SIGN = re.compile(r"(?<!\S)([^\W\d_]{6,})(?=-PL|\s|$)")
WORD = re.compile(r"\w+(?:[.,:'’-]\w+)*")
ONSET = re.compile(r"[^aeiouáéíóúü]*[aeiouáéíóúü]+")
NUMBER_SHAPES = "0 0 00 00 00 000 000 000 0000 0000 00000 00000 000000 000000 000000000 0,00 00,00 0.000".split()
RARE_SHARE = 1e-4


def replace_word(line: str, old: str, new: str) -> str:
    return WORD.sub(lambda word: new if word[0] == old else word[0], line)


def names_in(pair: Pair) -> list[str]:
    """The one-word names that both sides hold, as the text spells them."""
    signs = NAME.findall(pair.gloss)
    return [word for word in dict.fromkeys(WORD.findall(pair.text)) if word.upper() in signs] if signs else []


def numbers_in(pair: Pair) -> list[str]:
    """The numbers that both sides hold, as the text spells them. `1` is left out, since its noun is singular."""
    signs = set(NUMBER.findall(pair.gloss) + NUMBER_WORD.findall(pair.gloss)) - {"1"}
    if not signs:
        return []
    words = WORD.findall(pair.text)
    # A word of a longer number (treinta y dos, dos mil) cannot be swapped alone.
    if {"y", "mil", "ciento"} & set(words):
        signs = {sign for sign in signs if not sign.isalpha()}
    upper = [word.upper() for word in words]
    return [word for word in words if word.upper() in signs and upper.count(word.upper()) == 1]


def with_name(pair: Pair, old: str, new: str) -> Pair:
    gloss = replace_word(pair.gloss, f"{old.upper()}-NP", f"{new.upper().replace(' ', '-')}-NP")
    return Pair(replace_word(pair.text, old, new.lower() if old.islower() else new), gloss, pair.source)


def with_number(pair: Pair, old: str, new: str, sign: str | None = None) -> Pair:
    return Pair(replace_word(pair.text, old, new), replace_word(pair.gloss, old.upper(), sign or new), pair.source)


def _new_number(old: str, rng: random.Random) -> str:
    shape = old if not old.isalpha() and (rng.random() < 0.5 or not old.isdigit()) else rng.choice(NUMBER_SHAPES)
    return rng.choice("123456789") + re.sub(r"\d", lambda _: rng.choice("0123456789"), shape[1:])


class Augmenter:
    def __init__(self, pairs: Sequence[Pair], settings: Augment, direction: Direction) -> None:
        self._settings = settings
        self._direction = direction
        names = Counter(name.capitalize() for pair in pairs for name in NAME.findall(pair.gloss))
        self._names: list[str] = sorted(names)
        self._overused = {name for name, times in names.items() if times > len(pairs) / 200}
        signs = Counter(sign for pair in pairs for sign in LONG_SIGN.findall(pair.gloss))
        self._rare = {sign for sign, times in signs.items() if times <= max(3, RARE_SHARE * len(pairs))}
        self._words: list[str] = [word.lower() for word in (*self._names, *sorted(self._rare))]

    def __call__(self, pair: Pair, rng: random.Random) -> Pair:
        settings = self._settings
        if settings.names:
            pair = self._swap_names(pair, rng)
        if settings.numbers:
            pair = self._swap_numbers(pair, rng)
        if rng.random() < settings.rare_words:
            pair = self._swap_stem(pair, rng)
        if self._direction == "gloss2text" and rng.random() < settings.glosses:
            pair = pair._replace(gloss=vary_gloss(pair.gloss, rng))
        if self._direction == "text2gloss" and rng.random() < settings.typing:
            pair = pair._replace(text=vary_text(pair.text, names_in(pair), rng))
        return pair

    def _swap_names(self, pair: Pair, rng: random.Random) -> Pair:
        for name in names_in(pair):
            keep = 1 - self._settings.names
            if rng.random() >= (keep**3 if name in self._overused else keep):
                new = " ".join(self._new_name(rng) for _ in range(2 if rng.random() < 0.06 else 1))
                if not any(f"{part}-NP" in pair.gloss for part in new.upper().split()):
                    pair = with_name(pair, name, new)
        return pair

    def _new_name(self, rng: random.Random) -> str:
        """A name of the corpus, or one that no corpus has, spliced from two words."""
        name = rng.choice(self._names)
        if rng.random() < 0.35:
            return name
        head, tail = rng.choice(self._words), name.lower()
        if rng.random() < 0.5:
            head, tail = tail, head
        return (head[: rng.randint(2, 5)] + tail[-rng.randint(2, 5) :]).capitalize()

    def _swap_numbers(self, pair: Pair, rng: random.Random) -> Pair:
        for number in numbers_in(pair):
            if rng.random() >= self._settings.numbers * (0.5 if number.isalpha() else 1):
                continue
            new = sign = _new_number(number, rng)
            # The lse grammar writes small numbers as words. People who gloss write either.
            if new in SMALL_NUMBERS and (self._direction == "text2gloss" or rng.random() < 0.2):
                sign = SMALL_NUMBERS[new]
            if new not in ("0", "1") and not {new, sign} & set(pair.gloss.split()):
                pair = with_number(pair, number, new, sign)
        return pair

    def _swap_stem(self, pair: Pair, rng: random.Random) -> Pair:
        """Change how a rare word begins, on both sides. Its endings stay, and with them its grammar."""
        rare = [sign for sign in LONG_SIGN.findall(pair.gloss) if sign in self._rare]
        if not rare:
            return pair
        sign = rng.choice(rare)
        stem = sign[:-3].lower()
        words = [word for word in WORD.findall(pair.text) if word.startswith(stem)]
        old, new = ONSET.match(stem), re.match(f"(?:{ONSET.pattern}){{1,2}}", rng.choice(self._words))
        if len(words) != 1 or not old or not new:
            return pair
        changed = (new[0] + sign[old.end() :]).upper()
        gloss = LONG_SIGN.sub(lambda found: changed if found[0] == sign else found[0], pair.gloss)
        return Pair(replace_word(pair.text, words[0], new[0] + words[0][old.end() :]), gloss, pair.source)
