"""What the two engines share, so that they give the same output."""

from dataclasses import dataclass
from typing import Protocol

from synlse_model.codec import Tokens

ENGINES = ("ctranslate2", "transformers")
PRECISIONS = ("auto", "int8", "float32")


@dataclass(frozen=True)
class Search:
    beam: int
    length_penalty: float
    hypotheses: int = 1


class Engine(Protocol):
    def decode(self, groups: dict[int, list[Tokens]], search: Search) -> list[list[Tokens]]:
        """The best outputs for each source, in order. Sources are grouped by the most tokens their output may have."""


def output_limit(source_tokens: int, positions: int) -> int:
    """Stops a model that loops. It rises in steps, so that sentences of like length can share a batch."""
    return min(32 + 32 * -(-source_tokens // 16), positions - 1)
