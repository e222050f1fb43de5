import errno
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from rulse.errors import UserError
from rulse.glosser import Glosser
from synlse_data import published, sealing, sources
from synlse_data.fetch import Fetcher
from synlse_data.folder import held_out_keys, list_splits, load_split
from synlse_data.keys import family_key, sentence_key, split_of
from synlse_data.manifest import Manifest

OUT = Path("synlse")


def column(config, split, name="text", folder=OUT):
    return load_split(folder, config, split)[name].to_pylist()


def main_rows():
    return [row | {"split": s} for s in list_splits(OUT)["main"] for row in load_split(OUT, "main", s).to_pylist()]


def test_published_splits_stay_as_published(dataset):
    assert column("rulse", "train", "gloss") == ["EL GATO DUERME", "LLUEVE MUCHO", "SUBE EL TELÓN"]
    assert column("rulse", "test") == ["vengo de el médico", "el gato duerme"]
    assert column("rulse", "train", "gloss_lse") == Glosser().gloss_batch(column("rulse", "train"))
    assert column("transphoenix", "test", "gloss") == ["NIEVE", "NIEBLA"]
    assert column("vallse", "uvigo", "gloss") == ["EVA-NP LLAVE-PL DÓNDE"]
    assert column("vallse", "uvigo", "gloss_original") == ["E+V+A LLAVE(S) DÓNDE"]
    assert column("vallse", "authors") == ["Ana, ven aquí."]
    assert column("phoenix", "train", "gloss") == ["NORD REGEN"]
    assert column("isignos", "train") == ["Claro.", ""]
    assert list_splits(dataset)["vallse"] == ["authors", "uvigo"]


def test_the_further_pairs_keep_clear_of_the_published_splits(dataset):
    validation, extra = column("rulse", "validation"), column("rulse", "extra")
    assert (len(validation), len(extra)) == (5, 16)
    assert not set(validation) & {*extra, *column("rulse", "train"), *column("rulse", "test")}
    assert "vengo de el médico" not in extra


def test_main_is_the_grammar_over_the_text_with_near_duplicates_together(dataset):
    rows = main_rows()
    assert len(rows) == len({row["id"] for row in rows}) == 801
    assert [row["gloss"] for row in rows] == Glosser().gloss_batch(row["text"] for row in rows)
    assert {row["source"] for row in rows} == {"frases", "everyday-model-written"}
    splits = {row["text"]: row["split"] for row in rows}
    assert set(splits.values()) == {"train", "validation", "test"}
    assert all(splits[text.replace("Tom", "María")] == split for text, split in splits.items())


def test_marks_point_into_the_gloss(cli, mirror, text_file):
    cli("build", "--mirror", mirror, "--text", text_file("Ana bebe agua. ¿Compras pan?"))
    (row,) = (row for row in main_rows() if row["source"] == "frases")
    (mark,) = row["marks"]
    assert mark["name"] == "yes-no-question"
    assert row["gloss"].split()[mark["first"] : mark["last"] + 1] == Glosser().gloss("¿Compras pan?").split()[:-1]


@pytest.mark.parametrize("configs", [[], ["--config", "main"]])
def test_no_held_out_sentence_of_any_config_is_trained_on(cli, mirror, text_file, configs):
    leaks = ["¡Vengo del MEDICO!", "Habra niebla.", "donde estan las llaves de eva", "Ana: ven aquí", "¡Qué frío hace!"]
    assert {split_of(family_key(text)) for text in leaks} == {"train"}
    result = cli("build", "--mirror", mirror, "--text", text_file(*leaks, "El tren sale tarde."), *configs)

    assert column("main", "train") == ["Me duele la rodilla.", "El tren sale tarde."]
    assert "held out in another split: 5" in result.out


def test_main_holds_out_nothing_that_another_config_trains_on(cli, dataset, mirror, text_file):
    sentence = column("main", "test")[0]
    with (mirror / sources.AUTHORS_RULES / "Corpus/corpus-spanish-gloss.csv").open("a", encoding="utf-8") as file:
        file.write(f"{sentence.lower()},X\n" * 2)
    cli("build", "--mirror", mirror, "--text", text_file())

    trained = column("main", "train") + column("rulse", "extra")
    assert not set(map(sentence_key, trained)) & held_out_keys(OUT)
    assert sentence.lower() in column("rulse", "extra") + column("rulse", "validation")


def test_same_inputs_give_the_same_bytes_on_any_number_of_cores(cli, dataset, mirror, text_file, snapshot):
    cli("build", "--mirror", mirror, "--text", text_file(), "--jobs", 2, "--out", "again")
    assert snapshot(Path("again")) == snapshot(dataset)


def test_splits_survive_new_text_and_new_rules(cli, dataset, mirror, text_file):
    before = {row["id"]: row["split"] for row in main_rows()}
    more = text_file("Otra frase nueva.", name="nuevas.txt")
    result = cli("build", "--mirror", mirror, "--text", more, "--text", text_file(), "--rules", "paper")
    assert before.items() < {row["id"]: row["split"] for row in main_rows()}.items()
    assert "Grammar: paper" in result.out


def test_every_dropped_line_is_counted(cli, mirror, text_file):
    lines = ["Sale el sol.", " Sale  el sol. ", "", "***", "palabra " * 200, "#¿NOMBRE?"]
    cli("build", "--mirror", mirror, "--text", text_file(*lines))
    assert Manifest.read(OUT).dropped["main"] == {
        "repeated": 1,
        "without words": 1,
        "longer than 1,000 characters": 1,
        "spreadsheet error": 1,
    }


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("frases.txt", "\ufeffEl niño canta.\r\n\r\n¿Quién llamó?\r\n".encode("utf-16-le")),
        ("frases.txt", "El nin\u0303o canta.\n¿Quie\u0301n llamo\u0301?".encode()),
        ("frases.csv", "Mis frases;\r\nid;Frase\r\n1;El niño canta.\r\n;\r\n2;¿Quién llamó?\r\n".encode("cp1252")),
    ],
)
def test_text_as_people_save_it(cli, mirror, name, content):
    Path(name).write_bytes(content)
    cli("build", "--mirror", mirror, "--text", name)
    assert {row["text"] for row in main_rows() if row["source"] == "frases"} == {"El niño canta.", "¿Quién llamó?"}


def test_text_from_the_hub(cli, hub, mirror):
    card = b"---\nlicense: cc0-1.0\nconfigs:\n- config_name: default\n  data_files:\n"
    card += b"  - {split: clean, path: a.csv}\n  - {split: raw, path: b.csv}\n---\n"
    hub.add(
        "dataset",
        sources.PAPER_TEXT,
        {"README.md": card, "a.csv": b"sentence\nsale el sol\n", "b.csv": b"sentence\nx\n"},
    )
    result = cli("build", "--mirror", mirror, "--text", sources.PAPER_TEXT, "--text", "lab/absent")

    assert [row["text"] for row in main_rows() if row["source"] == sources.PAPER_TEXT] == ["sale el sol"]
    assert Manifest.read(OUT).sources[sources.PAPER_TEXT].licence == "cc0-1.0"
    assert "Missing source lab/absent" in result.err
    cli("build", "--mirror", mirror, "--text", "lab/absent", "--config", "main", status=1)


def test_card_and_stats_give_the_same_figures_and_credit_each_text(cli, mirror, text_file):
    texts = [text_file("<b>Hola</b> | [tú](x)", name="rulse.txt"), text_file("Sale el sol.", name="tatoeba.txt")]
    cli("build", "--mirror", mirror, "--text", texts[0], "--text", texts[1], "--licence", "rulse-2=CC BY 4.0")
    card, stats = (OUT / "README.md").read_text(encoding="utf-8"), cli("stats").out

    assert stats.split("\n\n")[0] in card
    assert json.loads(cli("stats", "--json").out)["figures"]["rulse"]["train"]["gloss"] == {
        "mean": 2.7,
        "max": 3,
        "vocabulary": 7,
    }
    overlap = "Rows of test whose sentence is also in the published train split of transphoenix: 1."
    assert overlap in card and overlap in stats
    for expected in ("| rulse-2 | 1 | The file rulse.txt | CC BY 4.0 |", "CC BY 2.0 FR", Glosser().version):
        assert expected in card
    assert r"\<b\>Hola\</b\> \| \[tú\](x)" in card
    assert str(mirror) not in card


def test_macarena_comes_only_from_the_users_file(cli, mirror):
    Path("macarena.csv").write_text("Frase;Glosa\nSube el paro.;PARO SUBIR\n", encoding="cp1252")
    cli("build", "--mirror", mirror, "--config", "vallse", "--macarena", "macarena.csv")
    assert column("vallse", "macarena", "gloss") == ["PARO SUBIR"]


@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_text("one\ntwo\n")])
def test_a_source_out_of_reach_fails_only_a_config_asked_for_by_name(cli, mirror, text_file, damage):
    damage(mirror / sources.MCGILL / "lse/data/dev/eslse_dev_es.txt")
    assert "eslse_dev_es.txt" in cli("build", "--mirror", mirror, "--config", "isignos", status=1).err
    assert "Missing source isignos" in cli("build", "--mirror", mirror, "--text", text_file("Hola.")).err
    assert set(list_splits(OUT)) == {"main", "rulse", "transphoenix", "vallse", "phoenix"}


def test_a_rebuild_never_loses_a_source_that_is_now_out_of_reach(cli, dataset, mirror, text_file, snapshot):
    (mirror / sources.MCGILL / "lse/data/dev/eslse_dev_es.txt").unlink()
    before = snapshot(dataset)
    assert "holds pairs from isignos" in cli("build", "--mirror", mirror, "--text", text_file(), status=1).err
    assert snapshot(dataset) == before


def test_a_rebuild_drops_old_splits_and_keeps_the_users_files(cli, dataset, mirror):
    (dataset / "data" / "notes.txt").write_text("mine")
    assert "also had main, rulse" in cli("build", "--mirror", mirror, "--config", "phoenix").err
    assert sorted(path.name for path in (dataset / "data").iterdir()) == ["notes.txt", "phoenix"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--text", "data/typo.txt"], "There is no file data/typo.txt"),
        (["--text", "empty.txt"], "holds no text"),
        (["--text", "mirror"], "is a folder"),
        (["--text", "frases.txt", "--config", "rulse"], "--text is for the config main"),
        (["--licence", "other=MIT"], "no text of this build"),
        (["--macarena", "frases.txt"], "has no column"),
        (["--out", "mirror"], "holds other files"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(cli, dataset, mirror, text_file, snapshot, arguments, message):
    text_file()
    text_file("", name="empty.txt")
    before = snapshot(Path.cwd())
    assert message in cli("build", "--mirror", mirror, *arguments, status=1).err
    assert snapshot(Path.cwd()) == before


def test_a_full_disk_leaves_the_earlier_build(cli, dataset, mirror, snapshot, monkeypatch):
    def full(manifest):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(sealing, "render_card", full)
    before = snapshot(Path.cwd())
    assert "No space left" in cli("build", "--mirror", mirror, status=1).err
    assert snapshot(Path.cwd()) == before


def test_a_killed_build_leaves_the_earlier_one_and_the_next_succeeds(cli, dataset, mirror, text_file, snapshot):
    before = snapshot(dataset)
    long_text = text_file(*(f"Tengo {number} libros." for number in range(100_000)))
    early_writes = "from synlse_data import cli, rows; rows._GROUP_ROWS = 10; cli.main()"
    command = [sys.executable, "-c", early_writes, "build", "--mirror", mirror, "--text", long_text, "--jobs", "1"]
    with subprocess.Popen(command) as process:
        while not any(Path.cwd().glob(".synlse.*/**/*.parquet")):
            assert process.poll() is None
            time.sleep(0.02)
        process.kill()
    assert snapshot(dataset) == before

    cli("build", "--mirror", mirror, "--text", text_file("Hola."))
    assert not any(Path.cwd().glob(".synlse.*"))


def test_load_dataset_reads_every_config_without_our_code(hub, dataset):
    script = """
import json, sys
sizes = {name: load_dataset("synlse", name).num_rows for name in datasets.get_dataset_config_names("synlse")}
streamed = [row["text"] for row in load_dataset("synlse", streaming=True)["train"]]
assert "rulse" not in sys.modules
print(json.dumps([sizes, streamed]))"""
    sizes, streamed = json.loads(hub.python(script))
    figures = Manifest.read(dataset).figures
    assert sizes == {name: {split: figures[name][split]["pairs"] for split in figures[name]} for name in figures}
    assert streamed == column("main", "train")


def test_a_rebuild_never_serves_stale_rows(cli, hub, mirror, text_file):
    from datasets import load_dataset

    for sentence in ("Tom canta.", "Bob canta."):
        cli("build", "--mirror", mirror, "--text", text_file(sentence))
        assert load_dataset("synlse")["train"][-1]["text"] == sentence


def test_the_loader_names_the_choices(dataset):
    with pytest.raises(UserError, match="It has: authors, uvigo"):
        load_split(dataset, "vallse", "test")


def test_the_real_corpora_have_their_published_sizes(shared, monkeypatch):
    monkeypatch.undo()
    fetcher = Fetcher(shared / "data")
    sizes = {corpus.source.name: list(map(len, corpus.read(fetcher).values())) for corpus in published.CORPORA}
    assert sizes.pop("uvigo")[0] > 0
    assert sizes == {
        "rulse": [7500, 2500, 7301],
        "transphoenix": [7096, 642],
        "authors": [15],
        "phoenix": [7096, 519, 642],
        "isignos": [1901, 475, 482],
    }
    assert all("VIGO" in name for name in fetcher.altered)
