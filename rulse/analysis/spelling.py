"""Spanish spelling with and without its written accents."""

import re

_UNACCENTED = str.maketrans("áéíóúüàèìòùÁÉÍÓÚÜÀÈÌÒÙ", "aeiouuaeiouAEIOUUAEIOU")
_FOLDED = _UNACCENTED | {ord("ñ"): ord("n")}

CONTRACTIONS = {"al": ("a", "el"), "del": ("de", "el")}
_ENCLITICS = re.compile(r"(se)?(te|os)?(me|nos)?(l[aeo]s?)?")


def unaccent(text: str) -> str:
    return text if text.isascii() else text.translate(_UNACCENTED)


def fold(word: str) -> str:
    """The word as a hurried typist leaves it: no capitals, accents or ñ."""
    word = word.lower()
    return word if word.isascii() else word.translate(_FOLDED)


def enclitic_splits(word: str) -> list[tuple[str, tuple[str, ...]]]:
    """Each way to read the end of a lower-case word as clitics, with the possible verb forms before them."""
    splits: list[tuple[str, tuple[str, ...]]] = []
    if not word.endswith(("e", "os", "la", "lo", "las", "les")):
        return splits
    for cut in range(len(word) - 2, max(1, len(word) - 9), -1):
        if match := _ENCLITICS.fullmatch(word, cut):
            host, clitics = word[:cut], tuple(filter(None, match.groups()))
            if clitics[0] in ("nos", "se") and host.endswith("mo"):  # vámonos, digámoselo
                host += "s"
            elif clitics[0] == "os" and host[-1] in "aeií":  # sentaos
                host += "d"
            splits.append((host, clitics))
    return splits
