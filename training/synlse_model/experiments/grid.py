"""Train and score the cells of the paper's tables. Each result is a file, so finished work is never repeated."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from rulse.errors import UserError
from synlse_model.corpus import splits_of
from synlse_model.directions import sides, unknown
from synlse_model.evaluation import Evaluation
from synlse_model.experiments.plan import Plan, Row
from synlse_model.recipe import Data, Recipe, load_recipe
from synlse_model.record import read_json, read_record, write_json

log = logging.getLogger(__name__)
Result = dict[str, Any]


class Unavailable(Exception):
    """A cell needs something that only the user can supply."""


@dataclass
class Grid:
    plan: Plan
    out: Path
    dataset: str = "synlse"
    seeds: int = 5
    only: Sequence[str] = ()
    vectors: dict[str, str] = field(default_factory=dict)
    marian: str | None = None
    changes: dict[str, object] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for name in self.vectors.keys() - self.plan.vectors.keys():
            raise unknown("set of vectors", name, self.plan.vectors)
        systems = dict.fromkeys(row.system for table in self.plan.tables.values() for row in table.rows)
        for pattern in self.only:
            if not any(fnmatchcase(system, pattern) for system in systems):
                raise unknown("run that matches", pattern, systems)
        load_recipe("stmc", self.changes)

    def run(self, numbers: Sequence[str]) -> list[str]:
        """Goes seed by seed, so that a grid stopped early has the most cells. Returns the failures."""
        cells = [
            (number, row)
            for number in numbers
            for row in self.plan.tables[number].rows
            if not self.only or any(fnmatchcase(row.system, pattern) for pattern in self.only)
        ]
        failures = []
        for seed in range(1, self.seeds + 1):
            for number, row in list(cells):
                if seed > 1 and row.system not in self.plan.runs:
                    continue
                try:
                    self._run_cell(number, row, seed)
                except (Unavailable, UserError) as error:
                    log.warning(f"Table {number}, {row.label}: not run. {error}")
                    write_json(self._folder(number, row) / "not-run.json", str(error))
                    cells.remove((number, row))
                    failures += [str(error)] if isinstance(error, UserError) else []
        return failures

    def results(self, number: str, row: Row) -> list[Result]:
        return [read_json(path) for path in sorted(self._folder(number, row).glob("seed-*.json"))]

    def why_not_run(self, number: str, row: Row) -> str:
        path = self._folder(number, row) / "not-run.json"
        return str(read_json(path)) if path.is_file() else ""

    def _folder(self, number: str, row: Row) -> Path:
        name = row.system.replace(":", "-") + (f"-{row.test.splits[0]}" if row.test else "")
        return self.out / "results" / f"table-{number}" / name

    def _run_cell(self, number: str, row: Row, seed: int) -> None:
        table = self.plan.tables[number]
        test = row.test or table.test
        path = self._folder(number, row) / f"seed-{seed}.json"
        changes = self._user_changes(row.system)
        if path.is_file():
            if read_json(path)["changes"] != changes:
                raise UserError(f"{path} was made with other --set or --marian values. Choose a new --out.")
            return
        data = Data(dataset=self.dataset, config=test.config)
        if "macarena" in test.splits and "macarena" not in splits_of(data):
            raise Unavailable("The Macarena pairs were never published.")
        evaluation = Evaluation(table.direction, data, test.splits, None, test.size, test.lowercase, test.tokenize)
        inputs, references = sides(evaluation.pairs, table.direction)
        result: Result = {"changes": changes}
        name, _, rules = row.system.partition(":")
        if name in self.plan.runs:
            recipe = self._recipe(name, seed)
            from synlse_model.fitting.train import train

            log.info(f"Table {number}, {row.label}, seed {seed}")
            model = train(recipe, self.out / "runs" / name / f"seed-{seed}")
            name, result["training"] = str(model), read_record(model).training
        system = evaluation.system(name, rules)
        if table.examples:
            shown = [index - 1 for index in table.examples if index <= len(inputs)]
            outputs = system.run([inputs[index] for index in shown])
            result["examples"] = [
                [inputs[index], references[index], output] for index, output in zip(shown, outputs, strict=True)
            ]
        else:
            result |= evaluation.compare([system])[0]
        write_json(path, result)

    def _user_changes(self, system: str) -> dict[str, object]:
        if system not in self.plan.runs:
            return {}
        replaces_opus = self.marian and self.plan.runs[system].recipe.startswith("opus-mt")
        return self.changes | ({"model.checkpoint": self.marian} if replaces_opus else {})

    def _recipe(self, name: str, seed: int) -> Recipe:
        run = self.plan.runs[name]
        if run.vectors and run.vectors not in self.vectors:
            raise Unavailable(f"It needs --vectors {run.vectors}=FILE: {self.plan.vectors[run.vectors]}.")
        fixed = {"seed": seed, "data.dataset": self.dataset, "model.vectors": self.vectors.get(run.vectors or "")}
        return load_recipe(run.recipe, self._user_changes(name) | run.set | fixed)
