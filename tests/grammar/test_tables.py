import csv
from pathlib import Path

import pytest

from rulse import Glosser
from rulse.grammar import BUILT_IN, DOUBTS, load_grammar
from rulse.grammar.examples import run_examples
from rulse.grammar.reference import reference

ROOT = Path(__file__).parents[2]
AUTHORS = "data/upstream/celiabotlop/LSEGloss2SpanishText"


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_rule_fires_on_its_example(name):
    failed = [(result.rule.name, result.got) for result in run_examples(Glosser(name)) if not result.passed]
    assert failed == []


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_rule_has_its_own_name_and_a_reason(name):
    assert [rule.row for rule in load_grammar(name).rules if not rule.reason] == []
    names = [row["name"] for row in load_grammar(name).table.rows if row["scope"] in ("sentence", "phrase")]
    assert len(set(names)) == len(names)


def test_every_doubt_is_explained():
    settings = (setting for rule in load_grammar().rules for item in rule.items for setting in item.settings)
    assert {setting.value for setting in settings if setting.key == "doubt"} | {"uncertain-parse"} == set(DOUBTS)


def test_the_reference_page_is_up_to_date():
    assert (ROOT / "docs/grammar.md").read_text(encoding="utf-8") == reference()


def test_the_tutorial_gives_the_papers_result(tmp_path):
    table = (ROOT / "docs/rules.md").read_text(encoding="utf-8").split("```csv\n")[1].split("```")[0]
    (tmp_path / "five.csv").write_text(table, encoding="utf-8")
    [sentence] = Glosser(tmp_path / "five.csv").explain("El buen perro juega con su dueño").sentences
    assert (sentence.gloss, sentence.rules) == ("PERRO BUENO JUGAR SU DUEÑO", ("adjective", "indirect", "article"))


@pytest.mark.parametrize(("rules", "at_least"), [("Gloss Generator/rules.csv", 14), ("paper", 15), ("lse", 10)])
def test_the_authors_checked_pairs(shared, rules, at_least):
    with (shared / AUTHORS / "Corpus/corpus-test.csv").open(encoding="utf-8") as file:
        pairs = list(csv.DictReader(file))
    glosser = Glosser(rules if rules in BUILT_IN else shared / AUTHORS / rules)
    assert sum(glosser.gloss(pair["Frase"]) == pair["Glosa"].strip() for pair in pairs) >= at_least
