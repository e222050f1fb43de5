"""Spanish text to Spanish Sign Language (LSE) glosses, by rules."""

from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rulse.glosser import Glosser

__all__ = ["Glosser", "gloss"]


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `--help` and the file readers start at once.
    if name == "Glosser":
        from rulse.glosser import Glosser

        return Glosser
    raise AttributeError(f"module 'rulse' has no attribute '{name}'")


@cache
def _default_glosser() -> "Glosser":
    from rulse.glosser import Glosser

    return Glosser()


def gloss(text: str) -> str:
    """The glosses of a Spanish text, on one line."""
    return _default_glosser().gloss(text)
