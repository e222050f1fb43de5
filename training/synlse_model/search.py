"""Hyperparameter search with Optuna, over the four settings that the paper searched."""

import logging
import shutil
from pathlib import Path
from typing import Any

import optuna
from optuna.storages.journal import JournalFileBackend
from optuna.trial import TrialState

from rulse.errors import UserError
from rulse.files.text import write_lines
from synlse_model.corpus import load_corpus
from synlse_model.fitting.run_folder import claimed
from synlse_model.fitting.train import train
from synlse_model.fitting.trainer import DivergedError
from synlse_model.recipe import Recipe
from synlse_model.record import read_record

log = logging.getLogger(__name__)
BEST_FILE = "best.yaml"


def suggest(trial: optuna.Trial, recipe: Recipe) -> dict[str, Any]:
    """The space lies around the recipe's values. For the `opus-mt` recipes it holds all that the paper found."""
    base = recipe.training
    sizes = sorted({max(1, int(base.batch_size * factor)) for factor in (0.125, 0.25, 0.5, 1, 2)})
    return {
        "training.learning_rate": trial.suggest_float(
            "learning_rate", base.learning_rate / 6, base.learning_rate * 3, log=True
        ),
        "training.epochs": trial.suggest_categorical("epochs", [base.epochs * factor for factor in (0.5, 1, 1.5, 2)]),
        "training.batch_size": trial.suggest_categorical("batch_size", sizes),
        "training.weight_decay": trial.suggest_float("weight_decay", 0, 0.1),
    }


def search(recipe: Recipe, out: Path, trials: int) -> Path:
    """Run until `trials` have finished, by validation BLEU. Returns the recipe file of the best."""
    recipe = recipe.changed({"training.select": "bleu"})
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    with claimed(out, recipe, pairs=load_corpus(recipe.data).digest, task="search"):
        if recipe.pretrain:
            raise UserError("Each trial would repeat the pre-training. Train it once, and set model.checkpoint to it.")
        storage = optuna.storages.JournalStorage(JournalFileBackend(str(out / "study.log")))
        study = optuna.create_study(study_name="synlse", storage=storage, direction="maximize", load_if_exists=True)
        while len(study.get_trials(states=(TrialState.COMPLETE, TrialState.PRUNED))) < trials:
            _run_trial(study, recipe, out)
        if not study.get_trials(states=(TrialState.COMPLETE,)):
            raise UserError("Every trial diverged. Lower training.learning_rate.")
        best = study.best_trial
        settings = recipe.changed({f"training.{key}": value for key, value in best.params.items()})
        write_lines(out / BEST_FILE, settings.as_yaml().splitlines())
        log.info(f"Best: validation BLEU {best.value:.2f}, with its model in {_folder(out, best.number)}.")
    return out / BEST_FILE


def _run_trial(study: optuna.Study, recipe: Recipe, out: Path) -> None:
    # A trial still marked as running was killed. It keeps its settings, and its run resumes.
    killed = study.get_trials(states=(TrialState.RUNNING,))
    study.sampler = optuna.samplers.TPESampler(n_startup_trials=5, seed=(recipe.seed + len(study.trials)) % 2**32)
    trial = optuna.Trial(study, killed[0]._trial_id) if killed else study.ask()
    changes = suggest(trial, recipe)
    log.info(f"Trial {trial.number}: {', '.join(f'{key} {value:.3g}' for key, value in trial.params.items())}")
    try:
        model = train(recipe.changed(changes), _folder(out, trial.number))
    except DivergedError:
        study.tell(trial, state=TrialState.PRUNED)
        shutil.rmtree(_folder(out, trial.number))
        return
    study.tell(trial, read_record(model).training["validation"]["bleu"])
    for other in study.get_trials(states=(TrialState.COMPLETE,)):
        if other.number != study.best_trial.number:
            for weights in _folder(out, other.number).glob("model/*.safetensors"):
                weights.unlink()


def _folder(out: Path, number: int) -> Path:
    return out / f"trial-{number}"
