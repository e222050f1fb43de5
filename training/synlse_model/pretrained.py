"""The checkpoints that ship inside the package."""

from pathlib import Path
from typing import Any

from rulse.errors import UserError
from synlse_model.directions import as_direction
from synlse_model.record import read_scores

SHIPPED = Path(__file__).parent / "checkpoints"


def pretrained_path(direction: str) -> Path:
    """The folder of a shipped checkpoint, which `from_pretrained` loads."""
    folder = SHIPPED / as_direction(direction)
    if not (folder / "model.safetensors").is_file():
        raise UserError(f"The {direction} checkpoint is missing from {folder}. Install synLSE again.")
    return folder


def pretrained_scores(direction: str) -> list[dict[str, Any]]:
    """The scores of a shipped checkpoint and of its baselines: one row per system, test set and source."""
    return read_scores(pretrained_path(direction))
