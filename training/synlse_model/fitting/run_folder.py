"""The folder of one run. It resumes under the same settings and refuses any others."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from safetensors import SafetensorError

from rulse.errors import UserError
from synlse_model.checkpoint import MODEL_FOLDER
from synlse_model.recipe import Recipe
from synlse_model.record import read_json, write_json

WHOLE = "whole"
SETTINGS_FILE = "settings.json"
LOCK_FILE = ".lock"


@contextmanager
def claimed(folder: Path, recipe: Recipe, **inputs: object) -> Iterator[None]:
    """Hold a folder for work with this recipe and these other inputs."""
    stored = folder / SETTINGS_FILE
    if folder.exists() and not stored.is_file() and (folder.is_file() or any(folder.glob("[!.]*"))):
        raise UserError(f"{folder} holds other files. Choose a new --out.")
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / LOCK_FILE)
    try:
        lock.acquire(blocking=False)
    except Timeout as error:
        raise UserError(f"Another process is working in {folder}. Wait for it, or choose another --out.") from error
    try:
        settings = {"recipe": recipe.model_dump(mode="json"), **inputs}
        if not stored.is_file():
            write_json(stored, settings)
        elif changed := _differences(_with_defaults(read_json(stored)), settings):
            raise UserError(f"{folder} holds another run, which differs in: {', '.join(changed)}. Choose a new --out.")
        yield
    finally:
        lock.release()


@contextmanager
def saving(folder: Path) -> Iterator[None]:
    """torch and safetensors report a full disk with errors of their own."""
    try:
        yield
    except (SafetensorError, RuntimeError) as error:
        cause = str(error).splitlines()[0]
        raise UserError(
            f"Cannot write to {folder} ({cause}). If the disk is full, make room and run this again."
        ) from error


def _with_defaults(settings: dict[str, Any]) -> dict[str, Any]:
    """A run begun by an earlier release lacks the recipe keys added since."""
    return settings | {"recipe": Recipe().changed(settings.get("recipe", {})).model_dump(mode="json")}


def _differences(old: Any, new: Any, place: str = "") -> list[str]:
    if isinstance(old, dict) and isinstance(new, dict):
        return [name for key in old | new for name in _differences(old.get(key), new.get(key), f"{place}.{key}")]
    return [] if old == new else [place.removeprefix(".").removeprefix("recipe.")]


class RunFolder:
    def __init__(self, path: Path) -> None:
        self.model = path / MODEL_FOLDER
        self.pretraining = path / "pretraining"
        self.work = path / "work"
        self.start = self.work / "start"
        self.checkpoints = self.work / "checkpoints"
        self.snapshots = self.work / "snapshots"

    def mark_whole(self, step: int) -> None:
        (self.checkpoints / f"checkpoint-{step}" / WHOLE).touch()

    def last_checkpoint(self) -> Path | None:
        """The latest one that was written to the end."""
        whole = [mark.parent for mark in self.checkpoints.glob(f"checkpoint-*/{WHOLE}")]
        return max(whole, key=lambda folder: int(folder.name.rpartition("-")[2]), default=None)

    def clear_work(self) -> None:
        shutil.rmtree(self.work, ignore_errors=True)
