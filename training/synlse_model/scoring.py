"""BLEU, chrF, ROUGE-L and exact match, with bootstrap intervals and a paired test. All are from 0 to 100."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sacrebleu.metrics import BLEU, CHRF  # type: ignore[attr-defined]

from rulse.errors import UserError
from synlse_model.directions import as_direction, unknown

METRICS = ("bleu", "chrf", "rouge_l", "exact_match")
TOKENIZERS = ("13a", "none", "intl", "char")
RESAMPLES = 1000
SEED = 12345
ORDERS = (1, 2, 3, 4)
Statistics = NDArray[np.float64]
"""A row for each sentence. Any set of sentences is scored from the sum of its rows."""
_BLEU, _CHRF, _ROUGE, _EXACT, _COUNT = slice(0, 10), slice(10, 28), 28, 29, 30


class Scorer:
    """Glosses are split on spaces only, since `13a` would cut `-PL` off and inflate BLEU. Their case means nothing."""

    def __init__(self, direction: str, *, lowercase: bool = False, tokenize: str | None = None) -> None:
        if tokenize not in (None, *TOKENIZERS):
            raise unknown("tokenizer", tokenize, TOKENIZERS)
        self._glosses = as_direction(direction) == "text2gloss"
        self._lowercase = lowercase or self._glosses
        self._bleu = BLEU(self._lowercase, force=True, tokenize=tokenize or ("none" if self._glosses else "13a"))
        self._chrf = CHRF(lowercase=self._lowercase)

    def bleu(self, outputs: Sequence[str], references: Sequence[str]) -> float:
        return float(self._bleu.corpus_score(outputs, [references]).score)

    def statistics(self, outputs: Sequence[str], references: Sequence[str]) -> Statistics:
        from rouge_score.rouge_scorer import RougeScorer

        if len(outputs) != len(references) or not references:
            raise UserError(f"There are {len(outputs):,} outputs for {len(references):,} references. Each needs one.")
        rouge = RougeScorer(["rougeL"], tokenizer=self)
        pairs = list(zip(references, outputs, strict=True))
        return np.column_stack(
            [
                self._bleu._extract_corpus_statistics(outputs, [references]),
                self._chrf._extract_corpus_statistics(outputs, [references]),
                [rouge.score(reference, output)["rougeL"].fmeasure for reference, output in pairs],
                [self._words(reference) == self._words(output) for reference, output in pairs],
                np.ones(len(pairs)),
            ]
        )

    def tokenize(self, line: str) -> list[str]:
        """For ROUGE, whose own tokeniser drops accented letters and ñ."""
        return line.lower().split() if self._glosses else re.findall(r"\w+", line.lower())

    def summary(self, statistics: Statistics, intervals: bool = True) -> dict[str, Any]:
        total = statistics.sum(0)
        scores: dict[str, Any] = {"pairs": len(statistics)} | dict(zip(METRICS, self._metrics(total), strict=True))
        scores |= {f"bleu_{order}": _bleu(total, order).score for order in ORDERS}
        scores |= {
            f"precision_{order}": value for order, value in zip(ORDERS, _bleu(total, 4, "none").precisions, strict=True)
        }
        if intervals:
            bounds = np.percentile(self._resampled(statistics), (2.5, 97.5), axis=0).T.tolist()
            scores |= {f"{metric}_interval": bound for metric, bound in zip(METRICS, bounds, strict=True)}
        return scores | {
            "bleu_signature": str(self._bleu.get_signature()),
            "chrf_signature": str(self._chrf.get_signature()),
        }

    def paired_test(self, first: Statistics, second: Statistics) -> dict[str, float]:
        """For each metric, the p-value of the difference between two systems, by sacreBLEU's paired bootstrap."""
        observed = np.abs(np.subtract(self._metrics(first.sum(0)), self._metrics(second.sum(0))))
        differences = np.abs(self._resampled(first) - self._resampled(second))
        # Ties count, so that two identical systems get 1 and not 0.001.
        as_large = (differences - differences.mean(0) >= observed).sum(0)
        return dict(zip(METRICS, ((as_large + 1) / (RESAMPLES + 1)).tolist(), strict=True))

    def _resampled(self, statistics: Statistics) -> NDArray[np.float64]:
        """The seed is fixed, so two systems are scored on the same draws."""
        rng, size = np.random.default_rng(SEED), len(statistics)
        draws = (np.bincount(rng.integers(size, size=size), minlength=size) for _ in range(RESAMPLES))
        return np.array([self._metrics(times @ statistics) for times in draws])

    def _metrics(self, total: Statistics) -> list[float]:
        chrf = self._chrf._compute_score_from_stats(total[_CHRF].tolist()).score
        return [_bleu(total, 4).score, chrf, *(100 * total[[_ROUGE, _EXACT]] / total[_COUNT]).tolist()]

    def _words(self, line: str) -> list[str]:
        return (line.lower() if self._lowercase else line).split()


def _bleu(total: Statistics, order: int, smoothing: str = "exp") -> Any:
    length, reference_length, *counts = map(int, total[_BLEU])
    return BLEU.compute_bleu(
        counts[:order], counts[4:][:order], length, reference_length, smoothing, max_ngram_order=order
    )


def score(
    outputs: Sequence[str],
    references: Sequence[str],
    direction: str,
    *,
    lowercase: bool = False,
    tokenize: str | None = None,
    intervals: bool = False,
) -> dict[str, Any]:
    scorer = Scorer(direction, lowercase=lowercase, tokenize=tokenize)
    return scorer.summary(scorer.statistics(outputs, references), intervals)
