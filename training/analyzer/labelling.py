"""The teacher's trees for everyday text, with tags held to the dictionary and the full-form lexicon."""

import csv
import lzma
import math
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from rulse.analysis.decoding import best_trees
from rulse.analysis.dictionary import Reading
from rulse.analysis.features import FREE, Entry, WordReader
from rulse.analysis.spelling import fold
from rulse.analysis.tokenizer import split_sentences

from .conventions import RELATIONS, normalise_word
from .teacher import NEWS_STYLE, WEB_STYLE, Teacher
from .trees import Node, Tree

LONGEST = 32
LEAST_CONFIDENCE = 0.35
EAGLES_CLASSES = {"VERB": "V", "AUX": "V", "NOUN": "N", "ADJ": "A"}
_CONVERSATIONAL = re.compile(r"[¿¡]|\b(usted\w*|vosotr\w+|os|te|favor)\b|[áé]is\b|[áéí]\w+(me|te|l[aeo]s?|nos)\b")


def sentence_key(text: str) -> str:
    return " ".join(re.findall(r"\w+", fold(text)))


def excluded_sentences(cases: Path | None) -> set[str]:
    keys = set()
    for path in cases.glob("*.tsv") if cases else ():
        with path.open(encoding="utf-8") as file:
            for row in csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
                keys |= {sentence_key(part) for cell in row for part in (cell, *re.split("[.?!]", cell))}
    return keys


def everyday_sentences(files: list[Path], excluded: set[str]) -> list[list[str]]:
    """Tokenised sentences, the most useful first: short, conversational, and with rare words."""
    sentences: dict[str, tuple[list[str], float]] = {}
    for path in files:
        # Learners' essays are long and have errors; small files were written for their vocabulary.
        weight = 0.25 if path.stem == "cowsl2h" else 1 if path.stat().st_size > 1_000_000 else 3
        for line in path.read_text(encoding="utf-8").splitlines():
            for tokens in split_sentences(line):
                text = line[tokens[0][1] : tokens[-1][2]]
                if len(tokens) <= LONGEST and not text.isupper() and (key := sentence_key(text)) not in excluded:
                    bonus = 2 if _CONVERSATIONAL.search(text) else 1
                    sentences.setdefault(key, ([token[0] for token in tokens], weight * bonus))
    counts = Counter(form for forms, _ in sentences.values() for form in forms)
    rng = random.Random(0)

    def priority(forms: list[str], weight: float) -> float:
        novelty = sum(counts[form] ** -0.5 for form in forms) + 2 * counts[forms[0]] ** -0.5
        return rng.expovariate(weight * novelty / len(forms))

    return [forms for forms, _ in sorted(sentences.values(), key=lambda pair: priority(*pair))]


def lexicon_classes(data: Path) -> dict[str, set[str]]:
    """The first letters of each form's EAGLES tags, names aside."""
    classes: dict[str, set[str]] = defaultdict(set)
    with lzma.open(data / "lexicon" / "es-forms.tsv.xz", "rt", encoding="utf-8") as file:
        for form, _, tag in (line.split("\t") for line in file):
            if not tag.startswith("NP"):
                classes[form].add("VA" if tag.startswith("VMP") else tag[0])
    return {form: set("".join(letters)) for form, letters in classes.items()}


def tag_likeness(first: str, second: str) -> float:
    """Lets the teacher's belief flow to tags that it has seldom seen, such as second persons."""
    one, other = Node("", tag=first), Node("", tag=second)
    classes = {one.upos, other.upos}
    distance = 0 if len(classes) == 1 else 4 if classes in ({"VERB", "AUX"}, {"NOUN", "ADJ"}) else 10
    return math.exp(-distance - 1.2 * len(one.feats.items() ^ other.feats.items()))


class Labeller:
    def __init__(self, teacher: Teacher, reader: WordReader, classes: dict[str, set[str]]) -> None:
        self.teacher, self.reader, self.classes = teacher, reader, classes
        self.tags = reader.dictionary.tags
        self.verb_tags = np.isin(reader.upos, ("VERB", "AUX"))
        self.likeness = torch.tensor([[tag_likeness(known, tag) for tag in self.tags] for known in teacher.tags])

    def label(self, sentences: list[list[str]]) -> Iterator[Tree]:
        tokens = sorted(map(self.reader.words, sentences), key=lambda sentence: sum(map(len, sentence)))
        for start in range(0, len(tokens), 96):
            yield from self._label_batch(tokens[start : start + 96])

    @torch.inference_mode()
    def _label_batch(self, batch: list[list[tuple[Entry, ...]]]) -> Iterator[Tree]:
        trees = [
            [Node(e.form, joined=place > 0) for token in tokens for place, e in enumerate(token)] for tokens in batch
        ]
        states, present = self.teacher.encode(trees)
        tag_scores, arc_scores, pairs = self.teacher.scorer(self.teacher.in_style(states, NEWS_STYLE), present)
        *_, web_pairs = self.teacher.scorer(self.teacher.in_style(states, WEB_STYLE), present)
        beliefs, arcs = (tag_scores.softmax(-1) @ self.likeness).numpy(), arc_scores.softmax(-1).numpy()
        heads = torch.zeros(present.shape, dtype=torch.long)
        for row, tree in enumerate(trees):
            size = len(tree) + 1
            heads[row, :size] = torch.from_numpy(best_trees(arcs[row : row + 1, :size, :size])[0])
        news, web = (
            (self.teacher.scorer.relations(p, heads)[..., 1:].argmax(-1) + 1).tolist() for p in (pairs, web_pairs)
        )
        for row, (tree, tokens) in enumerate(zip(trees, batch, strict=True)):
            confidence = 1.0
            for index, (node, entry) in enumerate(zip(tree, (e for token in tokens for e in token), strict=True), 1):
                node.head = int(heads[row, index])
                node.deprel = RELATIONS[news[row][index]] if node.head else "root"
                if node.deprel in ("obj", "obl") and RELATIONS[web[row][index]] in ("obj", "obl"):
                    node.deprel = RELATIONS[web[row][index]]
                fit = self._tag(node, entry, beliefs[row, index], index > 1 and tree[index - 2].form[0].isalnum())
                if node.upos != "PUNCT":
                    confidence = min(confidence, arcs[row, index, node.head], 10 * fit)
            if confidence >= LEAST_CONFIDENCE:
                yield tree

    def _tag(self, node: Node, entry: Entry, beliefs: NDArray[np.float32], inner: bool) -> float:
        """Returns how far the teacher agrees: a tree built on another part of speech is likely wrong."""
        word = entry.form.lower()
        tags = [tag for tag, cost in enumerate(entry.costs) if cost == FREE]
        if word in self.classes:
            letters = self.classes[word] | {""} | ({"N"} if "A" in self.classes[word] else set())
            tags = [tag for tag in tags if EAGLES_CLASSES.get(self.reader.upos[tag], "") in letters] or tags
        if not entry.form[0].isupper():
            tags = [tag for tag in tags if tag != self.reader.name_tag]
        elif inner or word not in self.classes:
            tags.append(self.reader.name_tag)
        if not tags:
            return 0
        tag = max(tags, key=lambda tag: beliefs[tag])
        readings = [reading for reading in entry.readings if reading.tag == tag] or [Reading(word, word, tag, 0)]
        node.tag = self.tags[tag]
        node.lemma = max(readings, key=lambda reading: (reading.spelling == word, reading.frequency)).lemma
        normalise_word(node)
        verbal = beliefs[self.verb_tags].sum() / beliefs.sum()
        return 1.0 if "VerbForm=Part" in node.tag else float(verbal if node.upos in ("VERB", "AUX") else 1 - verbal)
