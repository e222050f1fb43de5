"""Read a rule table and report all its faults at once."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import TypeVar

from rulse.errors import UserError
from rulse.files.tables import read_table
from rulse.rules.descriptions import COMPARISONS, ELEMENT, Description, Element, parse_element
from rulse.rules.faults import CellError, Fault, RuleTableError, unknown
from rulse.rules.inventory import FEATURES, RELATIONS
from rulse.rules.outputs import INSERTED, Item, parse_item

COLUMNS = ("name", "scope", "input", "output", "exclusive", "reason", "example", "gloss")
SCOPES = ("sentence", "phrase", "class", "setting")
MAX_ROWS = 2_000
MAX_PATTERN_LENGTH = 1_000
MAX_CLASS_LENGTH = 30_000

T = TypeVar("T")


@dataclass(frozen=True)
class Rule:
    name: str
    row: int
    in_phrases: bool
    elements: tuple[Element, ...]
    items: tuple[Item, ...]
    exclusive: str
    reason: str
    example: str
    gloss: str


@dataclass
class RuleTable:
    rules: list[Rule] = field(default_factory=list)
    classes: dict[str, set[str]] = field(default_factory=dict)
    settings: dict[str, str] = field(default_factory=dict)
    rows: list[dict[str, str]] = field(default_factory=list)  # as written, under COLUMNS


def limited_rows(path: Path, required: list[str], limit: int) -> Iterator[tuple[int, dict[str, str]]]:
    for count, (number, cells) in enumerate(read_table(path, required)):
        if count == limit:
            raise UserError(f"{path.name} has more than {limit:,} rows, which is the limit.")
        yield number, {column: cell.strip() for column, cell in cells.items()}


def read_rule_table(path: Path, settings: Mapping[str, tuple[str, ...]] | None = None) -> RuleTable:
    """`settings` has the names and values that rows of scope `setting` may use."""
    reader = _Reader(path.name, settings or {})
    for number, cells in limited_rows(path, ["input", "output"], MAX_ROWS):
        # The paper's file has its labels in an unnamed column.
        reader.add(number, {**dict.fromkeys(COLUMNS, ""), "name": cells.get("", ""), **cells})
    reader.check_names()
    if reader.faults:
        raise RuleTableError(sorted(set(reader.faults)))
    if not reader.table.rules:
        raise UserError(f"{path.name} holds no rule. `rulse rules export` writes a table to start from.")
    return reader.table


class _Reader:
    def __init__(self, file: str, settings: Mapping[str, tuple[str, ...]]) -> None:
        self.file, self.settings = file, settings
        self.table = RuleTable()
        self.faults: list[Fault] = []
        self.names: set[str] = set()

    @contextmanager
    def _cell(self, row: int, column: str) -> Iterator[None]:
        try:
            yield
        except CellError as error:
            self.faults.append(Fault(self.file, row, column, error.problem, error.remedy))

    def add(self, row: int, cells: dict[str, str]) -> None:
        self.table.rows.append({column: cells[column] for column in COLUMNS})
        scope = cells["scope"].lower() or "sentence"
        with self._cell(row, "scope"):
            if scope not in SCOPES:
                raise unknown("scope", scope, SCOPES)
        if scope == "class":
            self._add_class(row, cells["name"].removeprefix("@"), cells["input"])
        elif scope == "setting":
            self._add_setting(row, cells["name"], cells["output"])
        elif cells["input"] or cells["output"]:  # any other row is a heading or a comment
            self._add_rule(row, scope != "sentence", cells)

    def _add_class(self, row: int, name: str, words: str) -> None:
        with self._cell(row, "name"):
            if len(name.split()) != 1:
                raise CellError("a class needs a name of one word", "Write one, like weekday")
        with self._cell(row, "input"):
            if not 0 < len(words) <= MAX_CLASS_LENGTH:
                raise CellError("the class is empty or too long", f"List lemmas, up to {MAX_CLASS_LENGTH:,} characters")
            members = self.table.classes.setdefault(name, set())
            for word in words.replace(",", " ").split():
                if word.startswith("@") and word[1:] not in self.table.classes:
                    raise unknown("earlier class", word[1:], self.table.classes)
                members |= self.table.classes[word[1:]] if word.startswith("@") else {word.upper()}

    def _add_setting(self, row: int, name: str, value: str) -> None:
        with self._cell(row, "output" if name in self.settings else "name"):
            if name not in self.settings:
                raise unknown("setting", name, self.settings)
            if value not in self.settings[name]:
                raise unknown(name, value, self.settings[name])
            self.table.settings[name] = value

    def _parse(self, row: int, column: str, text: str, parse: Callable[[str], T]) -> list[T]:
        parsed = []
        with self._cell(row, column):
            if len(text) > MAX_PATTERN_LENGTH:
                raise CellError(f"the cell is over {MAX_PATTERN_LENGTH:,} characters", "Put long lists in a class")
            for part in text.split():
                with self._cell(row, column):
                    parsed.append(parse(part))
        return parsed

    def _add_rule(self, row: int, in_phrases: bool, cells: dict[str, str]) -> None:
        faults = len(self.faults)
        elements = self._parse(row, "input", cells["input"], parse_element)
        if len(self.faults) == faults:
            with self._cell(row, "input"):
                _check_pattern(elements, in_phrases)
        # An output is judged by the input's ids and wording alone, so a broken input hides none of its faults.
        written = {int(found[1]): found[2] for found in map(ELEMENT.fullmatch, cells["input"].split()) if found}
        items = self._parse(row, "output", cells["output"], partial(parse_item, elements=written))
        with self._cell(row, "output"):
            _check_items(items, in_phrases)
        with self._cell(row, "example"):
            if cells["gloss"] and not cells["example"]:
                raise CellError("there is a gloss but no example", "Write the Spanish sentence that it glosses")
        name = cells["name"]
        if not name or name in self.names:
            name = f"{name} (row {row})" if name else f"row {row}"
        self.names.add(name)
        # A spreadsheet may save group 3 as 3.0.
        group = cells["exclusive"].removesuffix(".0").removesuffix(",0")
        notes = cells["reason"], cells["example"], cells["gloss"]
        self.table.rules.append(Rule(name, row, in_phrases, tuple(elements), tuple(items), group, *notes))

    def check_names(self) -> None:
        """A misspelt class, relation or feature would never match, silently."""
        known = {key: set(values) for key, values in FEATURES.items()}
        known |= {"class": set(self.table.classes), "rel": set(RELATIONS)}
        for setting in (setting for rule in self.table.rules for item in rule.items for setting in item.settings):
            if setting.key == "rel" or setting.key[0].isupper():
                known.setdefault(setting.key, set()).add(setting.value)
        for rule in self.table.rules:
            for test in (test for element in rule.elements for test in element.description.walk()):
                if test.values:
                    with self._cell(rule.row, "input"):
                        _check_test(test, known)


def _check_test(test: Description, known: Mapping[str, set[str]]) -> None:
    if test.key in ("word", "form", "lemma", "pos", "tag"):
        return
    for key in test.values if test.kind in COMPARISONS else [test.key]:
        if key not in known:
            raise unknown("feature", key, known.keys() - {"class", "rel"})
    for value in () if test.kind in COMPARISONS else test.values:
        if value != "*" and known[test.key].isdisjoint({value, value.partition(":")[0]}):
            kind = {"class": "class", "rel": "relation"}.get(test.key, f"value of {test.key}")
            raise unknown(kind, value, known[test.key] - {""})


def _check_pattern(elements: list[Element], in_phrases: bool) -> None:
    if all(element.star for element in elements):
        raise CellError("the input describes no word", "Add an element such as 1_noun")
    if len({element.id for element in elements}) < len(elements):
        raise CellError("two elements have the same id", "Number them 1, 2, 3…")
    if any(a.text == "*" and b.star for a, b in pairwise(elements)):
        raise CellError("two * stand side by side", "Keep one")
    roles = [element.role for element in elements if element.role]
    if roles and not in_phrases:
        raise CellError(f"'{roles[0]}' needs a phrase", "Set the scope to phrase, or test rel=")
    if roles.count("head") > 1:
        raise CellError("a phrase has one head", "Keep 'head' on one element")


def _check_items(items: list[Item], in_phrases: bool) -> None:
    ids = [number for item in items for number in item.ids if number != INSERTED]
    if len(set(ids)) < len(ids):
        raise CellError("an element is written twice", "Write each once, and insert a copy as 0_SIGN")
    if not in_phrases and any(setting.key == "place" for item in items for setting in item.settings):
        raise CellError("'place' needs a phrase", "Set the scope to phrase")
