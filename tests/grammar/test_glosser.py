import json
import pickle

import pytest

import rulse
from rulse import Glosser
from rulse.analysis.conllu import write_conllu
from rulse.errors import UserError
from rulse.files.tables import write_table


@pytest.fixture(scope="module")
def glosser():
    return Glosser()


def sentence(glosser, text):
    [result] = glosser.annotate([text])[0].sentences
    return result


def test_sentences_on_one_line_are_parted():
    assert rulse.gloss("Llueve. ¿Tienes paraguas?") == "LLOVER . TÚ PARAGUAS TENER ?"


@pytest.mark.parametrize("text", ["", "  ", "...", "¿?"])
def test_a_text_with_no_words_has_no_gloss(glosser, text):
    assert glosser.gloss(text) == ""


@pytest.mark.parametrize("token", ["😀", "https://example.org/A?b=1", "ana@example.org", "1,5", "-12", "SOFTWARE"])
def test_unknown_tokens_survive(glosser, token):
    assert token in glosser.gloss(f"Ayer escribí {token} en el cuaderno.")


def test_a_very_long_line_keeps_its_words(glosser):
    assert glosser.gloss("el perro come pan " * 2500).count("PERRO") == 2500


def test_a_used_glosser_pickles_with_its_tables(tmp_path):
    lexicon = tmp_path / "lexicon.csv"
    lexicon.write_text("text,sign\nIrene,IRENE-RIZOS\n", encoding="utf-8")
    glosser = Glosser(lexicon=lexicon)
    assert glosser.gloss("Irene vende flores.") == "IRENE-RIZOS FLOR-PL VENDER"
    lexicon.unlink()
    assert pickle.loads(pickle.dumps(glosser)).gloss("Irene canta.") == "IRENE-RIZOS CANTAR"
    assert glosser.version != Glosser().version


def test_it_maps_batches_and_rows(glosser):
    assert glosser({"text": ["Llueve.", None]}) == {"gloss": ["LLOVER", ""]}
    assert glosser({"frase": "Llueve."}, column="frase") == {"gloss": "LLOVER"}
    with pytest.raises(UserError, match="frase"):
        glosser({"frase": []})


def test_conllu_gives_the_same_records(glosser):
    text = "Dámelo antes del lunes."
    block = write_conllu(glosser.analyzer.analyze([text])[0])
    ours, theirs = glosser.annotate([text])[0], Glosser(analyzer="conllu").annotate([block])[0]
    assert (theirs.text, theirs.sentences[0].signs) == (text, ours.sentences[0].signs)


@pytest.mark.parametrize(
    ("text", "name", "signs"),
    [
        ("¿Quieres agua?", "yes-no-question", "TÚ AGUA QUERER"),
        ("Hola, ¿dónde vives?", "wh-question", "TÚ VIVIR DÓNDE"),
        ("Mi hermano no fuma.", "negation", "FUMAR NO"),
        ("Iré si tú pagas.", "condition", "EJEMPLO TÚ PAGAR"),
        ("Si llueve, llámame.", "command", "LLAMAR YO"),
    ],
)
def test_marks_have_their_spans(glosser, text, name, signs):
    result = sentence(glosser, text)
    [mark] = [mark for mark in result.marks if mark.name == name]
    assert " ".join(sign.gloss for sign in result.signs[mark.first : mark.last + 1]) == signs


@pytest.mark.parametrize(
    ("text", "direction"),
    [("Te doy un libro.", ("YO", "TÚ")), ("Ayúdame.", ("TÚ", "YO")), ("Te invito al cine.", ("TÚ", "YO"))],
)
def test_verbs_have_their_direction(glosser, text, direction):
    assert [sign.direction for sign in sentence(glosser, text).signs if sign.direction] == [direction]


def test_doubts_point_at_their_words(glosser):
    result = glosser.annotate(["Perdió su cartera."])[0]
    doubts = {doubt.kind: result.text[doubt.start : doubt.end] for doubt in result.sentences[0].doubts}
    assert (doubts["guessed-subject"], doubts["ambiguous-possessive"]) == ("Perdió", "su")
    assert json.loads(json.dumps(result.to_dict()))["sentences"][0]["signs"][0]["gloss"] == "PASADO"


def test_missing_signs_are_listed(tmp_path):
    vocabulary = tmp_path / "signs.txt"
    vocabulary.write_text("TÚ\nVENDER\n", encoding="utf-8")
    glosser = Glosser(vocabulary=vocabulary)
    assert glosser.missing_signs(glosser.annotate(["¿Vendes flores?"])[0]) == ["FLOR"]


@pytest.mark.parametrize("format", ["csv", "xlsx"])
@pytest.mark.parametrize("rows", [[["tú"], ["signo"], ["vender"]], [["Vídeo", "Signo"], ["1", "TÚ"], ["2", "VENDER"]]])
def test_a_vocabulary_may_be_a_spreadsheet(tmp_path, format, rows):
    write_table(tmp_path / f"signs.{format}", rows[0], rows[1:])
    glosser = Glosser(vocabulary=tmp_path / f"signs.{format}")
    assert glosser.missing_signs(glosser.annotate(["¿Vendes flores?"])[0]) == ["FLOR"]
