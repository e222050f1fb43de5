"""XLM-R fine-tuned as a tagger and parser. It labels everyday text for the student and is not shipped."""

import random
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from tqdm import tqdm
from transformers import AutoModel, AutoTokenizer

from .conventions import RELATIONS, normalise
from .scorer import IGNORED, TreeScorer, cross_entropy, learning_rate_share
from .trees import Tree, gold_trees

PRETRAINED = "FacebookAI/xlm-roberta-base"
LAYERS, FROZEN_LAYERS = 8, 3  # syntax is strongest in the middle layers, so the top four are dropped
NEWS_STYLE, WEB_STYLE = 0, 1  # AnCora calls prepositional complements objects; GSD and COSER do not
BATCH_WORDS = 450
LONGEST = 70


class Teacher(nn.Module):
    def __init__(self, tags: list[str]) -> None:
        super().__init__()
        self.tags = tags
        self.tokenizer = AutoTokenizer.from_pretrained(PRETRAINED)
        self.encoder = AutoModel.from_pretrained(
            PRETRAINED,
            num_hidden_layers=LAYERS,
            add_pooling_layer=False,
            attention_probs_dropout_prob=0.0,
            hidden_dropout_prob=0.0,
        )
        self.encoder.embeddings.requires_grad_(False)
        self.encoder.encoder.layer[:FROZEN_LAYERS].requires_grad_(False)
        self.styles = nn.Parameter(torch.zeros(2, 768))
        self.mix = nn.Linear(768, 768)
        self.scorer = TreeScorer(768, 256, 256, len(tags))

    def encode(self, trees: Sequence[Tree]) -> tuple[Tensor, Tensor]:
        """Each word's state is the mean of its first and last piece; endings carry the inflection."""
        encoded = self.tokenizer([[node.form for node in tree] for tree in trees], is_split_into_words=True)
        first = torch.zeros(len(trees), max(map(len, trees)) + 1, dtype=torch.long).tolist()
        last = [row[:] for row in first]
        for row in range(len(trees)):
            for piece, word in enumerate(encoded.word_ids(row)):
                if word is not None:
                    first[row][word + 1] = first[row][word + 1] or piece
                    last[row][word + 1] = piece
        pieces = pad_sequence([torch.tensor(ids) for ids in encoded["input_ids"]], True, self.tokenizer.pad_token_id)
        states = self.encoder(pieces, attention_mask=pieces != self.tokenizer.pad_token_id).last_hidden_state
        rows = torch.arange(len(trees))[:, None]
        present = torch.arange(len(first[0]))[None] <= torch.tensor([len(tree) for tree in trees])[:, None]
        return (states[rows, torch.tensor(first)] + states[rows, torch.tensor(last)]) / 2, present

    def in_style(self, states: Tensor, style: Tensor | int) -> Tensor:
        return states + nn.functional.gelu(self.mix(states) + 10 * self.styles[style].unsqueeze(-2))

    def loss(self, trees: Sequence[Tree], styles: Sequence[int]) -> Tensor:
        tag_ids = {tag: index for index, tag in enumerate(self.tags)}
        rows = [
            [(IGNORED,) * 3] + [(tag_ids.get(n.tag, IGNORED), n.head, RELATIONS.index(n.deprel)) for n in tree]
            for tree in trees
        ]
        tags, heads, relations = pad_sequence([torch.tensor(row) for row in rows], True, IGNORED).unbind(-1)
        states, present = self.encode(trees)
        tag_scores, arcs, pairs = self.scorer(self.in_style(states, torch.tensor(styles)), present)
        relation_scores = self.scorer.relations(pairs, heads)
        return cross_entropy(tag_scores, tags) + cross_entropy(arcs, heads) + cross_entropy(relation_scores, relations)


def is_conversational(tree: Tree) -> bool:
    return len(tree) < 14 or any(node.form == "?" or "Person=2" in node.tag or "Person=1" in node.tag for node in tree)


def batches(examples: list[tuple[Tree, int]], rng: random.Random) -> Iterator[list[tuple[Tree, int]]]:
    while True:
        groups: list[list[tuple[Tree, int]]] = [[]]
        for example in sorted(examples, key=lambda example: len(example[0]) + 2 * rng.random()):
            if len(groups[-1]) * len(example[0]) > BATCH_WORDS:
                groups.append([])
            groups[-1].append(example)
        rng.shuffle(groups)
        yield from groups


def train_teacher(data: Path, silver: list[Tree], minutes: float) -> Teacher:
    """The last third of the time goes to the gold trees and the most conversational silver ones."""
    rng = random.Random(0)
    torch.manual_seed(0)
    gold = [
        (normalise(tree), NEWS_STYLE if treebank == "ancora" else WEB_STYLE)
        for treebank in ("ancora", "gsd", "coser")
        for tree in gold_trees(data, treebank)
        if len(tree) <= LONGEST
    ]
    news = [(tree, NEWS_STYLE) for tree in silver if len(tree) <= LONGEST]
    spoken = [example for example in news if is_conversational(example[0])]
    teacher = Teacher(sorted({node.tag for tree, _ in gold + news for node in tree})).train()
    early, late = batches(news + gold, rng), batches(gold * 2 + spoken + news[::10], rng)
    pretrained = [weight for weight in teacher.encoder.parameters() if weight.requires_grad]
    fresh = [weight for name, weight in teacher.named_parameters() if not name.startswith("encoder.")]
    rates = (2e-4, 1.5e-3)
    optimiser = torch.optim.AdamW([{"params": pretrained}, {"params": fresh}], betas=(0.9, 0.98), fused=True)
    start = time.monotonic()
    with tqdm(desc="teacher", unit=" words", mininterval=20) as bar:
        while (progress := (time.monotonic() - start) / (60 * minutes)) < 1:
            for group, rate in zip(optimiser.param_groups, rates, strict=True):
                group["lr"] = rate * learning_rate_share(progress, 0.06)
            trees, styles = zip(*next(early if progress < 2 / 3 else late), strict=True)
            with torch.autocast("cpu", torch.bfloat16):
                loss = teacher.loss(trees, styles)
            torch.autograd.backward(loss)
            nn.utils.clip_grad_norm_(pretrained + fresh, 2.0, foreach=True)
            optimiser.step()
            optimiser.zero_grad()
            bar.set_postfix(loss=loss.item(), refresh=False)
            bar.update(sum(map(len, trees)))
    return teacher


def save_teacher(teacher: Teacher, path: Path) -> None:
    trained = {name: weight.data for name, weight in teacher.named_parameters() if weight.requires_grad}
    torch.save({"tags": teacher.tags, "weights": trained}, path)


def load_teacher(path: Path) -> Teacher:
    saved = torch.load(path)
    teacher = Teacher(saved["tags"])
    teacher.load_state_dict(saved["weights"], strict=False)
    return teacher.eval().bfloat16()
