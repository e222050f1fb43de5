"""The output layers that teacher and student share: tags, biaffine arcs and relations."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from .conventions import RELATIONS

FARTHEST = 20  # heads farther away than this share one distance bias
IGNORED = -100


class TreeScorer(nn.Module):
    def __init__(self, width: int, arc_width: int, relation_width: int, tags: int) -> None:
        super().__init__()
        self.widths = [arc_width, arc_width, relation_width, relation_width, tags]
        self.project = nn.Linear(width, sum(self.widths))
        self.bilinear = nn.Linear(arc_width, arc_width)
        self.distance = nn.Parameter(torch.zeros(2 * FARTHEST + 1))
        self.relation = nn.Linear(relation_width, len(RELATIONS))
        nn.init.zeros_(self.bilinear.weight)

    def forward(self, states: Tensor, present: Tensor) -> tuple[Tensor, Tensor, tuple[Tensor, Tensor]]:
        """Tag scores, arc scores, and the input of `relations`. Position 0 is the root."""
        dependent, head, below, above, tags = self.project(states).split(self.widths, -1)  # (batch, words, width)
        arcs = self.bilinear(functional.leaky_relu(dependent, 0.1)) @ functional.leaky_relu(head, 0.1).mT
        places = torch.arange(states.shape[1])
        distances = places[None] - places[:, None]
        arcs = arcs.float() + self.distance[distances.clamp(-FARTHEST, FARTHEST) + FARTHEST] * (places > 0)
        return tags.float(), arcs.masked_fill(~present[:, None] | (distances == 0), -1e4), (below, above)

    def relations(self, pairs: tuple[Tensor, Tensor], heads: Tensor) -> Tensor:
        below, above = pairs
        above = above.gather(1, heads.clamp(min=0)[..., None].expand_as(above))
        scores: Tensor = self.relation(functional.relu(below + above))
        return scores.float()


def cross_entropy(scores: Tensor, targets: Tensor) -> Tensor:
    return functional.cross_entropy(scores.flatten(0, 1), targets.flatten(), ignore_index=IGNORED)


def learning_rate_share(progress: float, warmup: float) -> float:
    return max(0.01, min(progress / warmup, (1 - progress) / (1 - warmup)))
