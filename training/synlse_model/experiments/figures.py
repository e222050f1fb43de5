"""Figures 4 and 5: BLEU-4 on tranSPHOENIX by training size and by configuration."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from rulse.files.atomic import atomic_file
from synlse_model.experiments.grid import Grid


def draw_figures(grid: Grid) -> list[Path]:
    sizes = list(grid.plan.figures)
    tables = {number: grid.plan.tables[number].rows for number in grid.plan.figures.values()}
    labels = [row.label for row in next(iter(tables.values()))]
    scores = [
        [[result["bleu"] for result in grid.results(number, row)] for row in rows] for number, rows in tables.items()
    ]
    # Each is (sizes, configurations), and NaN where there is no value.
    means = np.array([[np.mean(cell) if cell else np.nan for cell in cells] for cells in scores])
    spreads = np.array([[np.std(cell, ddof=1) if len(cell) > 1 else 0 for cell in cells] for cells in scores])
    paper = np.array([[row.paper[3] if row.paper else np.nan for row in rows] for rows in tables.values()])

    by_size = Figure(figsize=(8, 4), layout="constrained")
    axes = by_size.subplots()
    for index, label in enumerate(labels):
        name = label + " (not run)" * bool(np.isnan(means[:, index]).all())
        axes.errorbar(sizes, means[:, index], spreads[:, index], fmt="o-", color=f"C{index}", label=name)
        axes.plot(sizes, paper[:, index], "x:", color=f"C{index}")
    axes.set(xticks=sizes, xlabel="Training pairs", ylabel="BLEU-4", title="Figure 4. Solid: ours. Dotted: the paper's")
    by_size.legend(loc="outside right upper")

    by_configuration = Figure(figsize=(10, 4), layout="constrained")
    axes = by_configuration.subplots()
    places = np.arange(len(labels))
    for index, size in enumerate(sizes):
        shifted = places + (index - 1) / 4
        axes.bar(shifted, np.nan_to_num(means[index]), 0.25, yerr=spreads[index], label=f"{size:,} pairs")
        axes.plot(shifted, paper[index], "kx")
    axes.set_xticks(places, labels, fontsize="small")
    axes.set(ylabel="BLEU-4", title="Figure 5. Bars: ours, absent if not run. Crosses: the paper's")
    by_configuration.legend(loc="outside right upper")

    paths = [grid.out / "figure-4.png", grid.out / "figure-5.png"]
    for path, figure in zip(paths, (by_size, by_configuration), strict=True):
        with atomic_file(path) as temporary:
            figure.savefig(temporary, dpi=90)
    return paths
