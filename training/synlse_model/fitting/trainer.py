"""`Seq2SeqTrainer`, with batches by token count, a cheap validation and an optional time budget."""

import logging
import math
import time
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import torch
from accelerate.utils import gather_object
from torch.nn.functional import cross_entropy
from tqdm import tqdm
from transformers import PrinterCallback, Seq2SeqTrainer, Seq2SeqTrainingArguments, TrainerCallback

from rulse.errors import UserError
from synlse_model.codec import Codec
from synlse_model.decoding.engine import output_limit
from synlse_model.fitting.batches import IGNORED, Batch, BatchStream, Example, collate, group_by_length
from synlse_model.fitting.hardware import has_accelerator, mixed_precision
from synlse_model.fitting.optimizer import make_optimizer, rate_factor
from synlse_model.fitting.run_folder import RunFolder, saving
from synlse_model.fitting.selection import Selector, Validation
from synlse_model.recipe import Recipe
from synlse_model.scoring import Scorer

log = logging.getLogger(__name__)
VALIDATION_BATCH_TOKENS = 2048


class DivergedError(UserError):
    pass


class PairTrainer(Seq2SeqTrainer):
    def __init__(
        self,
        model: Any,
        recipe: Recipe,
        run: RunFolder,
        codec: Codec,
        stream: BatchStream,
        validation: Sequence[Example],
    ) -> None:
        settings = recipe.training
        precision = mixed_precision(settings.precision)
        arguments = Seq2SeqTrainingArguments(
            output_dir=str(run.checkpoints),
            max_steps=1,
            gradient_accumulation_steps=settings.accumulate,
            max_grad_norm=settings.max_grad_norm,
            bf16=precision == "bfloat16",
            fp16=precision == "float16",
            use_cpu=not has_accelerator(),
            seed=recipe.seed,
            logging_strategy="no",
            save_strategy="no",
            save_total_limit=2,
            ignore_data_skip=True,
            ddp_find_unused_parameters=False,
            disable_tqdm=True,
            report_to="none",
        )
        arguments._n_gpu = min(arguments.n_gpu, 1)  # several GPUs are used through torchrun, one process each
        super().__init__(model=model, args=arguments, compute_loss_func=self._loss)
        self.recipe, self.run, self.precision = recipe, run, precision
        self.selector = Selector(run.snapshots, settings)
        self._codec, self._stream = codec, stream
        self._validation = group_by_length(validation, VALIDATION_BATCH_TOKENS, "tokens")
        self.steps_per_epoch = stream.epoch_length / (settings.accumulate * arguments.world_size)
        arguments.max_steps = math.ceil(settings.epochs * self.steps_per_epoch)
        self.pace = Pace(self)
        self.remove_callback(PrinterCallback)
        self.add_callback(self.pace)
        if model.config.model_type == "marian":
            # CTranslate2 starts decoding from a zero vector, where transformers reads the pad token's embedding.
            pad = torch.tensor(model.config.pad_token_id, device=arguments.device)
            model.get_decoder().embed_tokens.weight.register_hook(lambda gradient: gradient.index_fill(0, pad, 0))

    @property
    def history(self) -> list[Validation]:
        return [entry for entry in self.state.log_history if "eval_loss" in entry]

    def fit(self, checkpoint: Path | None) -> dict[str, Any]:
        """Train, then leave the selected weights in the model. Returns how they were selected."""
        self.train(resume_from_checkpoint=str(checkpoint) if checkpoint else None)
        self.accelerator.wait_for_everyone()
        return self.selector.choose(self.model, self.history, self.validate)

    def _save_checkpoint(self, model: Any, trial: Any) -> None:
        with saving(self.run.checkpoints):
            super()._save_checkpoint(model, trial)

    def _issue_warnings_after_load(self, load_result: Any) -> None:
        """Tied and sinusoidal weights are never stored, which the Trainer would report as missing."""

    def get_train_dataloader(self) -> Any:
        return self._batches()

    def _batches(self) -> Iterator[Batch]:
        # A generator, so this runs after the Trainer has restored its step.
        rank, processes = self.args.process_index, self.args.world_size
        position = self.state.global_step * self.args.gradient_accumulation_steps * processes
        for examples in islice(self._stream.from_position(position), rank, None, processes):
            yield self._collate(examples)

    def _collate(self, examples: Sequence[Example]) -> Batch:
        model: Any = self.model
        batch = collate(examples, model.config.pad_token_id)
        return batch | {"decoder_input_ids": model.prepare_decoder_input_ids_from_labels(batch["labels"])}

    def training_step(self, model: Any, inputs: Batch, num_items_in_batch: Any = None) -> torch.Tensor:
        if self.recipe.training.token_dropout:
            inputs = inputs | {
                "input_ids": self._with_gaps(inputs["input_ids"], self._codec.source_vocabulary),
                "decoder_input_ids": self._with_gaps(inputs["decoder_input_ids"], self._codec.target_vocabulary),
            }
        return super().training_step(model, inputs, num_items_in_batch)

    def _with_gaps(self, ids: torch.Tensor, vocabulary: dict[str, int]) -> torch.Tensor:
        model: Any = self.model
        hidden = torch.rand_like(ids, dtype=torch.float32) < self.recipe.training.token_dropout
        return ids.masked_fill(hidden & ids.ne(model.config.pad_token_id), vocabulary[self._codec.unknown])

    def _loss(self, outputs: Any, labels: torch.Tensor, num_items_in_batch: torch.Tensor) -> torch.Tensor:
        return _summed_loss(outputs.logits, labels, self.recipe.training.label_smoothing) / num_items_in_batch

    def create_optimizer(self, model: Any = None) -> torch.optim.Optimizer:
        self.optimizer = make_optimizer(self.model, self.recipe.training)
        return self.optimizer

    def create_scheduler(self, num_training_steps: int, optimizer: Any = None) -> Any:
        model: Any = self.model
        optimizer = optimizer or self.optimizer
        self.lr_scheduler = torch.optim.lr_scheduler.LambdaLR(
            optimizer,
            lambda step: rate_factor(self.recipe.training, model.config.d_model, step + 1, self.pace.done(step)),
        )
        return self.lr_scheduler

    def evaluate(self, *_: Any, **__: Any) -> Validation:
        result = self.validate()
        if not math.isfinite(result["eval_loss"]):
            raise DivergedError("Training diverged: the loss is not a number. Lower training.learning_rate.")
        step = self.state.global_step
        progress = {"step": step, "epoch": step / self.steps_per_epoch, "seconds": self.pace.seconds}
        self.state.log_history.append(result | progress | {"loss": self.state.log_history[-1]["loss"]})
        if self.is_world_process_zero():
            with saving(self.run.snapshots):
                self.selector.keep(self.model, self.history)
            scores = ", ".join(f"{key.removeprefix('eval_')} {value:.3f}" for key, value in result.items())
            log.info(f"Step {step:,}, epoch {progress['epoch']:.1f}, {self.pace.seconds:.0f} s: validation {scores}")
        self.control.should_evaluate = False
        self.control.should_training_stop |= self.selector.out_of_patience(self.history)
        return result

    @torch.no_grad()
    def validate(self) -> Validation:
        model: Any = self.model
        model.eval()
        parts = [
            self._validate(examples) for examples in self._validation[self.args.process_index :: self.args.world_size]
        ]
        losses, counts, outputs, references = zip(*gather_object(parts), strict=True)
        result = {"eval_loss": sum(losses) / sum(counts)}
        if self.recipe.training.select == "bleu":
            flat = [[line for lines in side for line in lines] for side in (outputs, references)]
            result["eval_bleu"] = Scorer(self.recipe.direction).bleu(*flat)
        return result

    def _validate(self, examples: Sequence[Example]) -> tuple[float, int, list[str], list[str]]:
        model: Any = self.model
        batch = self._prepare_inputs(self._collate(examples))
        labels = batch.pop("labels")
        loss = _summed_loss(model(**batch).logits, labels, 0).item()
        outputs = references = []
        if self.recipe.training.select == "bleu":
            del batch["decoder_input_ids"]
            limit = output_limit(batch["input_ids"].shape[1], model.config.max_position_embeddings)
            with self.accelerator.autocast():
                generated = model.generate(**batch, num_beams=1, max_length=limit + 1, use_cache=True).tolist()
            tokens = self._codec.target_tokens()
            outputs, references = (
                [self._codec.join([tokens[index] for index in row]) for row in rows]
                for rows in (generated, [target for _, target in examples])
            )
        return loss, int(labels.ne(IGNORED).sum()), outputs, references


def _summed_loss(logits: torch.Tensor, labels: torch.Tensor, smoothing: float) -> torch.Tensor:
    # logits: (pairs, positions, vocabulary)
    return cross_entropy(logits.flatten(0, 1).float(), labels.flatten(), reduction="sum", label_smoothing=smoothing)


class Pace(TrainerCallback):
    """Measures how much of the run has passed, shows it, and decides when to validate, save and stop."""

    def __init__(self, trainer: PairTrainer) -> None:
        self._trainer, self._settings = trainer, trainer.recipe.training
        self._interval = self._settings.validate_every or math.ceil(trainer.steps_per_epoch)
        self.seconds = 0.0

    def done(self, step: int) -> float:
        of_time = self.seconds / (60 * self._settings.minutes) if self._settings.minutes else 0
        return float(max(step / self._trainer.args.max_steps, of_time))

    def on_train_begin(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        history = self._trainer.history
        self.seconds = history[-1]["seconds"] if history else 0
        self._started = time.monotonic() - self.seconds
        self._bar = tqdm(
            desc="Training",
            total=args.max_steps,
            initial=int(self.done(state.global_step) * args.max_steps),
            bar_format="{l_bar}{bar}| {elapsed}<{remaining}",
            disable=None if state.is_world_process_zero else True,
        )

    def on_step_end(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        self.seconds = time.monotonic() - self._started
        if self._settings.minutes and args.world_size > 1:
            self.seconds = max(gather_object([self.seconds]))  # all processes must take the same decisions
        done = min(1, self.done(state.global_step))
        self._bar.update(int(done * args.max_steps) - self._bar.n)
        control.should_training_stop = done == 1
        control.should_log = control.should_evaluate = done == 1 or state.global_step % self._interval == 0
        control.should_save = control.should_evaluate and done < 1

    def on_save(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        self._trainer.accelerator.wait_for_everyone()
        # A run that stops here is not marked, so that a restart replays the stop instead of training past it.
        if state.is_world_process_zero and not control.should_training_stop:
            self._trainer.run.mark_whole(state.global_step)
            self._trainer.selector.prune(self._trainer.history)

    def on_train_end(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        self._bar.close()
