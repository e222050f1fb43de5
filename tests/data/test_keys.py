import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from synlse_data.everyday import everyday_sentences
from synlse_data.keys import family_key, sentence_key, split_of
from synlse_data.notation import clean_phoenix, uvigo_to_rulse
from synlse_data.splits import HeldOut, MainSplitter

PINNED = {8: "test", 52: "validation", 59: "test", 61: "validation", 77: "validation", 106: "test"}


@pytest.mark.parametrize(
    "variant", ["VENDRAS MANANA AL CINE", "vendrás mañana a el cine", "¡Vendrás,mañana…\xa0 al «cine»!"]
)
def test_case_accents_and_punctuation_do_not_change_a_key(variant):
    for key in (sentence_key, family_key):
        assert key(variant) == key(unicodedata.normalize("NFD", variant)) == key("¿Vendrás mañana al cine?")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Tom está cansado.", "María está cansada."),
        ("Él perdió su llave.", "Ella perdió mi llave."),
        ("Yo tengo hambre.", "Tienen hambre."),
        ("Vivo en Boston.", "Vivimos en Tokio."),
    ],
)
def test_near_duplicates_are_one_family(one, other):
    assert family_key(one) == family_key(other)
    assert sentence_key(one) != sentence_key(other)


def test_other_sentences_are_not():
    assert len(set(map(family_key, ["Tom corre.", "Tom no corre.", "Tom come.", "Tom corre mucho."]))) == 4


def test_splits_are_the_same_in_every_release():
    splits = {number: split_of(family_key(f"Tengo {number} años.")) for number in range(150)}
    assert {number: split for number, split in splits.items() if split != "train"} == PINNED


@settings(derandomize=True, deadline=None, max_examples=200, database=None)
@given(st.text("abeilnosáéñü ¿?,.-", max_size=30))
def test_a_key_survives_case_and_decomposition(text):
    for key in (sentence_key, family_key):
        assert key(text) == key(text.upper()) == key(unicodedata.normalize("NFD", text))


def test_one_key_never_lands_in_two_splits():
    splitter = MainSplitter(HeldOut(), [])
    for number in range(300):
        pair = {splitter.split(f"No uno, si no {number}."), splitter.split(f"No uno, sino {number}.")}
        assert len(pair - {None}) == 1
    assert splitter.dropped["spelled otherwise in another split"] > 0


def test_a_line_that_contains_a_held_out_sentence_is_not_trained_on():
    splitter = MainSplitter(HeldOut(["Hace frío."]), [])
    assert splitter.split("Cierra la puerta. Hace frío.") is None
    assert splitter.split(f"Cierra la puerta. Tengo {next(iter(PINNED))} años.") is None
    assert splitter.split("Cierra la puerta. Hace calor.") == "train"


@pytest.mark.parametrize(
    ("original", "converted"),
    [
        ("MI NOMBRE I+Ñ+A+K+I", "MI NOMBRE IÑAKI-NP"),
        ("L-U-C-A-S DÓNDE?", "LUCAS-NP DÓNDE"),
        ("LIBRO(S) LUGAR(s) PEDIR(s)", "LIBRO-PL LUGAR-PL PEDIR"),
        ("GRANOS DOLORES INYECCIONES LUCES MESES", "GRANO-PL DOLOR-PL INYECCIÓN-PL LUZ-PL MES-PL"),
        ("LUNES NOSOTROS TOS MÁS MENOS PAÍS CRISIS TRES", "LUNES NOSOTROS TOS MÁS MENOS PAÍS CRISIS TRES"),
        ("MES.PASADO AVISAR.me, DOLOR-DE-OÍDO DÍA(DOS)", "MES PASADO AVISAR ME DOLOR DE OÍDO DÍA DOS"),
    ],
)
def test_uvigo_notation(original, converted):
    assert uvigo_to_rulse(original) == converted


def test_phoenix_cleaning():
    gloss = "__ON__ loc-SUED cl-KOMMEN REGEN REGEN-PLUSPLUS __??MEER__ S Y L T neg-SONNE poss-EUCH"
    assert clean_phoenix(gloss) == "SUED KOMMEN REGEN S+Y+L+T neg-SONNE poss-EUCH"


def test_the_packaged_sentences_are_distinct_and_cover_the_topics():
    topics, sentences = zip(*everyday_sentences(), strict=True)
    assert len(set(map(sentence_key, sentences))) >= 3000
    assert set(topics) >= {"health", "paperwork", "school", "work", "shopping", "travel", "family", "emergencies"}
