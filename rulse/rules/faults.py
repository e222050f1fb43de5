"""What is wrong with a table, where, and how to mend it."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from rulse.errors import UserError


class Fault(NamedTuple):
    file: str
    row: int
    column: str
    problem: str
    remedy: str

    def __str__(self) -> str:
        return f"{self.file}, row {self.row}, column {self.column}: {self.problem}. {self.remedy}."


class RuleTableError(UserError):
    def __init__(self, faults: Sequence[Fault]) -> None:
        super().__init__(faults)
        self.faults = list(faults)

    def __str__(self) -> str:
        more = len(self.faults) - 1
        return f"{self.faults[0]} ({more} more: `rulse rules check` lists all)" if more else str(self.faults[0])


class CellError(Exception):
    """A fault whose row and column the caller knows."""

    def __init__(self, problem: str, remedy: str) -> None:
        super().__init__(problem, remedy)
        self.problem, self.remedy = problem, remedy


def unknown(kind: str, name: str, valid: Iterable[str]) -> CellError:
    choices = sorted(valid)
    close = get_close_matches(name, choices, n=1)
    listed = f"Use one of: {', '.join(choices)}" if choices else "Define it first"
    return CellError(f"unknown {kind} '{name}'", f"Did you mean '{close[0]}'? {listed}" if close else listed)
