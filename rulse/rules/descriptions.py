"""Parse the `input` cell of a rule."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from rulse.rules.faults import CellError, unknown
from rulse.rules.inventory import CATEGORIES, EAGLES_TAG, TAG_LENGTHS

MAX_NESTING = 8
MAX_SEARCHES = 2  # each search inside another multiplies the work by the sentence's length

NEIGHBOURS = {"under", "prev", "next"}
SEARCHES = {"has", "holds", "within", "follows", "precedes"}
COMPARISONS = {"same", "repeats"}
POSITIONS = {"any", "head", "dep", "first", "last", "early"}
KEYS = {"rel", "dep", "form", "lemma"}

_TOKEN = re.compile(r"'[^']+'|[&|!()]|[^&|!()']+")
ELEMENT = re.compile(r"([0-9]{1,4})_(.+)")


class Description(NamedTuple):
    """A test of one word. `trait` tests that it has one of `values` for `key`; the other kinds use `parts`."""

    kind: str
    parts: tuple["Description", ...] = ()
    key: str = ""
    values: tuple[str, ...] = ()

    def walk(self) -> Iterator["Description"]:
        yield self
        for part in self.parts:
            yield from part.walk()


ANY = Description("and")


class Element(NamedTuple):
    id: int
    text: str
    description: Description
    role: Literal["head", "dep", ""]
    star: bool


def parse_element(text: str) -> Element:
    found = ELEMENT.fullmatch(text)
    if not found:
        raise CellError(f"'{text}' is not <id>_<description>", "Write it like 1_noun, with no spaces inside")
    number, body = int(found[1]), found[2]
    if number == 0:
        raise CellError(f"'{text}' has id 0, which inserts a sign", "Number the input's elements from 1")
    star = body.startswith("*")
    description = ANY if body == "*" else _Parser(body.removeprefix("*")).parse()
    terms = description.parts if description.kind == "and" else (description,)
    roles = {term.kind for term in terms} & {"head", "dep"}
    description = Description("and", tuple(term for term in terms if term.kind not in roles))
    if len(roles) > 1 or (roles and star) or any(part.kind in ("head", "dep") for part in description.walk()):
        raise CellError(
            f"'head' or 'dep' is misplaced in '{text}'",
            "Join one of them to the whole description with &, and use rel= inside brackets or after ! and |",
        )
    if _searches(description, under_has=False) > MAX_SEARCHES:
        raise CellError(f"'{text}' nests too many searches", "Set a feature in an earlier rule and test that")
    return Element(number, body, description, "head" if "head" in roles else "dep" if roles else "", star)


def _searches(description: Description, under_has: bool) -> int:
    kind = description.kind
    # has(has(…)) visits each word once.
    own = kind in SEARCHES and not (kind == "has" and under_has)
    below = kind == "has" or (under_has and kind in ("and", "or", "not"))
    return own + max((_searches(part, below) for part in description.parts), default=0)


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens: list[str] = _TOKEN.findall(text)[::-1]
        if sum(map(len, self.tokens)) != len(text):
            raise CellError(f"a quote is not closed in '{text}'", "Write a punctuation mark like '?'")

    def parse(self) -> Description:
        description = self._series("or", 0)
        if self.tokens:
            raise CellError(f"unexpected '{self.tokens[-1]}' in '{self.text}'", "Join tests with & or |")
        return description

    def _take(self, token: str) -> bool:
        found = self.tokens[-1:] == [token]
        if found:
            self.tokens.pop()
        return found

    def _series(self, kind: str, depth: int) -> Description:
        parts: list[Description] = []
        while not parts or self._take("|" if kind == "or" else "&"):
            part = self._series("and", depth) if kind == "or" else self._term(depth)
            parts += part.parts if part.kind == kind and part.parts else [part]
        return parts[0] if len(parts) == 1 else Description(kind, tuple(parts))

    def _term(self, depth: int) -> Description:
        if depth > MAX_NESTING:
            raise CellError(f"'{self.text[:40]}…' is nested too deeply", f"Nest at most {MAX_NESTING} levels")
        if self._take("!"):
            return Description("not", (self._term(depth + 1),))
        if self._take("("):
            return self._closed(self._series("or", depth + 1))
        name = self._name()
        if not self._take("("):
            return _simple(name)
        if name in COMPARISONS:
            return self._closed(Description(name, values=tuple(self._name().split(","))))
        if name in NEIGHBOURS | SEARCHES:
            return self._closed(Description(name, (self._series("or", depth + 1),)))
        raise unknown("test", name, NEIGHBOURS | SEARCHES | COMPARISONS)

    def _name(self) -> str:
        if not self.tokens or self.tokens[-1] in "&|()!":
            raise CellError(f"a test is missing in '{self.text}'", "Put a test on each side of & and |, and after !")
        return self.tokens.pop()

    def _closed(self, description: Description) -> Description:
        if not self._take(")"):
            raise CellError(f"a bracket is not closed in '{self.text}'", "Add ), and leave no spaces inside")
        return description


def _trait(key: str, *values: str) -> Description:
    return Description("trait", key=key, values=values)


def _simple(name: str) -> Description:
    if name.startswith("'"):
        return _trait("word", name[1:-1].upper())
    if name.startswith("@"):
        return _trait("class", name[1:])
    if "=" in name:
        return _keyed(name)
    if name in POSITIONS:
        return ANY if name == "any" else Description(name)
    if name in CATEGORIES:
        return _trait("pos", name)
    if name == name.upper() and "*" not in name:
        return _trait("word", name)
    if EAGLES_TAG.fullmatch(name) and name.islower() and ("0" in name or len(name) <= 3):
        return _trait("tag", name)
    if name[0] in TAG_LENGTHS and "0" in name:
        raise CellError(f"the tag '{name}' can match nothing", f"Give it {TAG_LENGTHS[name[0]]} lower-case characters")
    error = unknown("category", name, CATEGORIES)
    raise CellError(error.problem, f"{error.remedy}; or write a word in capitals, or an EAGLES tag")


def _keyed(text: str) -> Description:
    key, _, listed = text.partition("=")
    values = listed.split(",")
    if not all(values):
        raise CellError(f"'{text}' lacks a value", f"Write {key}=value, or {key}=* for any value")
    if key == "dep":
        return Description("and", (Description("dep"), _trait("rel", *values)))
    if key in KEYS:
        return _trait(key, *(value.lower() for value in values))
    if not key[:1].isupper():
        raise unknown("key", key, [*KEYS, "a feature such as Number"])
    return _trait(key, *values)
