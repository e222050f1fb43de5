"""Publish a built dataset on the Hub."""

from collections.abc import Callable
from pathlib import Path

from rulse.errors import UserError
from synlse_data.configs import CONFIGS
from synlse_data.folder import split_name
from synlse_data.hub import Upload, upload
from synlse_data.manifest import Manifest
from synlse_data.sealing import file_digest
from synlse_data.sources import Source


def push(
    folder: Path,
    repo_id: str,
    *,
    public: bool = False,
    dry_run: bool = False,
    allow_missing: bool = False,
    confirm: Callable[[list[Source]], bool] = lambda unlicensed: False,
) -> Upload:
    """Upload the dataset's own files. `confirm` decides whether sources that state no licence may be made public."""
    manifest = Manifest.read(folder)
    if manifest.missing and not allow_missing:
        raise UserError(
            f"This build lacks the sources {', '.join(manifest.missing)}. "
            "Build again with them in reach, or pass --allow-missing."
        )
    for name, digest in manifest.files.items():
        if not (folder / name).is_file() or file_digest(folder / name) != digest:
            raise UserError(f"{folder / name} has changed since the build, so the card no longer fits it. Build again.")
    unlicensed = [source for source in manifest.sources.values() if source.licence is None]
    if public and unlicensed and not confirm(unlicensed):
        raise UserError("Nothing was uploaded. If you have the right to publish these sources, confirm or pass --yes.")
    return upload(
        {name: folder / name for name in manifest.own_files()},
        repo_id,
        "dataset",
        message="Upload the synLSE dataset",
        public=public,
        dry_run=dry_run,
        replaces=[split_name(config, "*") for config in CONFIGS],
    )
