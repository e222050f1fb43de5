"""The same scores as an `evaluate` metric that needs no network."""

from typing import Any

import datasets
import evaluate

from synlse_model.scoring import score


class GlossTranslation(evaluate.Metric):  # type: ignore[misc]
    def _info(self) -> Any:
        return evaluate.MetricInfo(
            description="BLEU-1 to 4, n-gram precisions, chrF, ROUGE-L and exact match, for glosses or Spanish.",
            citation="",
            inputs_description="predictions, references, direction; optionally lowercase, tokenize and intervals",
            features=datasets.Features(
                {"predictions": datasets.Value("string"), "references": datasets.Value("string")}
            ),
        )

    def _compute(self, predictions: list[str], references: list[str], direction: str, **options: Any) -> dict[str, Any]:
        return score(predictions, references, direction, **options)
