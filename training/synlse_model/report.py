"""Scores as Markdown tables, which read as well in a terminal as in a card."""

from collections.abc import Sequence
from typing import Any

from synlse_data.markdown import as_text, table

Row = dict[str, Any]
TITLES = {"bleu": "BLEU", "chrf": "chrF", "rouge_l": "ROUGE-L", "exact_match": "Exact"}


def main_scores(rows: Sequence[Row]) -> str:
    def with_interval(row: Row, metric: str) -> str:
        low, high = row[f"{metric}_interval"]
        return f"{row[metric]:.1f} ({low:.1f}–{high:.1f})"

    return table(
        ["Test set", "Source", "System", "Pairs", *TITLES.values()],
        (
            [
                as_text(f"{row['data']} {row['split']}"),
                as_text(row["source"]),
                as_text(row["system"]),
                f"{row['pairs']:,}",
            ]
            + [with_interval(row, metric) for metric in TITLES]
            for row in rows
        ),
    )


def copying_scores(rows: Sequence[Row]) -> list[str]:
    return [
        f"Unseen {kind} carried over by {as_text(row['system'])}: {result['carried']:.1f}% of {result['trials']}."
        for row in rows
        for kind, result in row.get("copying", {}).items()
    ]


def signatures(rows: Sequence[Row]) -> list[str]:
    lines = (
        f"{TITLES[metric]} signature: `{row[f'{metric}_signature']}`" for row in rows for metric in ("bleu", "chrf")
    )
    return list(dict.fromkeys(lines))


def full_report(rows: Sequence[Row]) -> str:
    wholes = [row for row in rows if row["source"] == "all"]
    orders = [(name, order) for name in ("bleu", "precision") for order in (1, 2, 3, 4)]
    details = table(
        ["System", *(f"{TITLES.get(name, 'Precision')}-{order}" for name, order in orders), "Seconds"],
        (
            [
                as_text(row["system"]),
                *(f"{row[f'{name}_{order}']:.2f}" for name, order in orders),
                "" if row["seconds"] is None else f"{row['seconds']:.2f}",
            ]
            for row in wholes
        ),
    )
    tests = [
        f"Paired bootstrap, {row['system']} against {rows[0]['system']}: "
        + ", ".join(f"{TITLES[metric]} p = {value:.3f}" for metric, value in row["p_values"].items())
        for row in wholes[1:]
    ]
    notes = ["In brackets: 95% bootstrap intervals.", *tests, *copying_scores(rows), *signatures(rows)]
    return "\n\n".join([main_scores(rows), details, "\n".join(notes)])
