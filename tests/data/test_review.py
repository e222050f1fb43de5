import csv
from pathlib import Path

import pytest
from openpyxl import load_workbook

from synlse_data.folder import held_out_keys, list_splits, load_split
from synlse_data.keys import sentence_key
from synlse_data.review import review_report
from synlse_data.review_sheet import Judgement, read_sheet, write_sheet
from synlse_data.rows import text_id

SHEET = Path("revision.xlsx")


def cells(path=SHEET):
    return [[value or "" for value in row] for row in load_workbook(path).active.iter_rows(values_only=True)]


def fill(answers, path=SHEET):
    """`answers` maps a cell, such as C2, to what the reviewer types there."""
    workbook = load_workbook(path)
    for cell, typed in answers.items():
        workbook.active[cell] = typed
    workbook.save(path)


@pytest.fixture
def sheet(cli, dataset):
    cli("review", "export", "--size", 6, "--split", "train")
    return cells()


def test_the_sample_is_seeded_and_never_overwrites_a_sheet(cli, sheet):
    assert sheet[0][:5] == ["frase", "glosa", "veredicto", "corrección", "nota"]
    for name, seed in (("same.xlsx", 0), ("other.xlsx", 1)):
        cli("review", "export", name, "--size", 6, "--split", "train", "--seed", seed)
    assert cells("same.xlsx") == sheet != cells("other.xlsx")
    assert "exists" in cli("review", "export", status=1).err


def test_every_cell_is_text():
    text = "=1+1 son dos"
    write_sheet(SHEET, [{"id": text_id(text), "text": text, "gloss": "007", "source": "x", "rules": ["a", "b"]}])
    row = load_workbook(SHEET).active[2]
    assert {cell.number_format for cell in row} == {"@"}
    assert [(cell.value, cell.data_type) for cell in row[:2]] == [(text, "s"), ("007", "s")]
    assert read_sheet(SHEET) == [Judgement(text, "007", "007", "unreviewed", "", "x", ("a", "b"))]


def test_import_adds_only_reviewed_rows_and_holds_them_out(cli, dataset, sheet):
    fill({"C2": " Correcta", "C3": "incorrecta", "D3": "tú  venir?", "E3": "orden", "B4": "OTRA"})
    fill({"C5": "incorrecta", "C6": "descartar", "E7": "luego"})
    report = cli("review", "import", SHEET).out

    assert "Accepted: 1 of 4 judged rows (25.0%)" in report
    assert "1 wrong without a correction, 1 discarded, 1 unreviewed" in report
    assert sheet[2][8].split(" | ")[0] in report
    rows = load_split(dataset, "vallse", "reviewed").to_pylist()
    assert [(row["text"], row["gloss"], row["gloss_original"], row["verdict"], row["note"]) for row in rows] == [
        (sheet[1][0], sheet[1][1], sheet[1][1], "accepted", ""),
        (sheet[2][0], "TÚ VENIR ?", sheet[2][1], "corrected", "orden"),
        (sheet[3][0], "OTRA", sheet[3][1], "corrected", ""),
    ]
    trained = load_split(dataset)["text"].to_pylist()
    assert not set(map(sentence_key, trained)) & held_out_keys(dataset)
    assert sheet[6][0] in trained
    assert "| vallse       | reviewed   |     3 |" in (dataset / "README.md").read_text(encoding="utf-8")


def test_a_review_survives_a_rebuild_and_loads(cli, hub, dataset, sheet, mirror, text_file):
    import datasets

    fill({"C2": "sí"})
    cli("review", "import", SHEET)
    cli("build", "--mirror", mirror, "--text", text_file(sheet[1][0], name="other.txt"))

    assert list(datasets.load_dataset("synlse", "vallse")["reviewed"]["text"]) == [sheet[1][0]]
    assert sheet[1][0] not in load_split(dataset)["text"].to_pylist()


def test_a_later_answer_replaces_the_earlier_and_others_stay(cli, dataset, sheet):
    fill({"C2": "correcta", "C3": "correcta", "C4": "correcta"})
    cli("review", "import", SHEET)
    fill({"C2": None, "C3": "incorrecta", "C4": "incorrecta", "D4": "NUEVA"})
    cli("review", "import", SHEET)
    assert load_split(dataset, "vallse", "reviewed")["gloss"].to_pylist() == [sheet[1][1], "NUEVA"]

    cli("review", "export", "next.xlsx", "--size", 6, "--split", "train")
    assert sheet[1][0] not in [row[0] for row in cells("next.xlsx")]


def test_a_sheet_saved_as_spanish_csv_reads_the_same(sheet):
    fill({"C2": "correcta", "D3": "AÑO; MÁS"})
    with Path("revision.csv").open("w", encoding="cp1252", newline="") as file:
        header, *rows = cells()
        csv.writer(file, delimiter=";").writerows([["Revisión de enero"], [], header, *rows[:2], [""] * 9, *rows[2:]])
    assert read_sheet(Path("revision.csv")) == read_sheet(SHEET)


def test_all_faulty_rows_are_named_and_nothing_changes(cli, dataset, sheet, snapshot):
    before = snapshot(dataset)
    assert "no verdicts" in cli("review", "import", SHEET, status=1).err
    fill({"C2": "quizá", "C3": "correcta", "D3": "OTRA", "A4": "Otra frase.", "C4": "correcta", "C5": "correcta"})
    message = cli("review", "import", SHEET, status=1).err
    for fault in ("row 2: 'quizá' is not a verdict", "row 3: it is marked as right", "row 4: the sentence was edited"):
        assert fault in message
    assert "cannot name" in cli("review", "import", SHEET, "--name", "uvigo", status=1).err
    assert snapshot(dataset) == before
    assert "reviewed" not in list_splits(dataset)["vallse"]


def test_rules_are_ranked_by_corrected_rows():
    answers = [("corrected", "ab"), ("corrected", "bc"), ("accepted", "ad"), ("unreviewed", "aaa")]
    report = review_report([Judgement("", "", "", verdict, "", "", tuple(rules)) for verdict, rules in answers])
    ranking = [line.replace("|", "").split() for line in report.splitlines()[6:]]
    assert ranking == [["b", "2", "0"], ["c", "1", "0"], ["a", "1", "1"]]


def test_a_deleted_review_is_gone_after_a_rebuild(cli, dataset, sheet, mirror):
    fill({"C2": "correcta"})
    cli("review", "import", SHEET, "--name", "second")
    (dataset / "data/vallse/second.parquet").unlink()
    assert "second" not in cli("build", "--mirror", mirror, "--config", "vallse").out
