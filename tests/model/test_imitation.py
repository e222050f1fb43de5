import pytest

from rulse.errors import UserError
from rulse.files.tables import read_table
from synlse_model.imitation import cut, most_alike


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        ("¿Vienes, Ana, al cine?", ["vienes ana al cine"]),
        ("Hola, Ana.", []),
        ("Tengo 3 gatos en casa.", []),
        (
            "El tren de la mañana salió tarde de la estación y los viajeros del andén perdieron el barco.",
            ["el tren de la mañana salió tarde de la estación", "y los viajeros del andén perdieron el barco"],
        ),
    ],
)
def test_text_is_cut_to_the_size_and_spelling_of_the_corpus(text, pieces):
    assert list(cut(text)) == pieces


def test_the_pieces_most_like_the_corpus_come_first():
    pieces = ["yo no sé si tú vienes", "fue la capital de la isla", "yo te quiero a ti"]
    assert most_alike(pieces, ["fue el rey de la región", "es la sede de la feria"], 1) == [pieces[1]]


def test_the_command_writes_pairs_as_the_authors_did(command, dataset, tmp_path):
    text, out = tmp_path / "text.txt", tmp_path / "pairs.tsv"
    text.write_text("Marta vino del mercado.\nSí.\nMarta vino del mercado.\n", "utf-8")
    command("imitate", text, "--dataset", dataset, "--out", out)
    ((_, row),) = read_table(out, ["text", "gloss"])
    assert row["text"] == "marta vino de el mercado"
    assert {"MARTA", "MERCADO"} <= set(row["gloss"].split())

    text.write_text("Sí.\n", "utf-8")
    with pytest.raises(UserError, match="no sentence of 4"):
        command("imitate", text, "--dataset", dataset, "--out", out)
