"""paper.yaml, as typed records."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import yaml
from pydantic import Field

from synlse_model.directions import Direction, unknown
from synlse_model.recipe import Settings


class Run(Settings):
    recipe: str
    set: dict[str, Any] = Field(default_factory=dict)
    vectors: str | None = None


class Test(Settings):
    config: str
    splits: tuple[str, ...] = ("test",)
    size: int | None = None
    lowercase: bool = False
    tokenize: str | None = None


class Row(Settings):
    label: str
    system: str
    """The name of a run, `shipped`, or `rulse:GRAMMAR`."""
    paper: tuple[float, ...] = ()
    precisions: bool = False
    test: Test | None = None


class Table(Settings):
    title: str
    direction: Direction
    test: Test
    rows: tuple[Row, ...]
    note: str = ""
    timed: bool = False
    examples: tuple[int, ...] = ()
    """Numbers of test pairs, from 1, whose outputs are shown in place of scores."""


class Plan(Settings):
    vectors: dict[str, str]
    runs: dict[str, Run]
    tables: dict[str, Table]
    figures: dict[int, str]

    def choose(self, numbers: Sequence[str]) -> list[str]:
        for number in numbers:
            if number not in self.tables:
                raise unknown("table", number, self.tables)
        return list(numbers or self.tables)


def load_plan() -> Plan:
    return Plan.model_validate(yaml.safe_load(Path(__file__).with_name("paper.yaml").read_bytes()))
