"""One training run, from a recipe to a checkpoint folder."""

import logging
import random
import shutil
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import torch
import transformers
from accelerate import PartialState
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer, GenerationConfig, set_seed

from rulse.errors import UserError
from rulse.files.atomic import atomic_folder
from synlse_model.card import write_card
from synlse_model.checkpoint import find_checkpoint
from synlse_model.codec import Codec, load_codec
from synlse_model.corpus import Corpus, load_corpus
from synlse_model.directions import Pair
from synlse_model.fitting import hardware
from synlse_model.fitting.augment import Augmenter
from synlse_model.fitting.batches import BatchStream, Example, encode, length
from synlse_model.fitting.curve import CURVE_FILE, plot_curve
from synlse_model.fitting.run_folder import RunFolder, claimed, saving
from synlse_model.fitting.start import write_copy, write_new_model
from synlse_model.fitting.trainer import PairTrainer
from synlse_model.fitting.vectors import check_vectors
from synlse_model.recipe import Augment, Recipe, load_recipe
from synlse_model.record import Record, read_json, read_record, write_json, write_record

log = logging.getLogger(__name__)
FACTS_FILE = "facts.json"


def train(recipe: Recipe, out: Path) -> Path:
    """Start, resume or find finished the run in `out`. Returns its checkpoint folder."""
    hardware.tune_process()
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    run = RunFolder(out)
    corpus = load_corpus(recipe.data)
    pretraining = _pretraining_recipe(recipe)
    base = None if pretraining else _checked_base(recipe)
    processes = PartialState(cpu=not hardware.has_accelerator())
    first = processes.is_main_process
    with claimed(out, recipe, pairs=corpus.digest, processes=processes.num_processes) if first else nullcontext():
        processes.wait_for_everyone()
        if run.model.is_dir():
            log.info(f"The run in {out} is already finished.")
            return run.model
        if pretraining:
            base = train(pretraining, run.pretraining)
        if first and not run.start.is_dir():
            _write_start(run, recipe, corpus, base)
        processes.wait_for_everyone()
        trainer, counts = make_trainer(run, recipe, corpus)
        if checkpoint := run.last_checkpoint():
            log.info(f"Resuming from {checkpoint.name}.")
        selection = trainer.fit(checkpoint)
        processes.wait_for_everyone()
        if first:
            record = _record(trainer, corpus, counts | read_json(run.start / FACTS_FILE), selection)
            parent = read_record(base) if base else Record()
            _write_model(run, trainer.model, recipe, replace(record, parent=asdict(parent) if parent.recipe else None))
            run.clear_work()
        processes.wait_for_everyone()
    return run.model


def _pretraining_recipe(recipe: Recipe) -> Recipe | None:
    if not recipe.pretrain:
        return None
    if recipe.model.checkpoint:
        raise UserError("A recipe starts from either `pretrain` or `model.checkpoint`. Set one of them to null.")
    shared = {"direction": recipe.direction, "seed": recipe.seed, "data.dataset": recipe.data.dataset}
    pretraining = load_recipe(recipe.pretrain, shared)
    if pretraining.pretrain:
        raise UserError(f"The pre-training recipe {recipe.pretrain} must not itself have `pretrain`.")
    return pretraining


def _checked_base(recipe: Recipe) -> Path | None:
    if recipe.model.vectors:
        check_vectors(recipe.model.vectors)
    if not recipe.model.checkpoint:
        return None
    base = find_checkpoint(recipe.model.checkpoint, recipe.direction)
    if (direction := read_record(base).direction) not in (None, recipe.direction):
        raise UserError(f"{recipe.model.checkpoint} is a {direction} model, and the recipe is for {recipe.direction}.")
    return base


def _write_start(run: RunFolder, recipe: Recipe, corpus: Corpus, base: Path | None) -> None:
    log.info("Preparing the vocabulary and the model.")
    set_seed(recipe.seed)
    run.work.mkdir(exist_ok=True)
    with saving(run.start), atomic_folder(run.start) as folder:
        facts = (
            write_copy(folder, base, recipe, corpus.train) if base else write_new_model(folder, recipe, corpus.train)
        )
        write_json(folder / FACTS_FILE, facts)


def make_trainer(run: RunFolder, recipe: Recipe, corpus: Corpus) -> tuple[PairTrainer, dict[str, int]]:
    """A trainer for the model in `run.start`, and the counts of the pairs that it uses and leaves out."""
    codec = load_codec(run.start, recipe.model.prefix)
    model = AutoModelForSeq2SeqLM.from_pretrained(
        run.start, dropout=recipe.model.dropout, attn_implementation=hardware.attention_kernel()
    )
    model.generation_config = _generation_config(model, recipe, beam=1)
    for module in model.modules():
        # from_pretrained unfreezes these, and save_pretrained would drop what they had learnt.
        if "Sinusoidal" in type(module).__name__:
            module.requires_grad_(False)
    limit = min(recipe.data.max_tokens, model.config.max_position_embeddings)
    pairs, examples = _within(limit, corpus.train, codec, recipe)
    _, validation = _within(limit, corpus.validation, codec, recipe)
    unknown = codec.target_vocabulary[codec.unknown]
    counts = {
        "train": len(pairs),
        "validation": len(validation),
        "too_long": len(corpus.train) + len(corpus.validation) - len(pairs) - len(validation),
        "with_unknown_tokens": sum(unknown in target for _, target in examples),
    }
    log.info(f"{len(pairs):,} training and {len(validation):,} validation pairs.")
    if counts["too_long"]:
        log.warning(f"{counts['too_long']:,} pairs are longer than {limit} tokens (data.max_tokens) and are left out.")
    if counts["with_unknown_tokens"]:
        log.warning(f"{counts['with_unknown_tokens']:,} training targets hold tokens that this model cannot write.")
    examples_of = _augmented(limit, pairs, codec, recipe) if recipe.augment != Augment() else lambda _: examples
    stream = BatchStream(examples_of, recipe.training, recipe.seed)
    return PairTrainer(model, recipe, run, codec, stream, validation), counts


def _within(limit: int, pairs: Sequence[Pair], codec: Codec, recipe: Recipe) -> tuple[list[Pair], list[Example]]:
    examples = encode(pairs, codec, recipe.direction)
    kept = [index for index, example in enumerate(examples) if length(example) <= limit]
    if not kept:
        raise UserError(f"All {len(pairs):,} pairs are longer than {limit} tokens. Raise data.max_tokens.")
    return [pairs[index] for index in kept], [examples[index] for index in kept]


def _augmented(limit: int, pairs: list[Pair], codec: Codec, recipe: Recipe) -> Callable[[random.Random], list[Example]]:
    augment = Augmenter(pairs, recipe.augment, recipe.direction)

    def examples_of(rng: random.Random) -> list[Example]:
        examples = encode([augment(pair, rng) for pair in pairs], codec, recipe.direction)
        return [
            example if length(example) <= limit else encode([pair], codec, recipe.direction)[0]
            for pair, example in zip(pairs, examples, strict=True)
        ]

    return examples_of


def _generation_config(model: Any, recipe: Recipe, beam: int) -> GenerationConfig:
    config = model.config
    search = {"num_beams": beam, "length_penalty": recipe.model.length_penalty}
    return GenerationConfig(  # type: ignore[no-untyped-call]
        decoder_start_token_id=config.decoder_start_token_id,
        eos_token_id=config.eos_token_id,
        pad_token_id=config.pad_token_id,
        suppress_tokens=[config.pad_token_id],
        max_length=config.max_position_embeddings,
        **(search if beam > 1 else {}),
    )


def _record(trainer: PairTrainer, corpus: Corpus, counts: dict[str, Any], selection: dict[str, Any]) -> Record:
    recipe, last = trainer.recipe, trainer.history[-1]
    model: Any = trainer.model
    training = {
        "parameters": sum(weight.numel() for weight in model.parameters() if weight.requires_grad),
        "steps": last["step"],
        "epochs": last["epoch"],
        "minutes": last["seconds"] / 60,
        "precision": trainer.precision,
        "hardware": hardware.describe_hardware(trainer.args.world_size),
        "versions": {"torch": str(torch.__version__), "transformers": transformers.__version__},
    }
    return Record(
        direction=recipe.direction,
        notation=corpus.notation,
        gloss_case=corpus.gloss_case,
        prefix=recipe.model.prefix,
        recipe=_without_folders(recipe.model_dump(mode="json")),
        data=corpus.facts | counts,
        training=training | selection,
        history=trainer.history,
    )


def _without_folders(value: Any) -> Any:
    """The record is published, and a local path can tell who trained the model and where."""
    if isinstance(value, dict):
        return {key: _without_folders(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_without_folders, value))
    return Path(value).name if isinstance(value, str) and Path(value).is_absolute() else value


def _write_model(run: RunFolder, model: Any, recipe: Recipe, record: Record) -> None:
    with saving(run.model), atomic_folder(run.model) as folder:
        model.generation_config = _generation_config(model, recipe, recipe.model.beam)
        model.config.use_cache = True
        model.to(getattr(torch, recipe.model.store_as)).save_pretrained(folder)
        # Weights stored at half size still load as float32, which every CPU computes quickly.
        model.config.dtype = torch.float32
        model.config.save_pretrained(folder)
        AutoTokenizer.from_pretrained(run.start).save_pretrained(folder)
        write_record(folder, record)
        plot_curve(folder / CURVE_FILE, record.history)
        write_card(folder)
        # safetensors writes files that only their owner can read.
        for weights in folder.glob("*.safetensors"):
            shutil.copymode(folder / "config.json", weights)
