"""Bring published glosses into the notation of the splits that they are scored with."""

import re
from itertools import groupby

_SPELLED = re.compile(r"\b\w(?:[+-]\w)+\b")
_PLURAL_MARK = re.compile(r"(\w+)\s?\(E?S\)")
_INFINITIVE = re.compile(r"\w*(?:AR|ER|[IÍ]R)")
_NOUNS_LIKE_INFINITIVES = frozenset(["ALQUILER", "FAMILIAR", "HOGAR", "LUGAR", "LUNAR", "MUJER", "TALLER"])
_NOT_PLURAL_WORDS = """ALGUNAS ALGUNOS AMBAS AMBOS ANTES APENAS CUMPLEAÑOS CUÁLES CUÁNTAS CUÁNTOS DIABETES ELLAS ELLOS
    ENTONCES ESAS ESOS ESTAS ESTOS GAFAS GRACIAS HERPES CARIES JUEVES LEJOS LUNES MARTES MENOS MIENTRAS MIÉRCOLES
    MUCHAS MUCHOS NOSOTRAS NOSOTROS NUESTRAS NUESTROS OTRAS OTROS PARAGUAS POCAS POCOS QUIÉNES TODAS TODOS TRES UNAS
    UNOS USTEDES VARIAS VARIOS VIERNES VOSOTRAS VOSOTROS BUENAS BUENOS DIOS ERES"""
_NOT_PLURAL = frozenset(_NOT_PLURAL_WORDS.split())
_SINGULARS = [
    (re.compile(ending), singular)
    for ending, singular in [
        (r"(?<=\w)ONES$", "ÓN"),
        (r"(?<=[AEIÍOU])CES$", "Z"),
        (r"(?:(?<=[AEIOU][LRDY])|(?<=^MES)|(?<=ÍS))ES$", ""),
        (r"(?<=\w\w[AEO])S$", ""),
    ]
]

_PHOENIX_MARKERS = re.compile(r"__\S+__|\b(?:loc|cl)-|-PLUSPLUS\b")
_PHOENIX_LETTERS = re.compile(r"(?<!\S)(?:[A-Z]|SCH|NN)(?: (?:[A-Z]|SCH|NN))+(?!\S)")


def uvigo_to_rulse(gloss: str) -> str:
    """Rewrite an LSE_UVIGO gloss line as section 4.3 of the paper describes.

    Spelled words become WORD-NP, plural nouns NOUN-PL, and punctuation between words a space.
    """
    # Underscores protect the new suffixes while the hyphens go.
    line = _SPELLED.sub(lambda spelled: re.sub("[+-]", "", spelled[0]) + "_NP", gloss.upper())
    line = _PLURAL_MARK.sub(lambda marked: marked[1] if _is_verb(marked[1]) else marked[1] + "_PL", line)
    return " ".join(_mark_plural(word).replace("_", "-") for word in re.findall(r"\w+", line))


def clean_phoenix(gloss: str) -> str:
    """Write a PHOENIX-2014T train gloss as dev and test do: no markers, letters joined by +, repeats merged."""
    line = " ".join(_PHOENIX_MARKERS.sub("", gloss).split()).replace("WIE AUSSEHEN", "WIE-AUSSEHEN")
    line = _PHOENIX_LETTERS.sub(lambda letters: letters[0].replace(" ", "+"), line)
    return " ".join(sign for sign, _ in groupby(line.split()))


def _is_verb(word: str) -> bool:
    return bool(_INFINITIVE.fullmatch(word)) and word not in _NOUNS_LIKE_INFINITIVES


def _mark_plural(word: str) -> str:
    # By endings and not by an analyzer, so that a reference never changes with a model.
    if word not in _NOT_PLURAL:
        for ending, singular in _SINGULARS:
            if ending.search(word):
                return ending.sub(singular, word) + "_PL"
    return word
