"""The shipped network: word features, three BiLSTM layers and the shared output layers."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from rulse.analysis.features import HASHED_FEATURES, LEMMA_BUCKETS

from .scorer import TreeScorer

EMBEDDING, HIDDEN, LAYERS, ARC_WIDTH, RELATION_WIDTH = 96, 128, 3, 112, 64
STYLES = 4


def dropout(states: Tensor, rate: float) -> Tensor:
    """One mask for a whole sentence, which is also far cheaper to draw."""
    kept = torch.rand(states.shape[0], 1, states.shape[2]) > rate
    return states * (kept / (1 - rate)).to(states.dtype)


class Student(nn.Module):
    vectors: Tensor

    def __init__(self, vectors: Tensor, tags: int) -> None:
        """`vectors` holds a pretrained vector for each word of the vocabulary, after a row for unknown words."""
        super().__init__()
        self.register_buffer("vectors", vectors)
        self.from_vectors = nn.Linear(vectors.shape[1], EMBEDDING, bias=False)
        self.words = nn.Embedding(len(vectors), EMBEDDING, sparse=True)
        self.hashed = nn.EmbeddingBag(HASHED_FEATURES, EMBEDDING, mode="sum", sparse=True)
        self.styles = nn.Parameter(torch.zeros(STYLES, EMBEDDING))
        self.root = nn.Parameter(torch.randn(1, 1, 3 * EMBEDDING) / 2)
        widths = [3 * EMBEDDING] + [2 * HIDDEN] * (LAYERS - 1)
        self.layers = nn.ModuleList(nn.LSTM(width, HIDDEN, batch_first=True, bidirectional=True) for width in widths)
        self.scorer = TreeScorer(2 * HIDDEN, ARC_WIDTH, RELATION_WIDTH, tags)
        self.lemmas = nn.Linear(2 * HIDDEN, LEMMA_BUCKETS)
        nn.init.zeros_(self.words.weight)
        nn.init.normal_(self.hashed.weight, std=0.05)
        for name, weight in self.layers.named_parameters():
            if name.partition(".")[2].startswith("weight"):
                for gate in weight.data.chunk(4):
                    nn.init.orthogonal_(gate)

    def word_table(self) -> Tensor:
        table: Tensor = self.words.weight + self.from_vectors(self.vectors)
        return table

    def forward(self, features: Tensor, styles: Tensor, rate: float) -> Tensor:
        """States (batch, 1 + words, width) for features (batch, words, slots). `rate` is that of dropout."""
        ids = features[..., :2]
        ids = ids * (torch.rand(*ids.shape[:2], 1) > rate / 3) * (torch.rand(ids.shape) > rate / 3)
        words = self.words(ids) + self.from_vectors(functional.embedding(ids, self.vectors))
        hashed = self.hashed(features[..., 2:].flatten(0, 1)).view(*ids.shape[:2], -1) + self.styles[styles, None]
        states = torch.cat([words.flatten(2), hashed], -1)
        states = torch.cat([self.root.expand(len(states), -1, -1), states], 1).bfloat16().tanh()
        for layer in self.layers:
            states = layer(dropout(states, rate))[0]
        return dropout(states, rate)
