"""Finish a dataset folder: describe the data files that it holds, and keep what users have put beside them."""

import hashlib
import shutil
from collections.abc import Collection
from pathlib import Path

from synlse_data.card import render_card
from synlse_data.figures import measure
from synlse_data.folder import split_name
from synlse_data.manifest import CARD, Manifest
from synlse_data.sources import Source


def seal(folder: Path, manifest: Manifest) -> None:
    """Bring the manifest up to date with the data files, and write it and the card."""
    manifest.figures = measure(folder)
    names = [split_name(config, split) for config, splits in manifest.figures.items() for split in splits]
    manifest.files = {name: file_digest(folder / name) for name in names}
    used = [name for splits in manifest.figures.values() for split in splits.values() for name in split["sources"]]
    manifest.sources = {name: manifest.sources.get(name) or Source(name, "Unknown", None) for name in used}
    manifest.write(folder)
    (folder / CARD).write_text(render_card(manifest), encoding="utf-8", newline="\n")


def file_digest(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def copy_other_files(old: Path, new: Path, own: Collection[str]) -> None:
    """Carry over whatever is not among the dataset's `own` files: a review sheet, notes, a .git folder."""
    skipped = {old / name for name in own}
    shutil.copytree(
        old,
        new,
        symlinks=True,
        dirs_exist_ok=True,
        ignore=lambda parent, names: [name for name in names if Path(parent, name) in skipped],
    )
    for config in (new / "data").iterdir():
        if config.is_dir() and not any(config.iterdir()):
            config.rmdir()
