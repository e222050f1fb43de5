"""The report: each table of the paper, with our mean and spread beside its values."""

from collections import defaultdict
from pathlib import Path
from statistics import mean, stdev

from rulse.files.text import write_lines
from synlse_data.markdown import as_text, table
from synlse_model.experiments.figures import draw_figures
from synlse_model.experiments.grid import Grid, Result
from synlse_model.experiments.plan import Row, Table
from synlse_model.report import signatures

REPORT_FILE = "tables.md"
NOT_RUN = "not run"
LEGEND = (
    "Each cell is our mean ± standard deviation over seeds, then the paper's value in brackets. In rows marked †, the "
    "paper's BLEU-n are n-gram precisions, and so are ours; the BLEU column is always corpus BLEU."
)


def write_report(grid: Grid) -> Path:
    sections = ["# The paper's experiments", LEGEND]
    for number, spec in grid.plan.tables.items():
        results = [grid.results(number, row) for row in spec.rows]
        sections += [
            f"## Table {number}: {spec.title} ({spec.direction})",
            _examples(spec, results) if spec.examples else _scores(spec, results),
            "\n".join(f"- {note}" for note in _notes(grid, number, results)),
        ]
    sections += [f"![{path.stem}]({path.name})" for path in draw_figures(grid)]
    write_lines(grid.out / REPORT_FILE, ["\n\n".join(filter(None, sections))])
    return grid.out / REPORT_FILE


def _scores(spec: Table, results: list[list[Result]]) -> str:
    def cells(row: Row, found: list[Result]) -> list[str]:
        keys = [*(f"{'precision' if row.precisions else 'bleu'}_{order}" for order in (1, 2, 3, 4)), "rouge_l"]
        keys += ["seconds"] if spec.timed else []
        paper = [f" [{value:.2f}]" for value in row.paper] or [""] * len(keys)
        compared = [_spread(found, key) + value for key, value in zip(keys, paper, strict=True)]
        return [row.label + " †" * row.precisions, str(len(found)), _spread(found, "bleu"), *compared]

    header = [
        "",
        "Seeds",
        "BLEU",
        "BLEU-1",
        "BLEU-2",
        "BLEU-3",
        "BLEU-4",
        "ROUGE-L",
        *(["Seconds"] if spec.timed else []),
    ]
    return table(header, map(cells, spec.rows, results))


def _spread(results: list[Result], key: str) -> str:
    values = [result[key] for result in results]
    if not values:
        return NOT_RUN
    return f"{mean(values):.2f}" + (f" ± {stdev(values):.2f}" if len(values) > 1 else "")


def _examples(spec: Table, results: list[list[Result]]) -> str:
    shown: list[list[str]] = next((found[0]["examples"] for found in results if found), [])
    rows = (
        [source, reference, *(found[0]["examples"][index][2] if found else NOT_RUN for found in results)]
        for index, (source, reference, _) in enumerate(shown)
    )
    header = ["Input", "Reference", *(row.label for row in spec.rows)]
    return table(header, ([as_text(cell) for cell in row] for row in rows)) if shown else f"{NOT_RUN.capitalize()}."


def _notes(grid: Grid, number: str, results: list[list[Result]]) -> list[str]:
    spec = grid.plan.tables[number]
    notes = [spec.note] if spec.note else []
    labels: defaultdict[str, list[str]] = defaultdict(list)  # of the rows that each remark is about
    for row, found in zip(spec.rows, results, strict=True):
        if not found and (reason := grid.why_not_run(number, row)):
            labels[f"not run. {as_text(reason)}"].append(row.label)
        if found and (changes := found[0]["changes"]):
            listed = ", ".join(f"{key}={value}" for key, value in changes.items())
            labels[f"run with {as_text(listed)}."].append(row.label)
    notes += [f"{', '.join(names)}: {remark}" for remark, names in labels.items()]
    every = [result for found in results for result in found]
    if devices := sorted({result["training"]["hardware"]["device"] for result in every if "training" in result}):
        notes.append(f"Trained on: {', '.join(devices)}.")
    return notes + ([] if spec.examples else signatures(every)[:1])
