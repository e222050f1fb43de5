import pytest

from rulse.errors import UserError
from rulse.files.tables import read_table
from synlse_model.directions import Pair
from synlse_model.transphoenix import translate_corpus

SPLITS = {
    "train": [Pair("Es regnet. Gut.", "REGEN GUT REGEN"), Pair("Gut.", "GUT A+B 12")],
    "validation": [Pair("Gut.", "GUT-ABEND REGEN")],
}


class Dictionary:
    def __init__(self):
        self.asked = []

    def decode(self, sentences):
        self.asked += sentences
        known = {"regen": "La lluvia.", "gut": "bueno bueno", "gut abend": "Buenas noches", "Es regnet.": "Llueve."}
        return [[known.get(sentence, "Bien.")] for sentence in sentences]


def column(path, name):
    return [row[name] for _, row in read_table(path)]


def test_each_gloss_is_translated_once_and_corrections_are_kept(tmp_path):
    model = Dictionary()
    train, validation = translate_corpus(SPLITS, model, tmp_path)
    assert column(train, "text") == ["Llueve. Bien.", "Bien."]
    assert column(train, "gloss") == ["LLUVIA BUENO LLUVIA", "BUENO A+B 12"]
    assert column(validation, "gloss") == ["BUENAS-NOCHES LLUVIA"]
    assert model.asked.count("regen") == 1

    corrected = "Gloss;Translation\r\nREGEN;llover mucho\r\nGUT;\r\nGUT-ABEND;ADIÓS\r\nA+B;A+B\r\n12;12\r\n".encode(
        "cp1252"
    )
    (tmp_path / "glosses.csv").write_bytes(corrected)
    model.asked.clear()
    translate_corpus(SPLITS, model, tmp_path)
    assert column(validation, "gloss") == ["ADIÓS LLOVER-MUCHO"]
    assert column(train, "gloss")[1] == "A+B 12"
    assert (model.asked, (tmp_path / "glosses.csv").read_bytes()) == ([], corrected)
    with pytest.raises(UserError, match="another corpus"):
        translate_corpus({"train": [Pair("Nein.", "GUT")]}, model, tmp_path)


def test_the_command_yields_every_split(command, dataset, learnt, tmp_path):
    command("transphoenix", "--model", learnt, "--dataset", dataset, "--out", tmp_path, "--beam=1")
    assert [len(column(tmp_path / f"{split}.tsv", "text")) for split in ("train", "validation", "test")] == [
        100,
        10,
        20,
    ]
