"""A progress bar on standard error."""

import sys
from typing import TYPE_CHECKING, NoReturn

if TYPE_CHECKING:
    from tqdm import tqdm


def progress_bar(unit: str, total: int | None = None, enabled: bool = True) -> "tqdm[NoReturn]":
    """Quick work shows nothing, and a log gets few lines."""
    from tqdm import tqdm

    interval = 0.2 if sys.stderr.isatty() else 5
    return tqdm(total=total, unit=f" {unit}", unit_scale=True, delay=1, mininterval=interval, disable=not enabled)
