"""Parse the `output` cell of a rule."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from rulse.rules.faults import CellError, unknown
from rulse.rules.inventory import CATEGORIES

INSERTED, PARENT = 0, -1
OWN_GLOSS, NO_SIGN = "~", "-"

PLACES = {"first", "before", "after", "last"}
FLAGS = {"rise", "up", "open", "spell", "written", "masculine"}
REFERENCES = {"from", "into", "source", "goal"}
NAMED = {"rel", "pos", "place", "mark", "doubt", "ending"}

_ITEM = re.compile(r"(parent|[0-9]{1,4}(?:\+[0-9]{1,4})*)(?:_([^\[\]]+))?(?:\[([^\[\]]+)\])?")


class Setting(NamedTuple):
    key: str
    value: str
    reference: int | None = None  # the element that it reads or points at


class Item(NamedTuple):
    ids: tuple[int, ...]  # several are joined in one sign
    gloss: str  # "" keeps the gloss
    settings: tuple[Setting, ...]


def parse_item(text: str, elements: Mapping[int, str]) -> Item:
    """`elements` has the description of each input element, by id."""
    found = _ITEM.fullmatch(text)
    if not found:
        raise CellError(f"'{text}' is not an output element", "Write it like 1, 1_SIGN, 0_SIGN or 1[Key=Value]")
    ids = (INSERTED,) if found[1] == "0" else tuple(_reference(name, elements) for name in found[1].split("+"))
    gloss = _template(found[2] or "", elements.get(ids[0]) if len(ids) == 1 else None)
    if ids == (INSERTED,) and (gloss in ("", NO_SIGN) or OWN_GLOSS in gloss):
        raise CellError(f"'{text}' inserts no sign", "Name the sign, like 0_PASADO")
    if gloss != gloss.upper() or gloss.count(OWN_GLOSS) > 1:
        raise CellError(
            f"'{text}' neither repeats its input description nor names a sign",
            f"Write {found[1]} alone to keep the word, or a sign in capitals; one ~ stands for the word's own gloss",
        )
    settings = tuple(_setting(part, elements) for part in found[3].split(",")) if found[3] else ()
    return Item(ids, gloss, settings)


def _template(gloss: str, description: str | None) -> str:
    """The paper writes the input description where we write ~."""
    if description is None:
        return gloss
    if gloss == description:
        return ""
    return re.sub(rf"(?<![^-]){re.escape(description)}(?![^-])", OWN_GLOSS, gloss, count=1)


def _reference(name: str, elements: Mapping[int, str]) -> int:
    if name == "parent":
        return PARENT
    if name not in map(str, elements):
        raise CellError(f"the input has no element {name}", f"Use one of: {', '.join([*map(str, elements), 'parent'])}")
    return int(name)


def _setting(text: str, elements: Mapping[int, str]) -> Setting:
    key, equals, value = text.partition("=")
    if key in FLAGS and not equals:
        return Setting(key, "")
    if key in REFERENCES:
        return Setting(key, "", _reference(value, elements))
    if key[:1].isupper() and equals:
        return Setting(key, "", _reference(value[1:], elements)) if value.startswith("$") else Setting(key, value)
    if key not in NAMED or not value:
        raise unknown("setting", text, [*FLAGS, *(f"{name}=…" for name in NAMED | REFERENCES), "Feature=Value"])
    if key == "ending" and not re.fullmatch(r"[^>a-z]+>[^>a-z]{0,10}", value):
        raise CellError(f"'{text}' does not name two endings", "Write it like ending=ADO>AR")
    valid = {"place": PLACES, "pos": CATEGORIES}.get(key)
    if valid is not None and value not in valid:
        raise unknown(key, value, valid)
    return Setting(key, value)
