"""The stages of training. Each leaves a file in the run's folder, and is skipped when that file is there."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeVar, cast

import torch
from torch import Tensor
from tqdm import tqdm

from rulse.analysis.dictionary import Dictionary
from rulse.analysis.features import WordReader

from . import labelling, word_list
from .chatter import messages
from .clauses import Inflector
from .conjugation import Conjugation
from .conventions import normalise
from .corrections import corrected
from .examples import Encoder, Examples, as_typed
from .export import export
from .fitting import fit, vocabulary_with_vectors
from .homographs import reparse_verbless
from .reinflection import Reinflector
from .silver import ancora_silver
from .student import Student
from .teacher import load_teacher, save_teacher, train_teacher
from .trees import GOLD_FILES, Tree, gold_trees, load, save

T = TypeVar("T")
CHUNK_SENTENCES = 4000
TREEBANKS_ONLY = 0.3  # of the student's time
# Each part's share of the words that the student sees, and how much of that is in hurried typing.
MIXTURE = {
    "silver": (0.26, 0.2),
    "ancora": (0.05, 0.2),
    "gsd": (0.06, 0.2),
    "coser": (0.002, 0.3),
    "everyday": (0.43, 0.45),
    "synthetic": (0.2, 0.45),
}


@dataclass
class Run:
    data: Path
    folder: Path
    extra_text: list[Path]
    cases: Path | None

    def stage(self, name: str, make: Callable[[], T]) -> T:
        path = self.folder / f"{name}.pickle"
        if not path.exists():
            save(make(), path)
        return cast(T, load(path))

    @cached_property
    def silver(self) -> list[Tree]:
        return [normalise(tree) for tree in self.stage("silver", lambda: ancora_silver(self.data))]

    @cached_property
    def gold(self) -> dict[str, list[Tree]]:
        return {name: [normalise(tree) for tree in gold_trees(self.data, name)] for name in GOLD_FILES}

    @property
    def treebanks(self) -> list[Tree]:
        return self.silver + [tree for trees in self.gold.values() for tree in trees]

    @cached_property
    def listed_words(self) -> dict[str, str]:
        return word_list.simplemma_words()

    @cached_property
    def verbs(self) -> dict[str, Conjugation]:
        return self.stage("verbs", lambda: word_list.verb_tables(self.listed_words))

    @cached_property
    def first_dictionary(self) -> Dictionary:
        """From the treebanks alone. It fixes the list of tags and guides the teacher."""
        return self.stage(
            "first-dictionary", lambda: word_list.build_dictionary(self.treebanks, self.listed_words, self.verbs)
        )

    @cached_property
    def sentences(self) -> list[list[str]]:
        files = sorted((self.data / "text").glob("*.txt")) + self.extra_text
        return self.stage(
            "sentences", lambda: labelling.everyday_sentences(files, labelling.excluded_sentences(self.cases))
        )

    @cached_property
    def vocabulary(self) -> tuple[list[str], Tensor]:
        def make() -> tuple[list[str], Tensor]:
            words = [word for tree in self.treebanks for node in tree for word in (node.form, node.lemma)]
            return vocabulary_with_vectors(words + [form for forms in self.sentences for form in forms])

        return self.stage("vocabulary", make)

    def train_teacher(self, minutes: float) -> None:
        if not (self.folder / "teacher.pt").exists():
            save_teacher(train_teacher(self.data, self.silver, minutes), self.folder / "teacher.pt")

    @cached_property
    def labeller(self) -> labelling.Labeller:
        teacher, reader = load_teacher(self.folder / "teacher.pt"), WordReader(self.first_dictionary, [])
        return labelling.Labeller(teacher, reader, labelling.lexicon_classes(self.data))

    def labelled(self, count: int) -> list[Tree]:
        def chunk(start: int) -> list[Tree]:
            sentences = self.sentences[start : start + CHUNK_SENTENCES]
            return self.stage(f"labelled-{start}", lambda: list(self.labeller.label(sentences)))

        starts = range(0, min(count, len(self.sentences)), CHUNK_SENTENCES)

        def make() -> list[Tree]:
            trees = [tree for start in tqdm(starts, "labelling") for tree in chunk(start)]
            return reparse_verbless(trees, self.labeller, Inflector(self.verbs))

        return self.stage("reparsed", make)

    def everyday(self, count: int) -> tuple[list[Tree], list[Tree]]:
        """The teacher's trees once corrected, and the sentences made from them."""
        inflector, trees = Inflector(self.verbs), self.labelled(count)
        trees = corrected(trees, inflector)
        reinflector = Reinflector(inflector, trees, self.silver)
        for tree in trees:
            reinflector.rename(tree)
        variants = [variant for tree in trees for variant in reinflector.variants(tree)]
        return trees, variants + list(messages(trees + variants, len(trees) // 6))

    def student(self) -> Student:
        torch.manual_seed(0)
        return Student(self.vocabulary[1], len(self.first_dictionary.tags))

    def start_student(self, minutes: float) -> None:
        """Its first lessons are the treebanks alone."""
        encoder = Encoder(WordReader(self.first_dictionary, self.vocabulary[0]))
        sources = encode(encoder, self.treebanks, 1, 0.2)
        fit(self.student(), sources, minutes, self.folder / "student.pt", until=TREEBANKS_ONLY)

    def finish_student(self, count: int, minutes: float, out: Path) -> dict[str, int]:
        """Writes the model to `out` and returns the size of what it learnt from."""
        everyday, synthetic = self.everyday(count)
        tags, vocabulary = self.first_dictionary.tags, self.vocabulary[0]
        dictionary = word_list.build_dictionary(self.treebanks + everyday, self.listed_words, self.verbs, tags)
        parts = {"silver": self.silver, **self.gold, "everyday": everyday, "synthetic": synthetic}
        encoder = Encoder(WordReader(dictionary, vocabulary))
        sources = [source for name, trees in parts.items() for source in encode(encoder, trees, *MIXTURE[name])]
        sizes = {name: sum(map(len, trees)) for name, trees in parts.items()}
        student = self.student()
        sizes["seen"] = fit(student, sources, minutes, self.folder / "student.pt")
        export(student, dictionary, vocabulary, out)
        return sizes


def encode(encoder: Encoder, trees: list[Tree], share: float, typed_share: float) -> list[tuple[Examples, float]]:
    rng = random.Random(0)
    return [
        (encoder.encode(iter(trees)), share * (1 - typed_share)),
        (encoder.encode(as_typed(tree, rng) for tree in trees * (1 + (typed_share > 0.3))), share * typed_share),
    ]
