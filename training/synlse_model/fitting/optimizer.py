"""The optimiser and its learning-rate schedule."""

from typing import Any

import torch
from torch.optim import AdamW, Muon, Optimizer

from synlse_model.recipe import Training


class Combined(Optimizer):
    """Several optimisers, each with one group of parameters, behind the single one that a Trainer expects."""

    def __init__(self, *parts: Optimizer) -> None:
        super().__init__([part.param_groups[0] for part in parts], {})
        self._parts = parts

    def step(self, closure: Any = None) -> Any:
        for part, group in zip(self._parts, self.param_groups, strict=True):
            part.param_groups, part.state = [group], self.state  # loading a checkpoint replaces both
            part.step()


def make_optimizer(model: Any, settings: Training) -> Optimizer:
    def adamw(parameters: list[torch.Tensor], decay: float) -> Optimizer:
        return AdamW(parameters, settings.learning_rate, (0.9, settings.beta2), weight_decay=decay, fused=True)

    trained = [parameter for parameter in model.parameters() if parameter.requires_grad]
    matrices = [parameter for parameter in trained if parameter.ndim == 2]
    biases_and_norms = adamw([parameter for parameter in trained if parameter.ndim != 2], 0)
    if settings.optimizer == "adamw":
        return Combined(biases_and_norms, adamw(matrices, settings.weight_decay))
    # Muon is for the hidden layers only.
    tables = {model.get_input_embeddings().weight, model.get_output_embeddings().weight}
    hidden = [matrix for matrix in matrices if matrix not in tables]
    return Combined(
        biases_and_norms,
        adamw([matrix for matrix in matrices if matrix in tables], settings.weight_decay),
        Muon(
            hidden,
            settings.learning_rate,
            settings.weight_decay,
            momentum=0.9,
            ns_steps=4,
            adjust_lr_fn="match_rms_adamw",
        ),
    )


def rate_factor(settings: Training, width: int, step: int, done: float) -> float:
    """What the learning rate is multiplied by at a step (from 1), when the share `done` of the run has passed."""
    warmup = max(settings.warmup_steps, 1)
    if settings.schedule == "noam":
        return float(width**-0.5 * min(step**-0.5, step * warmup**-1.5))
    cooling = max(0, 1 - done) / settings.decay if settings.decay else 1
    return min(1, step / warmup, cooling)
