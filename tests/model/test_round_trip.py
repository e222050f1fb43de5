import pytest

from synlse_model.round_trip import RoundTrip, differences


@pytest.mark.parametrize(
    ("source", "gloss", "count"),
    [
        ("ANA LIBRO COMPRAR", "ANA-NP COMPRAR LIBRO-PL", 0),
        ("DORMIR PODER NO", "YO DORMIR PODER-NO", 0),
        ("YO VENIR NO", "YO VENIR", 1),
        ("YO VENIR", "TÚ VENIR NO", 2),
        ("TÚ VENIR ?", "TÚ VENIR", 1),
    ],
)
def test_only_lost_and_added_signs_count(source, gloss, count):
    assert differences(source, gloss) == count


def test_a_faithful_output_goes_first_and_the_models_order_breaks_ties():
    outputs = [
        ["Quiero café.", "No quiero té.", "No quiero café.", "Yo no quiero café."],
        ["Tengo un perro.", "Yo tengo un perro."],
    ]
    assert RoundTrip().ranked(["YO CAFÉ QUERER NO", "PERRO TENER"], outputs) == [
        ["No quiero café.", "Yo no quiero café.", "Quiero café.", "No quiero té."],
        outputs[1],
    ]
