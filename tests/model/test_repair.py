import pytest

from synlse_model.repair import repair


@pytest.mark.parametrize(
    ("direction", "source", "output", "mended"),
    [
        ("text2gloss", "Maialen tiene 437 libros.", "MAILEN-NP LIBRO 4377 TENER", "MAIALEN-NP LIBRO 437 TENER"),
        ("text2gloss", "Vino Juan Zubiri.", "JUAN-ZUBRI-NP VENIR", "JUAN-ZUBIRI-NP VENIR"),
        ("gloss2text", "IRAIDE-NP 3,50 PAGAR", "Irade paga 3,55.", "Iraide paga 3,50."),
    ],
)
def test_a_slip_is_mended(direction, source, output, mended):
    assert repair(source, output, direction) == mended


@pytest.mark.parametrize(
    ("direction", "source", "output"),
    [
        ("text2gloss", "Tiene treinta y cinco gatos y 3 perros.", "ÉL GATO 35 PERRO TRES TENER"),
        ("text2gloss", "Mario quiere a María.", "MARÍA-NP QUERER"),
        ("gloss2text", "MARIA-NP VENIR", "María viene."),
        ("gloss2text", "TOM-NP COMER 2020", "Ella come en 1987."),
    ],
)
def test_anything_else_stays(direction, source, output):
    assert repair(source, output, direction) == output
