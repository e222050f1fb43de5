"""Trains the student for a given time, from where it last stopped."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from tqdm import tqdm

from rulse.analysis.features import LEMMA_BUCKETS, SLOTS
from rulse.analysis.spelling import fold

from .examples import BUCKET, HEAD, OPEN_BUCKETS, RELATION, STYLE, TAG, Examples
from .scorer import IGNORED, cross_entropy
from .student import Student

VOCABULARY, VECTOR_WIDTH = 60_000, 192
BATCH_WORDS = 1200
LEARNING_RATE, EMBEDDING_RATE, DROPOUT = 3e-3, 0.12, 0.2


def vocabulary_with_vectors(training_words: Iterable[str]) -> tuple[list[str], Tensor]:
    """The words of the training data, then the commonest others, with their fastText vectors."""
    import spacy

    table = spacy.load("es_core_news_md", exclude=["ner", "parser", "morphologizer"]).vocab
    rows: dict[str, int] = {}
    for key, row in table.vectors.key2row.items():
        word = table.strings[key]
        if word.isalpha() or len(word) == 1:
            rows.setdefault(fold(word), row)
    counts = Counter(map(fold, training_words))
    seen = [word for word, count in counts.most_common() if word in rows or count > 3]
    words = list(dict.fromkeys([*seen, *rows]))[:VOCABULARY]
    vectors = nn.functional.normalize(torch.tensor(np.asarray(table.vectors.data)))
    vectors -= vectors.mean(0)
    vectors = vectors @ torch.linalg.svd(vectors, full_matrices=False).Vh[:VECTOR_WIDTH].T
    vectors = torch.cat([vectors / vectors.std() * 0.7, torch.zeros(1, VECTOR_WIDTH)])
    return words, vectors[[-1, *(rows.get(word, -1) for word in words)]]


def batches(sources: list[tuple[Examples, float]], rng: np.random.Generator) -> Iterator[NDArray[np.int32]]:
    """Batches of one sentence length. Each source supplies its given share of the words."""
    while True:
        drawn: dict[int, list[NDArray[np.int32]]] = {}
        for examples, share in sources:
            words = sum(length * len(rows) for length, rows in examples.items())
            for length, rows in examples.items():
                count = rng.poisson(len(rows) * share * 1e6 / words)
                drawn.setdefault(length, []).append(rows[np.resize(rng.permutation(len(rows)), count)])
        round_: list[NDArray[np.int32]] = []
        for length, parts in drawn.items():
            rows = rng.permutation(np.concatenate(parts))
            # Few distinct shapes, because the CPU's matrix library compiles a kernel for each.
            size = max(1, BATCH_WORDS // (length + 1) // (1 if length < 45 else 2))
            round_ += [rows[start : start + size] for start in range(0, len(rows) - size + 1, size)]
        yield from (round_[index] for index in rng.permutation(len(round_)))


def loss_of(student: Student, batch: Tensor) -> Tensor:
    states = student(batch[..., :SLOTS], batch[:, 0, STYLE], DROPOUT)
    answers = nn.functional.pad(batch, (0, 0, 1, 0), value=IGNORED)
    tags, arcs, pairs = student.scorer(states, torch.ones(states.shape[:2], dtype=torch.bool))
    closed = (answers[..., OPEN_BUCKETS, None] >> torch.arange(LEMMA_BUCKETS)) & 1 == 0
    lemmas = student.lemmas(states).float().masked_fill(closed, -1e4)
    return (
        cross_entropy(tags, answers[..., TAG])
        + cross_entropy(arcs, answers[..., HEAD])
        + cross_entropy(student.scorer.relations(pairs, answers[..., HEAD]), answers[..., RELATION])
        + cross_entropy(lemmas, answers[..., BUCKET]).nan_to_num() / 2
    )


class RowAdagrad:
    """Adagrad with one step size for each row of an embedding table, touching only the rows in use."""

    def __init__(self, table: Tensor) -> None:
        self.table, self.squares = table, torch.full((len(table),), 1e-9)

    @torch.no_grad()
    def step(self, rate: float) -> None:
        assert self.table.grad is not None
        rows, places = torch.unique(self.table.grad._indices()[0], return_inverse=True)
        gradient = torch.zeros(len(rows), self.table.shape[1]).index_add_(0, places, self.table.grad._values())
        self.squares[rows] += gradient.square().mean(1)
        self.table.index_add_(0, rows, gradient * self.squares[rows, None].rsqrt(), alpha=-rate)
        self.table.grad = None


class Muon:
    """Momentum made orthogonal, for weight matrices: it needs far fewer steps than Adam."""

    def __init__(self, matrices: list[Tensor]) -> None:
        self.matrices, self.momenta = matrices, [torch.zeros_like(matrix) for matrix in matrices]

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for matrix, momentum in zip(self.matrices, self.momenta, strict=True):
            assert matrix.grad is not None
            momentum.lerp_(matrix.grad, 0.1)
            update = matrix.grad.lerp_(momentum, 0.9).bfloat16()
            update = update / (update.norm() + 1e-7)
            for _ in range(4):
                gram = update.T @ update
                polynomial = torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315)  # a Newton-Schulz step
                update = torch.addmm(update, update, polynomial, beta=3.4445)
            matrix.mul_(1 - rate * 0.05).add_(update, alpha=-rate * 0.2 * len(matrix) ** 0.5)
            matrix.grad = None


def fit(
    student: Student, sources: list[tuple[Examples, float]], minutes: float, checkpoint: Path, until: float = 1
) -> int:
    """Stops at the share `until` of the time, and returns the words seen. Writes a checkpoint every minute."""
    done, words = 0.0, 0
    tables = [RowAdagrad(student.words.weight), RowAdagrad(student.hashed.weight)]
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        student.load_state_dict(saved["weights"])
        done, words = saved["seconds"], saved["words"]
        for table, squares in zip(tables, saved["squares"], strict=True):
            table.squares = squares
    dense = {name: weight for name, weight in student.named_parameters() if not name.startswith(("words", "hashed"))}
    matrices: list[Tensor] = [w for name, w in dense.items() if ".weight_" in name or name == "scorer.project.weight"]
    muon = Muon(matrices)
    others = [weight for weight in dense.values() if not any(weight is matrix for matrix in matrices)]
    adam = torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0, fused=True)
    start, saved_at = time.monotonic() - done, done
    stream = batches(sources, np.random.default_rng(words))
    with tqdm(desc="student", unit=" words", initial=words, mininterval=20) as bar:
        step, average = 0, 0.0
        while done < 60 * minutes * until:
            step += 1
            share = min(step / 50, 1.0, 0.01 + 1.3 * (1 - done / (60 * minutes)))
            for _ in range(2):  # two lengths to a step
                batch = torch.from_numpy(next(stream)).long()
                with torch.autocast("cpu", torch.bfloat16):
                    loss = loss_of(student, batch)
                torch.autograd.backward(loss * batch[..., 0].numel() / BATCH_WORDS)
                for table in tables:
                    table.step(EMBEDDING_RATE * share)
                average += 0.01 * (loss.item() - average)
                words += batch[..., 0].numel()
            adam.param_groups[0]["lr"] = LEARNING_RATE * share
            adam.step()
            adam.zero_grad()
            muon.step(LEARNING_RATE * share)
            bar.set_postfix(loss=average, refresh=False)
            bar.update(words - bar.n)
            done = time.monotonic() - start
            if done - saved_at > 60 or done >= 60 * minutes * until:
                state = {"weights": student.state_dict(), "squares": [table.squares for table in tables]}
                torch.save(state | {"seconds": done, "words": words}, checkpoint.with_suffix(".partial"))
                checkpoint.with_suffix(".partial").replace(checkpoint)
                saved_at = done
    return words
