import hashlib
import itertools
import json
import shutil
import signal
import time
from types import SimpleNamespace

import pytest

from rulse.cli.running import run
from stand_in_hub import hub  # noqa: F401
from synlse_data import fetch, published, sources, splits, texts
from synlse_data.build import BuildOptions, build
from synlse_data.cli import synlse_data

THINGS = "pan queso libro coche mapa reloj piano barco abrigo sombrero"
VERBS = "compra vende busca pinta lava esconde trae olvida guarda mira"
PLACES = "mercado parque puerto museo"
SENTENCES = [
    f"{name} {verb} un {thing} en el {place}."
    for verb, thing, place in itertools.product(VERBS.split(), THINGS.split(), PLACES.split())
    for name in ("Tom", "María")
]
FURTHER = [f"mi vecino {verb} otro {thing}" for verb, thing in itertools.product(VERBS.split(), THINGS.split()[:2])]


def upstream_files():
    """A small copy of each upstream file, in its format, with a held-out sentence in each corpus."""

    def translations(*pairs):
        return json.dumps({"data": [{"translation": {"le": text, "ls": gloss}} for text, gloss in pairs]})

    rulse = ["el gato duerme", "llueve mucho", "sube el telón", "vengo de el médico", "el gato duerme"]
    rulse += [*FURTHER, "vengo de el médico", "llueve mucho"]
    files = {
        f"{sources.AUTHORS_RULES}/Corpus/corpus-spanish-gloss.csv": "".join(f"{t},{t.upper()} \n" for t in rulse),
        f"{sources.AUTHORS_RULES}/Corpus/corpus-test.csv": 'Frase,Glosa\n"Ana, ven aquí.",ANA-NP AQUÍ VENIR\n',
        f"{sources.AUTHORS_MODELS}/data/dataset_train.json": translations(("hace sol", "SOL"), ("nieva", "NIEVE")),
        f"{sources.AUTHORS_MODELS}/data/dataset_test.json": translations(
            ("nieva", "NIEVE"), ("habrá niebla", "NIEBLA")
        ),
        f"{sources.AUTHORS_MODELS}/data/dataset_VIGO_test.json": translations(
            ("¿Dónde están las llaves de Eva?", "E+V+A LLAVE(S) DÓNDE")
        ),
    }
    german = {"train": ("im norden regen .", "__ON__ loc-NORD REGEN REGEN"), "dev": ("sonne .", "SONNE")}
    spanish = {"train": ("Claro.\n", "claro\nya"), "dev": ("Qué frío hace.", "frío"), "test": ("Ya voy.", "ir")}
    for split, (text, gloss) in (german | {"test": ("wind .", "WIND")}).items():
        files[f"{sources.YIN_AND_READ}/data/phoenix2014T.{split}.de"] = text
        files[f"{sources.YIN_AND_READ}/data/phoenix2014T.{split}.gloss"] = gloss
    for split, (text, gloss) in spanish.items():
        files[f"{sources.MCGILL}/lse/data/{split}/eslse_{split}_es.txt"] = text + "\n"
        files[f"{sources.MCGILL}/lse/data/{split}/eslse_{split}_gloss.txt"] = gloss + "\n"
    return {name: content.encode() for name, content in files.items()}


def scale_down(monkeypatch):
    """Pin the small files, and keep every download on loopback."""
    monkeypatch.setattr(fetch, "PINS", {n: hashlib.sha256(data).hexdigest() for n, data in upstream_files().items()})
    monkeypatch.setattr(published, "RULSE_TRAIN_ROWS", 3)
    monkeypatch.setattr(published, "RULSE_TEST_ROWS", 2)
    monkeypatch.setattr(splits, "RULSE_VALIDATION_ROWS", 5)
    monkeypatch.setattr(texts, "everyday_sentences", lambda: [("health", "Me duele la rodilla.")])
    monkeypatch.setattr(fetch, "GITHUB_URL", None)
    monkeypatch.setattr(fetch, "TATOEBA_URL", None)
    monkeypatch.delenv("SYNLSE_MIRROR", raising=False)


def write_mirror(folder):
    for name, content in upstream_files().items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


@pytest.fixture(autouse=True)
def small_sources(monkeypatch, tmp_path):
    scale_down(monkeypatch)
    monkeypatch.setenv("SYNLSE_CACHE", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def upstream():
    return upstream_files()


@pytest.fixture
def mirror(tmp_path):
    return write_mirror(tmp_path / "mirror")


@pytest.fixture
def text_file(tmp_path):
    def write(*lines, name="frases.txt"):
        (tmp_path / name).write_text("\n".join(lines or SENTENCES) + "\n", encoding="utf-8")
        return name

    return write


@pytest.fixture(scope="session")
def first_build(tmp_path_factory):
    root = tmp_path_factory.mktemp("built")
    (root / "frases.txt").write_text("\n".join(SENTENCES), encoding="utf-8")
    with pytest.MonkeyPatch.context() as monkeypatch:
        scale_down(monkeypatch)
        build(
            root / "synlse",
            BuildOptions(mirror=write_mirror(root / "mirror"), texts=[str(root / "frases.txt")], jobs=1),
        )
    return root / "synlse"


@pytest.fixture
def dataset(first_build, tmp_path):
    """A complete build at ./synlse, of the same inputs as `mirror` and `text_file()`."""
    return shutil.copytree(first_build, tmp_path / "synlse")


@pytest.fixture
def snapshot():
    return lambda folder: {str(p.relative_to(folder)): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run `synlse-data` in this process, and check its exit status."""
    monkeypatch.setattr(signal, "signal", lambda *arguments: None)

    def invoke(*arguments, status=0):
        with pytest.raises(SystemExit) as stop:
            run(synlse_data, [str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        assert stop.value.code == status, err
        return SimpleNamespace(out=out, err=err)

    return invoke


@pytest.fixture
def no_waiting(monkeypatch):
    """Retries happen at once."""
    monkeypatch.setattr(time, "sleep", lambda seconds: None)
