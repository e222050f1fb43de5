"""The built-in analyzer's model card, filled in from a run."""

from pathlib import Path
from typing import Any

from .evaluation import Scores

MEASURES = ("Words", "UPOS", "Lemmas", "UAS", "LAS")


def render_card(record: dict[str, Any], scores: dict[str, dict[str, Scores]], size: int) -> str:
    rows = [
        f"| {treebank} | {typing} | " + " | ".join(f"{values[measure]:.1f}" for measure in MEASURES) + " |"
        for treebank, by_typing in scores.items()
        for typing, values in by_typing.items()
    ]
    template = Path(__file__).with_name("card_template.md").read_text(encoding="utf-8")
    return template.format(scores="\n".join(rows), megabytes=size / 1e6, **record)
