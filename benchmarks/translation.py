"""`Translator` against transformers' `generate`: on the same checkpoint, and on a Marian of opus-mt's size.

python benchmarks/translation.py [--dataset synlse] [--sentences 1000]
"""

import os
import time
from collections.abc import Callable
from typing import Any

import click
import torch
import transformers
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer, MarianConfig, MarianMTModel

from synlse_data.markdown import table
from synlse_model import Translator
from synlse_model.corpus import read_split
from synlse_model.directions import DIRECTIONS, Direction, sides
from synlse_model.recipe import Data
from synlse_model.scoring import Scorer

BATCH = 32
OPUS_SENTENCES = 96
OPUS_MT = MarianConfig(
    vocab_size=65_001,
    d_model=512,
    encoder_layers=6,
    decoder_layers=6,
    encoder_attention_heads=8,
    decoder_attention_heads=8,
    encoder_ffn_dim=2048,
    decoder_ffn_dim=2048,
    activation_function="swish",
    max_position_embeddings=512,
    pad_token_id=65_000,
    decoder_start_token_id=65_000,
)


def timed(translate: Callable[[list[str]], list[str]], lines: list[str]) -> tuple[list[str], float]:
    """The outputs, and sentences a second once warm."""
    translate(lines[:2])
    started = time.perf_counter()
    outputs = translate(lines)
    return outputs, len(lines) / (time.perf_counter() - started)


def batches(lines: list[str]) -> list[list[str]]:
    """Sorted by length, which is `generate` at its best."""
    ordered = sorted(lines, key=len)
    return [ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH)]


def compare(direction: Direction, data: Data, sentences: int, model: str | None, threads: int) -> list[str]:
    # Translator would save time on repeated lines.
    references = dict(list(dict(zip(*sides(read_split(data, "test"), direction), strict=True)).items())[:sentences])
    lines = list(references)
    translator = Translator(direction, model, threads=threads)
    tokenizer: Any = AutoTokenizer.from_pretrained(translator.path)
    same: Any = AutoModelForSeq2SeqLM.from_pretrained(translator.path)
    beam = same.generation_config.num_beams or 1
    opus: Any = MarianMTModel(OPUS_MT).train(False)

    def generate(lines: list[str]) -> list[str]:
        outputs: dict[str, str] = {}
        for batch in batches(lines):
            ids = same.generate(**tokenizer(batch, return_tensors="pt", padding=True))
            outputs |= dict(zip(batch, tokenizer.batch_decode(ids, skip_special_tokens=True), strict=True))
        return [outputs[line] for line in lines]

    ours, our_rate = timed(translator.translate_batch, lines)
    theirs, their_rate = timed(generate, lines)
    lengths = dict(zip(lines, map(len, tokenizer(text_target=ours).input_ids), strict=True))

    def generate_large(lines: list[str]) -> list[str]:
        for batch in batches(lines):
            # Random weights never stop by themselves: they write as many tokens as we did on average.
            length = round(sum(lengths[line] for line in batch) / len(batch))
            inputs = tokenizer(batch, return_tensors="pt", padding=True)
            opus.generate(**inputs, num_beams=beam, min_new_tokens=length, max_new_tokens=length)
        return lines

    _, opus_rate = timed(generate_large, lines[:: max(1, len(lines) // OPUS_SENTENCES)])
    unmended = Translator(direction, model, threads=threads, repair=False).translate_batch(lines)  # what int8 costs
    scores = [Scorer(direction).bleu(outputs, list(references.values())) for outputs in (ours, unmended, theirs)]
    return [
        f"{direction}, beam {beam}",
        f"{our_rate:,.0f}",
        f"{their_rate:,.0f} ({our_rate / their_rate:.1f}x)",
        f"{opus_rate:,.1f} ({our_rate / opus_rate:.0f}x)",
        *(f"{bleu:.2f}" for bleu in scores),
    ]


@click.command(help=__doc__)
@click.option("--dataset", default="synlse", show_default=True)
@click.option("--sentences", default=1000, show_default=True)
@click.option("--direction", "directions", type=click.Choice(DIRECTIONS), multiple=True, default=DIRECTIONS)
@click.option("--model", help="[default: the shipped checkpoints]")
@click.option("--threads", default=os.cpu_count(), show_default=True, help="For every system alike.")
def main(dataset: str, sentences: int, directions: tuple[Direction, ...], model: str | None, threads: int) -> None:
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    torch.set_num_threads(threads)
    header = ["Sentences a second", "Translator", "generate", "generate, opus-mt size"]
    header += ["Our BLEU", "Without repair", "generate's BLEU"]
    click.echo(table(header, [compare(way, Data(dataset=dataset), sentences, model, threads) for way in directions]))


if __name__ == "__main__":
    main()
