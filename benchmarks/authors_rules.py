"""How closely our engine, given the authors' rule file, agrees with the glosses that they published.

python benchmarks/authors_rules.py CLONE_OF/celiabotlop/LSEGloss2SpanishText
"""

import csv
from pathlib import Path

import click
import sacrebleu

from rulse import Glosser

TEST_ROWS = slice(7_500, 10_000)


def read_pairs(path: Path) -> list[tuple[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return [(row[0], row[1].strip()) for row in csv.reader(file) if row]


def agreement(glosser: Glosser, pairs: list[tuple[str, str]]) -> tuple[int, float]:
    ours, theirs = glosser.gloss_batch(text for text, _ in pairs), [gloss for _, gloss in pairs]
    bleu = sacrebleu.corpus_bleu(ours, [theirs], tokenize="none").score
    return sum(a == b for a, b in zip(ours, theirs, strict=True)), bleu


@click.command(help=__doc__)
@click.argument("clone", type=click.Path(exists=True, path_type=Path))
def main(clone: Path) -> None:
    authors = Glosser(clone / "Gloss Generator" / "rules.csv")
    checked = read_pairs(clone / "Corpus" / "corpus-test.csv")[1:]
    for name, glosser in (("rules.csv", authors), ("paper", Glosser("paper")), ("lse", Glosser("lse"))):
        print(f"{name}: {agreement(glosser, checked)[0]} of {len(checked)} checked pairs")
    test = read_pairs(clone / "Corpus" / "corpus-spanish-gloss.csv")[TEST_ROWS]
    same, bleu = agreement(authors, test)
    print(f"rules.csv: {same / len(test):.1%} of {len(test):,} published test glosses, BLEU {bleu:.1f}")


if __name__ == "__main__":
    main()
