import pytest

from rulse.grammar.lexicon import read_lexicon
from rulse.grammar.numerals import read_numeral
from rulse.rules import RuleTableError

WORDS = (
    "Rosa/Rosa/PROPN/np00000/2/nsubj vino/venir/VERB/vmis3s0/0/root de/de/ADP/sps00/5/case el/el/DET/da0ms0/5/det"
    " médico/médico/NOUN/ncms000/2/obl con/con/ADP/sps00/7/case rosas/rosa/NOUN/ncfp000/2/obl"
)
KEEP = ("1_punct", "")


@pytest.fixture
def lexicon(tmp_path):
    def write(*rows):
        path = tmp_path / "lexicon.csv"
        path.write_text("\n".join(["text,sign,category,fingerspelled", *rows]), encoding="utf-8")
        return path

    return write


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("rosa,flor", "ROSA VENIR DE EL MÉDICO CON FLOR"),
        ("Rosa,rosa rizos", "ROSA-RIZOS VENIR DE EL MÉDICO CON ROSA"),
        ("vino,BEBIDA", "ROSA VENIR DE EL MÉDICO CON ROSA"),
        ("médico,SANITARIO,adj", "ROSA VENIR DE EL MÉDICO CON ROSA"),
        ("venir del medico,CONSULTA", "ROSA CONSULTA CON ROSA"),
    ],
)
def test_entries(run, lexicon, row, expected):
    assert run(WORDS, KEEP, lexicon=lexicon(row)).gloss == expected


def test_a_phrase_keeps_its_span_and_its_fingerspelling(run, lexicon):
    sentence = run(WORDS, KEEP, lexicon=lexicon("el médico,DR,,sí"))
    sign = sentence.signs[3]
    assert (sentence.text[sign.start : sign.end], sign.rules, sign.fingerspelled) == ("el médico", ("lexicon",), True)


def test_signs_outside_the_vocabulary_are_fingerspelled(run, tmp_path):
    vocabulary = tmp_path / "signs.txt"
    vocabulary.write_text("rosa\nVENIR\n\nde\nel\n", encoding="utf-8")
    sentence = run(WORDS, ("1_noun", "1_~-PL"), vocabulary=vocabulary)
    assert [sign.gloss for sign in sentence.signs if sign.fingerspelled] == ["MÉDICO-PL", "CON"]


def test_every_fault_is_reported(lexicon):
    with pytest.raises(RuleTableError) as caught:
        read_lexicon(lexicon("casa,", "sol,SOL,nuon", "mar,MAR,,quizá", "mar,OLA"))
    faults = [(fault.row, fault.column) for fault in caught.value.faults]
    assert faults == [(2, "sign"), (3, "category"), (4, "fingerspelled"), (5, "text")]


@pytest.mark.parametrize(
    ("words", "value", "length"),
    [
        ("treinta y cinco euros", 35, 3),
        ("dos y tres", 2, 1),
        ("ciento veintiuna", 121, 2),
        ("cien mil", 100_000, 2),
        ("mil novecientos ochenta y cuatro", 1984, 5),
        ("doscientas cuarenta mil trescientos", 240_300, 4),
        ("seis seis dos", 6, 1),
        ("treinta y pico", 30, 1),
    ],
)
def test_numerals(words, value, length):
    assert read_numeral(words.split(), 0) == (value, length)
