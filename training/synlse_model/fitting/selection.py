"""Choosing the final weights, on validation data only: the best snapshots, their average, and when to stop."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save_file

from rulse.files.atomic import atomic_file
from synlse_model.recipe import Training

Validation = dict[str, float]


class Selector:
    """Keeps no state: the history of validations comes from the Trainer, and so survives a restart."""

    def __init__(self, folder: Path, settings: Training) -> None:
        self._folder, self._settings = folder, settings

    def merit(self, validation: Validation) -> tuple[float, float]:
        return (validation["eval_bleu"] if self._settings.select == "bleu" else 0, -validation["eval_loss"])

    def best(self, history: Sequence[Validation]) -> list[Validation]:
        return sorted(history, key=self.merit, reverse=True)[: self._settings.average]

    def out_of_patience(self, history: Sequence[Validation]) -> bool:
        """Patience runs out when neither the loss nor the selected metric improves: early on, BLEU is noise."""
        bests = self.best(history)[0], min(history, key=lambda validation: validation["eval_loss"])
        since = len(history) - 1 - max(map(history.index, bests))
        return self._settings.patience is not None and since >= self._settings.patience

    def keep(self, model: Any, history: Sequence[Validation]) -> None:
        if history[-1] in self.best(history):
            self._folder.mkdir(exist_ok=True)
            with atomic_file(self._path(history[-1])) as temporary:
                save_file({name: weight.detach().cpu() for name, weight in model.named_parameters()}, temporary)

    def prune(self, history: Sequence[Validation]) -> None:
        for path in set(self._folder.glob("*.safetensors")) - set(map(self._path, self.best(history))):
            path.unlink()

    def choose(self, model: Any, history: Sequence[Validation], validate: Callable[[], Validation]) -> dict[str, Any]:
        """Load the average of the best snapshots, or the single best where that validates better."""
        best = self.best(history)
        chosen, result = best[:1], best[0]
        if len(best) > 1:
            self._load_average(model, best)
            averaged = validate()
            if self.merit(averaged) >= self.merit(result):
                chosen, result = best, averaged
        self._load_average(model, chosen)
        scores = {key.removeprefix("eval_"): value for key, value in result.items() if key.startswith("eval_")}
        return {"selected_steps": sorted(int(entry["step"]) for entry in chosen), "validation": scores}

    def _load_average(self, model: Any, entries: Sequence[Validation]) -> None:
        weights = dict(model.named_parameters())
        with torch.no_grad():
            for count, entry in enumerate(entries, 1):
                for name, saved in load_file(self._path(entry)).items():
                    weights[name].lerp_(saved.to(weights[name].device), 1 / count)

    def _path(self, entry: Validation) -> Path:
        return self._folder / f"{int(entry['step'])}.safetensors"
