"""Compile a description: its signature becomes a bit, and its tests of other words become a function."""

from collections.abc import Callable, Iterable
from functools import reduce
from operator import or_
from typing import NamedTuple

from rulse.rules.descriptions import COMPARISONS, NEIGHBOURS, SEARCHES, Description
from rulse.rules.draft import Draft, Node
from rulse.rules.traits import SPELLING_KEYS, Signature, Trait

Check = Callable[[Node, Draft], object]

# How common a trait is, roughly. A rule waits for its rarest signatures.
_COMMONNESS = {"word": 1, "form": 1, "lemma": 1, "class": 3, "tag": 6, "rel": 8, "pos": 12}
_COMMON_FEATURES = {"Number", "Gender", "Person", "VerbForm", "Mood", "Tense"}


MAX_ALTERNATIVES = 12

Requirement = tuple[float, frozenset[int]]  # signatures of which some word must fit one, and how common that is


class Condition(NamedTuple):
    bit: int  # a bit for each signature that may fit
    check: Check | None
    required: tuple[Requirement, ...]  # that of the word itself comes first

    def as_check(self) -> Check:
        bit, check, _ = self
        if check is None:
            return lambda node, _: node.fits & bit
        return lambda node, draft: node.fits & bit and check(node, draft)


class Conditions:
    def __init__(self) -> None:
        self.signatures: dict[Signature, int] = {}
        self.compared: set[str] = set()
        self._compiled: dict[Description, Condition] = {}

    def compile(self, description: Description) -> Condition:
        condition = self._compiled.get(description)
        if condition is None:
            condition = _one_of([self._conjunction(terms) for terms in _alternatives(description)])
            self._compiled[description] = condition
        return condition

    def _conjunction(self, terms: list[Description]) -> Condition:
        needs: list[frozenset[Trait]] = []
        bans: set[Trait] = set()
        checks: list[Check] = []
        required: list[Requirement] = []
        for term in terms:
            if traits := _need(term):
                needs.append(traits)
            elif term.kind == "not" and (traits := _any_of(term.parts[0])):
                bans |= traits
            else:
                checks.append(self._check(term))
                if term.kind in NEIGHBOURS | SEARCHES:
                    required += self.compile(term.parts[0]).required
                elif term.kind == "or":
                    required.append(_merged([min(self.compile(part).required) for part in term.parts]))
        index = self.signatures.setdefault(Signature(frozenset(needs), frozenset(bans)), len(self.signatures))
        commonness = min(map(_commonness, needs), default=1000) / (len(needs) or 1)
        return Condition(1 << index, _all_of(checks), ((commonness, frozenset([index])), *required))

    def _check(self, term: Description) -> Check:
        parts = [] if term.kind in ("and", "not") else [self.compile(part) for part in term.parts]
        keys = term.values
        self.compared.update(keys if term.kind in COMPARISONS else ())
        match term.kind:
            case "and" | "trait":
                return self.compile(term).as_check()
            case "not":
                inner = self._check(term.parts[0])
                return lambda node, draft: not inner(node, draft)
            case "or":
                return _one_of(parts).as_check()
            case "has":
                return _has(parts[0])
            case "under":
                bit, check, _ = parts[0]
                return lambda node, draft: node.parent.fits & bit and (check is None or check(node.parent, draft))
            case "early":
                return lambda node, _: node.index < node.parent.index
            case "first" | "last":
                edge = 0 if term.kind == "first" else -1
                return lambda node, draft: not node.silent and draft.row()[edge] is node
            case "same":
                return lambda node, _: _values(node, keys) == _values(node.parent, keys)
            case "repeats":
                return lambda node, draft: _repeats(node, draft, keys)
        return _some(_REACH[term.kind], parts[0])


def _any_of(term: Description) -> frozenset[Trait]:
    """The traits of a test that asks for just one of them, else none."""
    if term.kind == "trait":
        return frozenset((term.key, value) for value in term.values)
    if term.kind == "or" and all(options := [_any_of(part) for part in term.parts]):
        return frozenset().union(*options)
    return frozenset()


def _need(term: Description) -> frozenset[Trait]:
    """Those traits, unless they mix spelling with morphology."""
    traits = _any_of(term)
    return traits if len({key in SPELLING_KEYS for key, _ in traits}) == 1 else frozenset()


def _alternatives(description: Description) -> list[list[Description]]:
    """Spread a&(b&c|d) into a&b&c and a&d, so that signatures decide as much as they can."""
    if description.kind == "or" and not _need(description):
        return [terms for part in description.parts for terms in _alternatives(part)]
    if description.kind != "and":
        return [[description]]
    spread: list[list[Description]] = [[]]
    for term in description.parts:
        options = _alternatives(term)
        if len(spread) * len(options) > MAX_ALTERNATIVES or not any(_any_of(t) for terms in options for t in terms):
            options = [[term]]
        spread = [terms + more for terms in spread for more in options]
    return spread


def _merged(options: list[Requirement]) -> Requirement:
    return sum(commonness for commonness, _ in options), frozenset().union(*(indexes for _, indexes in options))


def _one_of(options: list[Condition]) -> Condition:
    if len(options) == 1:
        return options[0]
    certain = reduce(or_, (option.bit for option in options if option.check is None), 0)
    checks = [(option.bit, option.check) for option in options if option.check is not None]

    def one_of(node: Node, draft: Draft) -> object:
        for bit, check in checks:
            if node.fits & bit and check(node, draft):
                return True
        return node.fits & certain

    ranked = [sorted(option.required) for option in options]
    required = [[option.required[0] for option in options], *([r[n % len(r)] for r in ranked] for n in range(2))]
    bit = reduce(or_, (option.bit for option in options))
    return Condition(bit, one_of if checks else None, tuple(map(_merged, required)))


def _commonness(traits: frozenset[Trait]) -> float:
    return sum(_COMMONNESS.get(key, 15 if key in _COMMON_FEATURES else 4) for key, _ in traits)


def _all_of(checks: list[Check]) -> Check | None:
    if len(checks) < 2:
        return checks[0] if checks else None
    first, rest = checks[0], _all_of(checks[1:])
    assert rest is not None
    return lambda node, draft: first(node, draft) and rest(node, draft)


def _has(condition: Condition) -> Check:
    bit, check, _ = condition

    def has(node: Node, draft: Draft) -> bool:
        for part in node.parts:
            if part.fits & bit and part is not node and (check is None or check(part, draft)):
                return True
        return False

    return has


def _some(reach: Callable[[Node, Draft], Iterable[Node]], condition: Condition) -> Check:
    bit, check, _ = condition

    def some(node: Node, draft: Draft) -> bool:
        for other in reach(node, draft):  # noqa: SIM110 (a generator costs more than the test)
            if other.fits & bit and (check is None or check(other, draft)):
                return True
        return False

    return some


def _before(node: Node, draft: Draft) -> list[Node]:
    row = draft.row()
    return [] if node.silent else row[: row.index(node)]


def _after(node: Node, draft: Draft) -> list[Node]:
    row = draft.row()
    return [] if node.silent else row[row.index(node) + 1 :]


_REACH: dict[str, Callable[[Node, Draft], Iterable[Node]]] = {
    "prev": lambda node, draft: _before(node, draft)[-1:],
    "next": lambda node, draft: _after(node, draft)[:1],
    "follows": _before,
    "precedes": _after,
    "holds": lambda node, _: node.phrase(),
    "within": lambda node, _: node.ancestors(),
}


def _values(node: Node, keys: tuple[str, ...]) -> list[str | None]:
    return list(map(node.morphology.features.get, keys))


def _repeats(node: Node, draft: Draft, keys: tuple[str, ...]) -> bool:
    for other in reversed(_before(node, draft)):
        if keys[0] in other.morphology.features:
            return _values(other, keys) == _values(node, keys)
    return False
