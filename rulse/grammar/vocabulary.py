"""The signs that a user's avatar or dictionary has."""

from pathlib import Path

from rulse.errors import UserError
from rulse.files.text import read_lines
from rulse.grammar.notation import NAME_SUFFIX, PLURAL_SUFFIX, PUNCTUATION


def base_sign(gloss: str) -> str:
    return gloss.removesuffix(PLURAL_SUFFIX).removesuffix(NAME_SUFFIX)


def read_vocabulary(path: Path) -> frozenset[str]:
    signs = {base_sign("-".join(line.upper().split())) for line in read_lines(path)} - {""}
    if not signs:
        raise UserError(f"{path.name} lists no sign. Write one gloss on each line.")
    return frozenset(signs | PUNCTUATION)
