"""The two files that a checkpoint of ours holds beside the standard ones: how it was made, and how it scored."""

import json
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any, Literal

from rulse.errors import UserError
from rulse.files.atomic import atomic_file
from synlse_model.directions import Direction

RECORD_FILE = "run.json"
SCORES_FILE = "scores.json"
SCORE_KEY = ("system", "data", "split", "source")


@dataclass(frozen=True)
class Record:
    """Every field has a default, so that checkpoints of any release, and other people's, open."""

    format: int = 1
    direction: Direction | None = None
    notation: Literal["lse", "other"] = "other"
    gloss_case: Literal["upper", "lower", "mixed"] = "upper"
    prefix: str = ""
    recipe: dict[str, Any] = field(default_factory=dict)
    data: dict[str, Any] = field(default_factory=dict)
    training: dict[str, Any] = field(default_factory=dict)
    history: list[dict[str, float]] = field(default_factory=list)
    parent: dict[str, Any] | None = None
    """The record of the checkpoint that this one started from."""


def read_json(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except ValueError as error:
        raise UserError(f"{path} is damaged: {error}") from error


def write_json(path: Path, value: object) -> None:
    with atomic_file(path) as temporary:
        temporary.write_text(json.dumps(value, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


def as_record(stored: dict[str, Any]) -> Record:
    return Record(**{item.name: stored[item.name] for item in fields(Record) if item.name in stored})


def read_record(folder: Path) -> Record:
    path = folder / RECORD_FILE
    return as_record(read_json(path)) if path.is_file() else Record()


def write_record(folder: Path, record: Record) -> None:
    write_json(folder / RECORD_FILE, asdict(record))


def read_scores(folder: Path) -> list[dict[str, Any]]:
    path = folder / SCORES_FILE
    return list(read_json(path)) if path.is_file() else []


def add_scores(folder: Path, rows: list[dict[str, Any]]) -> None:
    """Store rows, in place of earlier ones for the same system and test set."""
    merged = {tuple(row[key] for key in SCORE_KEY): row for row in read_scores(folder) + rows}
    write_json(folder / SCORES_FILE, list(merged.values()))
