import pickle

import pytest

from rulse import Glosser
from rulse.errors import UserError
from rulse.grammar import export_rules, load_grammar
from rulse.rules import RuleTableError
from rulse.rules.table import MAX_ROWS


@pytest.mark.parametrize(
    ("row", "column", "words"),
    [
        (("noun", ""), "input", "<id>_<description>"),
        (("1_nuon", ""), "input", "Did you mean 'noun'"),
        (("1_nc0p00", ""), "input", "7 lower-case characters"),
        (("1_noun 1_adj", ""), "input", "same id"),
        (("1_*", ""), "input", "describes no word"),
        (("", "0_YO"), "input", "describes no word"),
        (("1_* 2_* 3_noun", ""), "input", "side by side"),
        (("1_has(noun", ""), "input", "bracket"),
        (("1_noun&", ""), "input", "missing"),
        (("1_@tiem", ""), "input", "unknown class"),
        (("1_rel=subj", ""), "input", "Did you mean 'nsubj'"),
        (("1_Numbre=Sing", ""), "input", "Did you mean 'Number'"),
        (("1_Number=Plural", ""), "input", "Did you mean 'Plur'"),
        (("1_head", ""), "input", "Set the scope to phrase"),
        (("1_follows(follows(follows(noun)))", ""), "input", "too many searches"),
        (("1_" + "(" * 400 + "noun" + ")" * 400, ""), "input", "nested too deeply"),
        (("1_noun", "2_noun"), "output", "no element 2"),
        (("1_noun", "1_adj"), "output", "neither repeats"),
        (("1_noun", "1 1"), "output", "twice"),
        (("1_noun", "0 1"), "output", "inserts no sign"),
        (("1_noun", "1[plase=first]"), "output", "unknown setting"),
        (("1_noun", "", {"scope": "frase"}), "scope", "Did you mean 'phrase'"),
        (("1_noun", "", {"gloss": "CASA"}), "example", "no example"),
        (("", "x", {"scope": "setting", "name": "lexicon"}), "output", "lse, none"),
    ],
)
def test_a_fault_has_its_row_column_and_remedy(table, row, column, words):
    with pytest.raises(RuleTableError) as caught:
        load_grammar(table(("1_punct", ""), row))
    [fault] = caught.value.faults
    assert (fault.row, fault.column) == (3, column)
    assert words in str(fault)


def test_all_faults_come_at_once_and_survive_pickling(table):
    with pytest.raises(RuleTableError) as caught:
        load_grammar(table(("1_nuon 2_ajd", "4"), ("1_noun", "3")))
    error = pickle.loads(pickle.dumps(caught.value))
    assert [fault.row for fault in error.faults] == [2, 2, 2, 3]
    assert "3 more" in str(error)


def test_a_table_past_the_limit_is_refused(table):
    with pytest.raises(UserError, match="limit"):
        load_grammar(table(*[("1_noun", "")] * (MAX_ROWS + 1)))


def test_an_unknown_grammar_lists_the_built_in_ones():
    with pytest.raises(UserError, match="lse, paper"):
        Glosser("lze")


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".tsv"])
@pytest.mark.parametrize("name", ["lse", "paper"])
def test_an_exported_table_is_the_same_grammar(tmp_path, name, suffix):
    path = tmp_path / f"rules{suffix}"
    export_rules(name, path)
    assert load_grammar(path).table.rows == load_grammar(name).table.rows
    assert load_grammar(path).version == load_grammar(name).version


def test_a_table_saved_by_spanish_excel_loads(tmp_path):
    path = tmp_path / "reglas.csv"
    path.write_bytes("Mis reglas;;\r\n;Input;Output\r\n;;\r\n1,5;1_MAÑANA;1_DÍA\r\n".encode("cp1252"))
    [rule] = load_grammar(path).rules
    assert (rule.name, rule.row, rule.items[0].gloss) == ("1,5", 4, "DÍA")
