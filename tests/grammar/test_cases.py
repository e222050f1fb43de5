"""Model-labelled cases for the lse grammar. docs/quality.md describes the tables."""

import csv
import re
from pathlib import Path

import pytest

from rulse import Glosser

CASES = Path(__file__).parent / "cases"
KNOWN_FAILURES = set((CASES / "known-failures.txt").read_text(encoding="utf-8").splitlines())
NEED_A_REASON = {"NO", "YO", "TÚ", "NOSOTROS", "VOSOTROS", "PASADO", "FUTURO"}


def cases(table):
    with (CASES / f"{table}.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            name = row.get("text") or f"{row['a']} | {row['b']}"
            marks = pytest.mark.xfail(name in KNOWN_FAILURES, reason="a known failure", strict=False)
            yield pytest.param(row, id=name, marks=marks)


@pytest.fixture(scope="module")
def gloss():
    return Glosser().gloss


def without_pauses(line):
    return [sign for sign in line.split() if sign != ","]


def bare_signs(line):
    return [part for part in re.split(r"[-/ ]", line) if part not in ("PL", "NP")]


@pytest.mark.parametrize("row", list(cases("glosses")))
def test_gloss(gloss, row):
    assert gloss(row["text"]) == row["gloss"]


@pytest.mark.parametrize("row", list(cases("contrasts")))
def test_different_meanings_get_different_glosses(gloss, row):
    assert without_pauses(gloss(row["a"])) != without_pauses(gloss(row["b"]))


@pytest.mark.parametrize("row", list(cases("paraphrases")))
def test_one_meaning_gets_one_gloss(gloss, row):
    assert without_pauses(gloss(row["a"])) == without_pauses(gloss(row["b"]))


@pytest.mark.parametrize("row", list(cases("signs")))
def test_signs(gloss, row):
    line = gloss(row["text"])
    signs = bare_signs(line)

    def places(choices):
        return [index for index, sign in enumerate(signs) if sign in choices.split("/")]

    assert [sign for sign in row["present"].split() if not places(sign) and sign not in line.split()] == [], line
    assert [sign for sign in row["absent"].split() if places(sign)] == [], line
    assert NEED_A_REASON.intersection(signs) <= set(bare_signs(f"{row['present']} {row['may']}")), line
    for first, second in (pair.split("<") for pair in row["order"].split()):
        assert places(first)[0] < places(second)[0], line
