"""The untrained checkpoint that a run starts from: a new model, or a copy of the one to fine-tune."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from transformers import AutoConfig, AutoModelForSeq2SeqLM, AutoTokenizer

from rulse.errors import UserError
from synlse_model.codec import EOS, PAD, load_codec
from synlse_model.directions import Pair, sides
from synlse_model.fitting.subwords import write_subword_tokenizer
from synlse_model.fitting.vectors import start_from_vectors
from synlse_model.fitting.words import write_word_tokenizer
from synlse_model.recipe import MAX_POSITIONS, Model, Recipe
from synlse_model.record import write_json

log = logging.getLogger(__name__)


def write_new_model(folder: Path, recipe: Recipe, pairs: Sequence[Pair]) -> dict[str, Any]:
    """Returns facts for the run's record."""
    settings = recipe.model
    if settings.kind == "stmc":
        write_word_tokenizer(folder, pairs)
    else:
        write_subword_tokenizer(folder, pairs, recipe.direction, settings.vocabulary)
    vocabulary = load_codec(folder).source_vocabulary
    model = new_model(settings, vocabulary)
    facts = {}
    if settings.vectors:
        facts["vectors"] = coverage = start_from_vectors(
            model.get_input_embeddings().weight, vocabulary, settings.vectors
        )
        log.info(f"Vectors cover {coverage['covered']:,} of {coverage['words']:,} words and glosses.")
    model.save_pretrained(folder)
    return facts


def new_model(settings: Model, vocabulary: dict[str, int]) -> Any:
    # The STMC Transformer normalises before each block. Pegasus is the stock class that does, with Marian's positions.
    stmc = settings.kind == "stmc"
    config = AutoConfig.for_model(
        "pegasus" if stmc else "marian",
        vocab_size=len(vocabulary),
        d_model=settings.width,
        encoder_layers=settings.encoder_layers,
        decoder_layers=settings.decoder_layers,
        encoder_attention_heads=settings.heads,
        decoder_attention_heads=settings.heads,
        encoder_ffn_dim=settings.feed_forward,
        decoder_ffn_dim=settings.feed_forward,
        activation_function="relu",
        attention_dropout=settings.dropout if stmc else 0.0,
        activation_dropout=settings.dropout if stmc else 0.0,
        max_position_embeddings=MAX_POSITIONS,
        scale_embedding=True,
        pad_token_id=vocabulary[PAD],
        decoder_start_token_id=vocabulary[PAD],
        eos_token_id=vocabulary[EOS],
        forced_eos_token_id=None,
        # CTranslate2's converter reads these two, and transformers no longer sets them.
        normalize_before=stmc,
        normalize_embedding=False,
    )
    model = AutoModelForSeq2SeqLM.from_config(config)  # type: ignore[no-untyped-call]
    embeddings = model.get_input_embeddings().weight
    with torch.no_grad():
        if stmc:
            for weight in model.parameters():
                if weight.requires_grad and weight.ndim == 2:
                    torch.nn.init.xavier_uniform_(weight)
        else:
            embeddings.normal_(std=0.7 * settings.width**-0.5)  # once scaled, as loud as the positions
        embeddings[vocabulary[PAD]] = 0
    return model


def write_copy(folder: Path, base: Path, recipe: Recipe, pairs: Sequence[Pair]) -> dict[str, Any]:
    """Copy a checkpoint, adding the pieces that these pairs need and that would otherwise become `<unk>`."""
    config = AutoConfig.from_pretrained(base)
    if not config.is_encoder_decoder:
        raise UserError(
            f"{recipe.model.checkpoint} is a {config.model_type} model. Fine-tuning needs a translation model."
        )
    model = AutoModelForSeq2SeqLM.from_pretrained(base, dtype=torch.float32)
    AutoTokenizer.from_pretrained(base).save_pretrained(folder)
    codec = load_codec(base, recipe.model.prefix)
    vocabulary = codec.source_vocabulary
    missing: list[str] = []
    if (
        config.model_type == "marian"
        and vocabulary == codec.target_vocabulary
        and vocabulary[PAD] == len(vocabulary) - 1
    ):
        sources, targets = sides(pairs, recipe.direction)
        rows = codec.split_sources(sources) + codec.split_targets(targets)
        missing = sorted({piece for row in rows for piece in row} - vocabulary.keys())
    if missing:
        log.info(f"Adding {len(missing):,} pieces that the checkpoint's vocabulary lacks.")
        _add_pieces(folder, model, vocabulary, missing)
    model.save_pretrained(folder)
    return {"pieces_added": len(missing)}


def _add_pieces(folder: Path, model: Any, vocabulary: dict[str, int], pieces: list[str]) -> None:
    """Insert pieces before the pad token, which must stay last."""
    old_pad = vocabulary[PAD]
    pad = old_pad + len(pieces)
    model.resize_token_embeddings(pad + 1, mean_resizing=False)
    embeddings = model.get_input_embeddings().weight
    with torch.no_grad():
        known = embeddings[:old_pad]
        embeddings[old_pad:pad] = known.mean(0) + 0.3 * known.std(0) * torch.randn(len(pieces), known.shape[1])
        embeddings[pad] = 0
    for config in (model.config, model.generation_config):
        config.pad_token_id = config.decoder_start_token_id = pad

    extended = vocabulary | {token: index for index, token in enumerate([*pieces, PAD], old_pad)}
    files = [folder / "vocab.json", *folder.glob("target_vocab.json")]
    for file in files:
        write_json(file, extended)
    # Made anew, since the saved settings hold the pad token's old id.
    old = AutoTokenizer.from_pretrained(folder)
    type(old)(
        *map(str, [folder / "source.spm", folder / "target.spm", *files]),
        source_lang=old.source_lang,
        target_lang=old.target_lang,
        separate_vocabs=old.separate_vocabs,
        model_max_length=old.model_max_length,
    ).save_pretrained(folder)
