"""Train, run, score and publish models that translate between Spanish and LSE glosses."""

from typing import TYPE_CHECKING, Any

from rulse.errors import needs_extra
from synlse_model.pretrained import pretrained_path, pretrained_scores

if TYPE_CHECKING:
    from synlse_model.translator import Translation, Translator

__all__ = ["Translation", "Translator", "pretrained_path", "pretrained_scores"]


def __getattr__(name: str) -> Any:
    if name in ("Translation", "Translator"):
        with needs_extra("train"):
            from synlse_model import translator
        return getattr(translator, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
