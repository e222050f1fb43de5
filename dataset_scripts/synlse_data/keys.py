"""Sentence normalisation, and the splits that follow from it.

Any change here or in names.txt moves sentences between splits, which spoils every model trained on an earlier build.
"""

import re
import unicodedata
from functools import lru_cache
from hashlib import blake2b
from pathlib import Path

HELD_OUT_PERCENT = 1  # for validation, and again for test

_ACCENTS = re.compile("[\u0300-\u036f]+")
_WORD = re.compile(r"[^\W_]+")
_ENDING = re.compile(r"(?<=\w\w)(?:[aei]mos|[ae]is|[aeo][sn]?|oy)$")
_CONTRACTIONS = {"al": "ael", "del": "deel"}  # the paper's corpus writes "a el" and "de el"

_PRONOUNS = """yo tu vos usted el ella ello nosotros nosotras vosotros vosotras ustedes ellos ellas
    me te se nos os le les lo los la las mi mis ti tus su sus
    nuestro nuestra nuestros nuestras vuestro vuestra vuestros vuestras"""
_NAMES = Path(__file__).with_name("names.txt").read_text(encoding="utf-8")
_SWAPPABLE = frozenset(_PRONOUNS.split() + _NAMES.split())
# Forms that change with the person and that no ending accounts for, each line under its first word.
_IRREGULAR = """a al
    de del
    con conmigo contigo
    soy eres es somos sois son sos
    fui fuiste fue fuimos fuisteis fueron
    he has ha hemos habeis han
    voy vas va vamos vais van
    tengo tienes tiene tenemos teneis tienen
    puedo puedes puede podemos podeis pueden
    quiero quieres quiere queremos quereis quieren
    hago haces hace hacemos haceis hacen"""
_FIRST_FORM = {form: line.split()[0] for line in _IRREGULAR.splitlines() for form in line.split()}


def sentence_key(text: str) -> str:
    """Equal for sentences that differ only in case, accents, punctuation or spacing."""
    return "".join(map(_plain, text.split()))


def family_key(text: str) -> str:
    """Equal also for sentences that differ in a common name, a pronoun, or the endings that agree with them."""
    return "".join(map(_stems, text.split()))


def split_of(family: str) -> str:
    """The split of every sentence with this `family_key`, whatever else the dataset holds."""
    bucket = fingerprint(family) % 100
    if bucket >= 2 * HELD_OUT_PERCENT:
        return "train"
    return "test" if bucket < HELD_OUT_PERCENT else "validation"


def fingerprint(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest())


def _words(chunk: str) -> list[str]:
    return _WORD.findall(_ACCENTS.sub("", unicodedata.normalize("NFKD", chunk).casefold()))


@lru_cache(maxsize=1 << 17)
def _plain(chunk: str) -> str:
    return "".join(_CONTRACTIONS.get(word, word) for word in _words(chunk))


@lru_cache(maxsize=1 << 17)
def _stems(chunk: str) -> str:
    return "".join(_FIRST_FORM.get(word) or _ENDING.sub("", word) for word in _words(chunk) if word not in _SWAPPABLE)
