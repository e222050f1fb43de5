"""The plot of a run's learning curve."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib.figure import Figure

CURVE_FILE = "learning_curve.png"


def plot_curve(path: Path, history: Sequence[dict[str, float]]) -> None:
    panels = {"Loss per token": {"loss": "training (smoothed labels)", "eval_loss": "validation"}}
    if "eval_bleu" in history[0]:
        panels["BLEU"] = {"eval_bleu": "validation (greedy)"}
    figure = Figure(figsize=(5 * len(panels), 3.5), layout="constrained")
    for axes, (title, lines) in zip(figure.subplots(1, len(panels), squeeze=False)[0], panels.items(), strict=True):
        for key, label in lines.items():
            axes.plot([entry["epoch"] for entry in history], [entry[key] for entry in history], ".-", label=label)
        axes.set(xlabel="Epoch", ylabel=title)
        axes.legend()
    figure.savefig(path, dpi=90)
