"""Inputs as people write them: glosses with fewer marks, fewer pronouns and other orders; text typed in haste."""

import random
import re
from collections.abc import Sequence

PRONOUNS = {"YO", "TÚ", "ÉL", "ELLA", "NOSOTROS", "VOSOTROS", "ELLOS", "ELLAS", "USTED"}
BOUNDARIES = {",", ".", "?", "!"}
TENSES = {"PASADO", "FUTURO"}
INFINITIVE = re.compile(r"[^\W\d]*(AR|ER|IR|ÍR)")
# Moving one of these, or a sign next to it, would change what it applies to.
BOUND = re.compile(r"(.*-)?(NO|NI|NUNCA|SIN|CON|O|SI|PERO|PORQUE|PARA|MÁS|MENOS|ANTES|DESPUÉS)(-.*)?")


def vary_text(text: str, names: Sequence[str], rng: random.Random) -> str:
    if rng.random() < 0.7:
        text = text.removesuffix(".") or text
    if rng.random() < 0.6 and text[-1] in "?!":
        text = text.replace("¿", "").replace("¡", "") or text
    if rng.random() < 0.6:
        text = re.sub(r"\w+", lambda word: word[0] if word[0] in names else word[0].lower(), text, count=1)
    return text


def vary_gloss(gloss: str, rng: random.Random) -> str:
    signs = gloss.split()
    if rng.random() < 0.5:
        signs = _reordered(signs, rng)
    if rng.random() < 0.35:
        signs = _without_subject(signs)
    if rng.random() < 0.6:
        signs = [sign.removesuffix("-PL").removesuffix("-NP") for sign in signs]
    if rng.random() < 0.6:
        signs = [sign for sign in signs if sign not in (",", "?", "!")]
    if rng.random() < 0.5:
        signs = [part for sign in signs for part in re.split(r"-(?!NP$|PL$)", sign)]
    return " ".join(filter(None, signs)) or gloss


def _is_person(sign: str) -> bool:
    return sign in PRONOUNS or sign.endswith("-NP")


def _without_subject(signs: list[str]) -> list[str]:
    """Drop the pronoun before the first verb, unless another person there could then be taken for the subject."""
    verb = next((index for index, sign in enumerate(signs) if INFINITIVE.match(sign)), len(signs))
    people = [index for index in range(verb) if _is_person(signs[index])]
    if len(people) == 1 and signs[people[0]] in PRONOUNS:
        return signs[: people[0]] + signs[people[0] + 1 :]
    return signs


def _reordered(signs: list[str], rng: random.Random) -> list[str]:
    """Move one sign a little, never past a person or out of its clause, so that who did what stays."""
    # Without a person, a noun may be the subject: then nouns keep their order.
    any_sign = any(map(_is_person, signs[:2]))

    def is_free(index: int) -> bool:
        near = signs[max(0, index - 1) : index + 2]
        return not (_is_person(signs[index]) or signs[index] in BOUNDARIES or any(map(BOUND.fullmatch, near)))

    free = set(filter(is_free, range(len(signs))))
    moves = [
        (old, new)
        for old in sorted(free)
        if any_sign or INFINITIVE.fullmatch(signs[old]) or signs[old] in TENSES
        for new in range(old - 3, old + 4)
        if new != old and free.issuperset(range(min(old, new), max(old, new) + 1))
    ]
    if not moves:
        return signs
    old, new = rng.choice(moves)
    rest = signs[:old] + signs[old + 1 :]
    return [*rest[:new], signs[old], *rest[new:]]
