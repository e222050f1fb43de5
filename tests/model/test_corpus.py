import unicodedata

import pytest

from rulse.errors import UserError
from rulse.files.tables import write_table
from synlse_model.corpus import load_corpus, read_pairs
from synlse_model.directions import Pair
from synlse_model.recipe import Data


def test_validation_is_carved_from_train_and_test_sentences_are_left_out(dataset, pairs):
    corpus = load_corpus(Data(dataset=str(dataset), config="transphoenix"))
    assert sorted(corpus.train + corpus.validation) == sorted(pairs[:100])
    assert 8 <= len(corpus.validation) <= 12
    assert corpus.facts["left_out"] == {"test_overlap": 3}


def test_a_size_takes_the_first_pairs(dataset, pairs):
    assert load_corpus(Data(dataset=str(dataset), size=30)).train == pairs[:30]


def test_extra_pairs_never_bring_in_a_held_out_sentence(dataset, pairs, tmp_path):
    rows = [(pairs[750].text.upper(), "A"), (pairs[705].text, "B"), ("Hola.", "HOLA"), ("Adiós.", "")]
    write_table(tmp_path / "more.tsv", ["text", "gloss"], rows)
    corpus = load_corpus(Data(dataset=str(dataset), extra_files=(str(tmp_path / "more.tsv"),)))
    assert [pair.text for pair in corpus.train[700:]] == ["Hola."]
    assert corpus.facts["left_out"] == {"empty": 1, "test_overlap": 1, "validation_overlap": 1}


@pytest.mark.parametrize(
    "content",
    [
        "text,gloss\nEl niño comió.,NIÑO COMER\n".encode(),
        "Mis frases\r\n\r\nFrase;Glosa\r\nEl  niño comió.;NIÑO COMER \r\n;\r\n".encode("cp1252"),
        unicodedata.normalize("NFD", "Text\tGloss\nEl niño comió.\tNIÑO COMER\n").encode("utf-16"),
    ],
)
def test_pairs_as_people_save_them(tmp_path, content):
    (tmp_path / "pairs.csv").write_bytes(content)
    assert read_pairs(tmp_path / "pairs.csv", Data()) == [("El niño comió.", "NIÑO COMER", "pairs.csv")]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"config": "man"}, "no config 'man'. Choose from: main, phoenix"),
        ({"gloss_column": "sign"}, "no column 'sign'. Choose from: text, gloss, source"),
        ({"splits": ("test",)}, "held out"),
        ({"size": 701}, "only 700"),
        ({"dataset": "nowhere"}, "synlse-data build"),
    ],
)
def test_wrong_data_is_explained(dataset, settings, message):
    with pytest.raises(UserError, match=message):
        load_corpus(Data(**{"dataset": str(dataset)} | settings))


def test_a_dataset_on_the_hub(dataset, hub, pairs):
    files = {path.relative_to(dataset).as_posix(): path.read_bytes() for path in dataset.rglob("*.parquet")}
    hub.add("dataset", "lab/synlse", files)
    assert load_corpus(Data(dataset="lab/synlse")).train == pairs[:700]


def test_pairs_have_the_column_names_that_rulse_reads(tmp_path):
    path = tmp_path / "pares.csv"
    path.write_text("Español;LSE\nHola.;HOLA\n", "cp1252")
    assert read_pairs(path, Data()) == [Pair("Hola.", "HOLA", "pares.csv")]
