"""Training sentences, and the treebank files they come from."""

import gzip
import pickle
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

KEPT_FEATURES = {
    *("Case", "Definite", "Degree", "Gender", "Mood", "Number", "Number[psor]", "NumType", "Person", "Polarity"),
    *("Polite", "Poss", "PronType", "Reflex", "Tense", "VerbForm"),
}
HELD_OUT_EVERY = 10
GOLD_FILES = {"ancora": "es_ancora-ud-dev", "gsd": "es_gsd-ud-dev", "coser": "es_coser-ud-test"}


@dataclass(slots=True)
class Node:
    form: str
    lemma: str = ""
    tag: str = ""  # UPOS, a space, then the features
    head: int = 0
    deprel: str = ""
    joined: bool = False  # continues the previous word's token
    xpos: str = ""

    @property
    def upos(self) -> str:
        return self.tag.partition(" ")[0]

    @property
    def feats(self) -> dict[str, str]:
        return dict(pair.split("=") for pair in self.tag.partition(" ")[2].split("|") if pair)


Tree = list[Node]


def make_tag(upos: str, feats: dict[str, str]) -> str:
    return f"{upos} " + "|".join(f"{key}={feats[key]}" for key in sorted(feats, key=str.lower) if key in KEPT_FEATURES)


def parse_tag(upos: str, feats: str) -> str:
    return make_tag(upos, dict(pair.split("=") for pair in feats.split("|") if "=" in pair))


def treebank_blocks(data: Path, name: str) -> list[str]:
    with gzip.open(data / "treebanks" / f"{name}.conllu.gz", "rt", encoding="utf-8") as file:
        return file.read().strip().split("\n\n")


def gold_blocks(data: Path, treebank: str, *, held_out: bool) -> list[str]:
    """A tenth of each training treebank is kept back to choose between models."""
    blocks = treebank_blocks(data, GOLD_FILES[treebank])
    return [block for index, block in enumerate(blocks) if (index % HELD_OUT_EVERY == 0) == held_out]


def gold_trees(data: Path, treebank: str, *, held_out: bool = False) -> Iterator[Tree]:
    for block in gold_blocks(data, treebank, held_out=held_out):
        tree: Tree = []
        joined = range(0)
        for cells in (line.split("\t") for line in block.splitlines() if not line.startswith("#")):
            if "-" in cells[0]:
                first, last = map(int, cells[0].split("-"))
                joined = range(first + 1, last + 1)
            elif "." not in cells[0]:
                tag = parse_tag(cells[3], cells[5])
                tree.append(Node(cells[1], cells[2], tag, int(cells[6]), cells[7], int(cells[0]) in joined, cells[4]))
        yield tree


def save(value: object, path: Path) -> None:
    """Write a stage's result whole, so that its presence means that the stage is done."""
    partial = path.with_suffix(".partial")
    partial.write_bytes(pickle.dumps(value))
    partial.replace(path)


def load(path: Path) -> Any:
    return pickle.loads(path.read_bytes())
