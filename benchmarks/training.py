"""Pairs a second of `synlse-model train`, against the same model under `Seq2SeqTrainer`'s default settings.

python benchmarks/training.py [--dataset synlse] [--pairs 20000]

Each side trains for one epoch in a new process. The defaults' batch of 8 is slow, so a tuned batch is timed too.
"""

import multiprocessing
import os
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import click

from synlse_data.markdown import table
from synlse_model.corpus import load_corpus
from synlse_model.directions import sides
from synlse_model.recipe import Recipe, load_recipe
from synlse_model.record import read_record

STOCK_SHARE = 0.2  # of the pairs: the stock runs are slow, and their rate is steady


def ours(recipe: Recipe, folder: Path) -> float:
    from synlse_model.fitting.train import train

    record = read_record(train(recipe, folder))
    return float(record.data["train"] / (60 * record.training["minutes"]))


def stock(recipe: Recipe, folder: Path, **settings: Any) -> float:
    import transformers as hf

    tokenizer: Any = hf.AutoTokenizer.from_pretrained(folder / "model")
    config = hf.AutoConfig.from_pretrained(folder / "model")
    model = hf.AutoModelForSeq2SeqLM.from_config(config)  # type: ignore[no-untyped-call]
    pairs = load_corpus(recipe.data).train
    sources, targets = sides(pairs[:: round(1 / STOCK_SHARE)], recipe.direction)
    rows = [tokenizer(source, text_target=target) for source, target in zip(sources, targets, strict=True)]
    trainer = hf.Seq2SeqTrainer(
        model,
        hf.Seq2SeqTrainingArguments(str(folder / "stock"), num_train_epochs=1, save_strategy="no", **settings),
        hf.DataCollatorForSeq2Seq(tokenizer, model),
        [row for row in rows if max(len(row.input_ids), len(row.labels)) <= recipe.data.max_tokens],
    )
    trainer.remove_callback(hf.ProgressCallback)
    return float(trainer.train().metrics["train_samples_per_second"])


@click.command(help=__doc__)
@click.option("--dataset", default="synlse", show_default=True)
@click.option("--pairs", default=20_000, show_default=True)
@click.option("--threads", default=os.cpu_count(), show_default=True, help="For every system alike.")
def main(dataset: str, pairs: int, threads: int) -> None:
    os.environ["OMP_NUM_THREADS"] = str(threads)
    changes = {"data.dataset": dataset, "data.size": pairs, "data.validation_size": 10, "training.epochs": 1}
    recipe = load_recipe("shipped", changes)
    new_process = multiprocessing.get_context("spawn")
    with tempfile.TemporaryDirectory() as name, ProcessPoolExecutor(1, new_process, max_tasks_per_child=1) as pool:
        our_rate = pool.submit(ours, recipe, Path(name)).result()
        rates = {
            "synlse-model train": our_rate,
            "Seq2SeqTrainer, defaults": pool.submit(stock, recipe, Path(name)).result(),
            "Seq2SeqTrainer, 64 pairs a batch, grouped by length": pool.submit(
                stock, recipe, Path(name), per_device_train_batch_size=64, train_sampling_strategy="group_by_length"
            ).result(),
        }
    rows = ([title, f"{rate:,.0f}", f"{our_rate / rate:.1f}x"] for title, rate in rates.items())
    click.echo(table(["Trainer", "Pairs a second", "Ours against it"], rows))


if __name__ == "__main__":
    main()
