"""A manifest in words, for both the terminal and the card."""

from collections import Counter

from synlse_data.manifest import Manifest
from synlse_data.markdown import table
from synlse_data.sources import CORPUS_NAMES, Source


def figures_table(manifest: Manifest) -> str:
    """A Markdown table that also reads well as plain text."""
    header = [
        "Config",
        "Split",
        "Pairs",
        "Words (mean / max)",
        "Signs (mean / max)",
        "Distinct words",
        "Distinct signs",
    ]
    rows = [
        [
            config,
            split,
            f"{figures['pairs']:,}",
            *(f"{figures[side]['mean']} / {figures[side]['max']}" for side in ("text", "gloss")),
            *(f"{figures[side]['vocabulary']:,}" for side in ("text", "gloss")),
        ]
        for config, splits in manifest.figures.items()
        for split, figures in splits.items()
    ]
    return table(header, rows, text_columns=2)


def pairs_by_source(manifest: Manifest, config: str) -> Counter[str]:
    return sum((Counter(figures["sources"]) for figures in manifest.figures[config].values()), Counter())


def findings(manifest: Manifest, config: str) -> list[str]:
    """What the build left out of a config, and the faults that it found in the published splits."""
    found = [f"Left out, {reason}: {count:,}." for reason, count in manifest.dropped.get(config, {}).items()]
    for split, figures in manifest.figures[config].items():
        if figures["empty"]:
            found.append(f"Rows of {split} with an empty side: {figures['empty']:,}.")
        for other, count in figures["also_in_train_of"].items():
            found.append(f"Rows of {split} whose sentence is also in the published train split of {other}: {count:,}.")
    return found


def gaps(manifest: Manifest) -> list[str]:
    """How this build differs from a complete one."""
    lines = [f"Missing source {name}: {cause.rstrip('.')}." for name, cause in manifest.missing.items()]
    if CORPUS_NAMES & manifest.missing.keys() and "main" in manifest.figures:
        lines.append("The train split of main could not be checked against the test sentences of a missing corpus.")
    return lines + [f"The mirror's {name} differs from its pin, and was used." for name in manifest.altered]


def licence_of(source: Source) -> str:
    return (source.licence or "none stated") + (f" ({source.terms})" if source.terms else "")


def summary(manifest: Manifest) -> str:
    """What `stats` prints."""
    lines = [figures_table(manifest), ""]
    if manifest.grammar:
        lines.append("Grammar: {rules} {version}, with the {analyzer} analyzer.".format_map(manifest.grammar))
    for config in manifest.figures:
        sources = ", ".join(f"{name} {count:,}" for name, count in pairs_by_source(manifest, config).items())
        lines += [f"{config}: pairs from {sources}.", *(f"  {finding}" for finding in findings(manifest, config))]
    return "\n".join(lines)
