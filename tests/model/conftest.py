import itertools
import random

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from click.testing import CliRunner

from stand_in_hub import hub  # noqa: F401
from synlse_model.cli import cli
from synlse_model.directions import Pair
from synlse_model.recipe import load_recipe

NOUNS = ["pan", "coche", "libro", "café", "queso", "piano", "reloj", "jamón", "barco", "paño"]
SUBJECTS = ["médico", "niño", "vecino", "abuelo", "perro", "maestro", "gato", "pintor"]
VERBS = {"compra": "COMPRAR", "vende": "VENDER", "quiere": "QUERER", "mira": "MIRAR", "pierde": "PERDER"}
TINY = {
    "model.width": 48,
    "model.feed_forward": 96,
    "model.heads": 2,
    "model.encoder_layers": 1,
    "model.decoder_layers": 1,
    "model.dropout": 0,
    "training.precision": "float32",
    "training.accumulate": 1,
    "training.batch_size": 400,
    "training.warmup_steps": 10,
    "training.epochs": 1,
    "data.validation_size": 20,
}


def toy_pairs():
    """A language of 800 sentences that a tiny model learns in seconds."""
    pairs = [
        Pair(
            f"El {subject} {'no ' * negated}{verb} un {noun}.",
            f"{subject} {noun} {VERBS[verb]}{' NO' * negated}".upper(),
            "negative" if negated else "plain",
        )
        for subject, noun, verb, negated in itertools.product(SUBJECTS, NOUNS, VERBS, (0, 1))
    ]
    random.Random(0).shuffle(pairs)
    return pairs


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SYNLSE_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("CUDA_VISIBLE_DEVICES", "")
        yield


@pytest.fixture(scope="session")
def pairs():
    return toy_pairs()


@pytest.fixture(scope="session")
def dataset(tmp_path_factory, pairs):
    folder = tmp_path_factory.mktemp("synlse")
    small = {"train": pairs[:100], "validation": pairs[700:710], "test": pairs[740:760]}
    configs = {
        "main": {"train": pairs[:700], "validation": pairs[700:740], "test": pairs[740:]},
        "phoenix": small,
        "rulse": small,
        "transphoenix": {"train": pairs[:100] + pairs[740:743], "test": pairs[740:760]},
        "vallse": {"uvigo": pairs[760:780], "authors": pairs[780:795]},
    }
    for config, splits in configs.items():
        (folder / "data" / config).mkdir(parents=True)
        for split, rows in splits.items():
            table = pa.Table.from_pylist([row._asdict() for row in rows])
            pq.write_table(table, folder / "data" / config / f"{split}.parquet")
    return folder


@pytest.fixture(scope="session")
def tiny(dataset):
    def make(name="compact", /, **changes):
        dotted = {key.replace("__", "."): value for key, value in changes.items()}
        return load_recipe(name, TINY | {"data.dataset": str(dataset)} | dotted)

    return make


@pytest.fixture(scope="session")
def tiny_options():
    return [f"--set={key}={value}" for key, value in TINY.items()]


@pytest.fixture(scope="session")
def learnt(tmp_path_factory, tiny):
    """A gloss2text checkpoint that has really learnt the toy language."""
    from synlse_model.fitting.train import train

    recipe = tiny(training__epochs=14, training__learning_rate=0.01, training__validate_every=80)
    return train(recipe, tmp_path_factory.mktemp("learnt"))


@pytest.fixture
def command():
    """Run synlse-model in this process and return its standard output. Errors are raised."""

    def run(*arguments):
        result = CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    return run
