"""Trees as arrays for the student, both as they were written and as people type."""

import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from rulse.analysis.features import LEMMA_BUCKETS, SLOTS, Role, WordReader, lemma_bucket, writing_style
from rulse.analysis.spelling import CONTRACTIONS, unaccent

from .conventions import RELATIONS
from .scorer import IGNORED
from .trees import Tree

# After a word's features come its answers, the lemma buckets open to it as bits, and its sentence's writing style.
TAG, HEAD, RELATION, BUCKET, OPEN_BUCKETS, STYLE = range(SLOTS, SLOTS + 6)
Examples = dict[int, NDArray[np.int32]]  # by length: (sentences, words, columns)


def without(tree: Tree, dropped: set[int]) -> Tree:
    """Remove words, given by index; if one has dependents, nothing is removed."""
    if not dropped or len(dropped) == len(tree) or any(node.head - 1 in dropped for node in tree):
        return tree
    kept = [index for index in range(len(tree)) if index not in dropped]
    numbers = {0: 0} | {index + 1: number for number, index in enumerate(kept, 1)}
    return [replace(tree[index], head=numbers[tree[index].head]) for index in kept]


def as_typed(tree: Tree, rng: random.Random) -> Tree:
    """A copy without some of its accents, capitals and punctuation."""
    hurried = rng.random() < 0.4
    marks = rng.choices(("all", "¿¡", "¿¡.", "¿¡.,"), (6, 1, 2, 1) if hurried else (3, 2, 2, 1))[0]
    tree = without(tree, {i for i, n in enumerate(tree) if n.upos == "PUNCT" and (marks == "all" or n.form in marks)})
    lost_accents = 1 if hurried else rng.choices((0, 1, 0.5), (6, 3, 1))[0]
    lower, plain_n = hurried or rng.random() < 0.5, lost_accents == 1 and rng.random() < 0.3
    typed = []
    for node in tree:
        form = node.form.lower() if lower else node.form
        if not form.isascii() and rng.random() < lost_accents:
            form = unaccent(form).replace("ñ", "n") if plain_n else unaccent(form)
        typed.append(node if form == node.form else replace(node, form=form))
    return typed


class Encoder:
    def __init__(self, reader: WordReader) -> None:
        self.reader = reader
        self.tag_ids = {tag: index for index, tag in enumerate(reader.dictionary.tags)}
        self.relation_ids = {relation: index for index, relation in enumerate(RELATIONS)}
        self.word = cache(self._word)

    def _word(self, form: str, role: Role, lemma: str, tag: str) -> tuple[bytes, int, int, int]:
        entry = self.reader.entry(form, role)
        buckets = {lemma_bucket(reading.lemma) for reading in entry.readings}
        bucket = lemma_bucket(lemma) if len(buckets) > 1 and lemma_bucket(lemma) in buckets else IGNORED
        bits = sum(1 << number for number in buckets) or (1 << LEMMA_BUCKETS) - 1
        return entry.features, self.tag_ids.get(tag, IGNORED), bucket, bits

    def encode(self, trees: Iterator[Tree]) -> Examples:
        features: dict[int, bytearray] = defaultdict(bytearray)
        answers: dict[int, list[int]] = defaultdict(list)
        for tree in trees:
            style = writing_style(" ".join([node.form for node in tree]))
            for index, node in enumerate(tree):
                role = Role.WORD
                if node.joined:
                    role = Role.ARTICLE if node.upos == "DET" else Role.ENCLITIC
                elif index + 1 < len(tree) and tree[index + 1].joined and node.form.lower() + "l" not in CONTRACTIONS:
                    role = Role.HOST
                packed, tag, bucket, bits = self.word(
                    node.form.lower() if role else node.form, role, node.lemma, node.tag
                )
                features[len(tree)] += packed
                answers[len(tree)] += (tag, node.head, self.relation_ids[node.deprel], bucket, bits, style)
        return {
            length: np.concatenate(
                [
                    np.frombuffer(features[length], np.int32).reshape(-1, length, SLOTS),
                    np.array(answers[length], np.int32).reshape(-1, length, 6),
                ],
                -1,
            )
            for length in features
        }
