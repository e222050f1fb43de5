import random
import re

from synlse_model.copying import copy_check
from synlse_model.directions import Pair
from synlse_model.fitting.augment import Augmenter
from synlse_model.fitting.variation import vary_gloss, vary_text
from synlse_model.recipe import Augment

PAIRS = [
    Pair("Tom dio a Tomás 25 libros.", "PASADO TOM-NP LIBRO 25 DAR TOMÁS-NP"),
    Pair("Ana tiene tres gatos.", "ANA-NP GATO TRES TENER"),
    Pair("Barnizamos las estanterías.", "NOSOTROS ESTANTERÍA-PL BARNIZAR"),
]


def variants(pair, direction="text2gloss", **settings):
    augment, rng = Augmenter(PAIRS, Augment(**settings), direction), random.Random(0)
    return {augment(pair, rng) for _ in range(200)}


def test_names_change_alike_on_both_sides():
    found = variants(PAIRS[0], names=1)
    assert len(found) > 100
    for pair in found:
        names = re.fullmatch(r"(.+) dio a (.+) 25 libros\.", pair.text).groups()
        giver, taker = (name.upper().replace(" ", "-") for name in names)
        assert pair.gloss == f"PASADO {giver}-NP LIBRO 25 DAR {taker}-NP"


def test_numbers_change_alike_and_small_ones_are_signed_as_words():
    found = {pair.text.split()[2]: pair.gloss.split()[2] for pair in variants(PAIRS[1], numbers=1)}
    small = {text: sign for text, sign in found.items() if text != sign}
    assert len(found) > 50
    assert "1" not in found
    assert all(sign.isalpha() and (text == "tres" or int(text) <= 10) for text, sign in small.items())


def test_a_rare_word_changes_its_start_and_keeps_its_endings():
    found = variants(PAIRS[2], rare_words=1)
    assert len(found) > 3
    for pair in found:
        assert pair.gloss == f"NOSOTROS {pair.text.split()[2].removesuffix('s.').upper()}-PL BARNIZAR"


def test_only_the_input_side_varies():
    assert variants(PAIRS[0], "text2gloss", glosses=1) == variants(PAIRS[0], "gloss2text", typing=1) == {PAIRS[0]}
    assert {pair.text for pair in variants(PAIRS[0], "gloss2text", glosses=1)} == {PAIRS[0].text}


def test_varied_glosses_keep_negation_and_who_did_what():
    rng = random.Random(0)
    found = {vary_gloss("MAÑANA YO LIBRO-PL ROJO DAR ANA-NP , TÚ IR PODER-NO ?", rng) for _ in range(500)}
    assert "MAÑANA LIBRO ROJO DAR ANA TÚ IR PODER NO" in found
    assert any("DAR LIBRO" in gloss for gloss in found)
    assert all(re.search(r"DAR.* ANA.* TÚ IR PODER.NO", gloss) for gloss in found)


def test_hasty_text_keeps_its_question_mark_and_names():
    rng = random.Random(0)
    assert {vary_text("¿Vino Ana?", ["Ana"], rng) for _ in range(50)} == {
        "¿Vino Ana?",
        "Vino Ana?",
        "¿vino Ana?",
        "vino Ana?",
    }


def test_the_copy_check_uses_unseen_names_and_counts_exact_copies():
    inputs = []

    def drops_numbers(lines):
        inputs.extend(lines)
        return [re.sub(r"\d", "", line.upper()) for line in lines]

    result = copy_check(drops_numbers, PAIRS, [Pair("Aitziber vino.", "")], "text2gloss")
    assert result == {"names": {"trials": 2, "carried": 100}, "numbers": {"trials": 2, "carried": 0}}
    assert "Aitziber" not in " ".join(inputs)
