"""Names in the LSE manual alphabet, drawn in SignWriting."""

import base64
import io
import unicodedata
from functools import cache
from typing import NamedTuple

from signwriting.fingerspelling.fingerspelling import get_chars, variant_signs
from signwriting.visualizer.visualize import signwriting_to_image

from rulse.grammar.vocabulary import base_sign

LANGUAGE = "ssp"


class Letter(NamedTuple):
    character: str
    image: str | None  # a data URL; None where the alphabet has no such letter


def fingerspell(gloss: str) -> list[list[Letter]]:
    """The letters of each word of a sign."""
    return [[_letter(character) for character in word] for word in base_sign(gloss).split("-") if word]


def _letter(character: str) -> Letter:
    drawings, lower = alphabet(), character.lower()
    return Letter(character, drawings.get(lower) or drawings.get(unicodedata.normalize("NFD", lower)[0]))


@cache
def alphabet() -> dict[str, str]:
    drawings = {}
    for character, variants in get_chars(LANGUAGE).items():
        png = io.BytesIO()
        signwriting_to_image(variant_signs(variants)[0], trust_box=False).save(png, "PNG")
        drawings[character] = f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
    return drawings
