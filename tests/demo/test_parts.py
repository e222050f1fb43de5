import os
import re
import string
import sys
from contextlib import closing
from pathlib import Path

import pytest

import synlse_demo
from rulse import Glosser
from rulse.errors import UserError
from rulse.files.tables import write_table
from rulse.grammar import DOUBTS
from rulse.signs import Mark
from synlse_demo import layout, limits
from synlse_demo.catalogue import Catalogue
from synlse_demo.fingerspelling import alphabet, fingerspell
from synlse_demo.sandbox import Sandbox
from synlse_demo.scratch import scratch_folder, sweep
from synlse_demo.tables import read_upload
from synlse_demo.wording import LANGUAGES, WORDING, Refusal, say


def test_everything_is_said_in_both_languages():
    def fields(text):
        return {name for _, name, _, _ in string.Formatter().parse(text) if name} - {"english"}

    for key, entry in WORDING.items():
        assert entry.keys() == LANGUAGES.keys() and fields(entry["es"]) == fields(entry["en"]), key
    files = [path for path in Path(synlse_demo.__file__).parent.rglob("*") if path.suffix in (".py", ".jinja")]
    used = {key for path in files for key in re.findall(r'\b(?:t|note|Refusal)\("(\w+)"[,)]', path.read_text())}
    assert used | {f"doubt_{kind}" for kind in DOUBTS} <= WORDING.keys()


def test_numbers_and_plurals():
    assert [say("number", language, value=1234.5) for language in ("es", "en")] == ["1\u202f234,5", "1,234.5"]
    assert [say("faults", "en", count=count) for count in (1, 2)] == ["One fault to mend", "2 faults to mend"]


def test_a_change_of_order_is_a_difference():
    first, second = layout.differences("YO IR NO CASA", "YO NO IR CASA")
    assert [sum(differs for _, differs in line) for line in (first, second)] == [1, 1]


def test_overlapping_marks_get_lanes_of_their_own():
    question, early, late = Mark("question", 0, 3), Mark("negation", 1, 1), Mark("negation", 3, 3)
    assert layout.lanes([early, question, late]) == [dict.fromkeys(range(4), question), {1: early, 3: late}]


def test_pieces_hold_the_whole_sentence():
    sentence = Glosser().explain("Hola. El niño del médico come pan.").sentences[1]
    pieces = layout.pieces(sentence)
    assert "".join(piece.text for piece in pieces) == sentence.text
    assert {piece.text: sentence.signs[piece.signs[0]].gloss for piece in pieces if piece.signs}["come"] == "COMER"
    assert pieces[0].removed_by


def test_fingerspelling_keeps_the_enye_and_shows_letters_that_it_cannot_draw():
    first, second = fingerspell("ÑÚ-Ж-NP")
    assert first == [("Ñ", alphabet()["ñ"]), ("Ú", alphabet()["u"])] and alphabet()["ñ"] != alphabet()["n"]
    assert second == [("Ж", None)]


def test_searching_a_built_dataset(tmp_path, monkeypatch):
    columns = ["id", "text", "gloss", "source"]
    write_table(tmp_path / "synlse/data/main/test.parquet", columns, [["1", "Un AÑO difícil", "AÑO DURO", "s"]])
    write_table(
        tmp_path / "synlse/data/main/train.parquet", columns, [["2", f"Mano {n}", "MANO", "s"] for n in range(25)]
    )
    monkeypatch.chdir(tmp_path)
    catalogue = Catalogue.find(None)
    found = {"text": "Un AÑO difícil", "gloss": "AÑO DURO", "source": "s", "part": "main/test"}
    assert catalogue.search("duro DIFICIL an\u0303o").rows == [found]
    assert [catalogue.search(query).total for query in ("", "ano", ".*")] == [26, 25, 0]
    last = catalogue.search("", "main/train", page=9)
    assert (len(last.rows), last.page, last.pages) == (5, 3, 3)
    with pytest.raises(UserError, match="holds no synLSE dataset"):
        Catalogue.find(tmp_path)


def test_an_uploaded_table_keeps_the_papers_labels_and_has_a_limit(tmp_path):
    path = tmp_path / "rules.csv"
    path.write_text(",input,output\nartículo,1_det,\n", encoding="cp1252")
    assert [(row["name"], row["input"]) for row in read_upload(path, "rules")] == [("artículo", "1_det")]
    path.write_text("input,output\n" + "1_det,1\n" * (limits.MAX_TABLE_ROWS + 1))
    with pytest.raises(Refusal, match="limit of 2,000 rows"):
        read_upload(path, "rules")


def test_old_files_are_swept_and_the_rest_go_at_exit():
    with scratch_folder() as folder:
        for name in ("old", "new"):
            (folder / name).mkdir()
            (folder / name / "a.txt").touch()
        os.utime(folder / "old", (0, 0))
        sweep(folder)
        assert [entry.name for entry in folder.iterdir()] == ["new"]
    assert not folder.exists()


@pytest.mark.skipif(sys.platform != "linux", reason="Memory is limited on Linux only.")
def test_the_sandbox_outlives_a_greedy_job_and_a_crash():
    with closing(Sandbox(int)) as sandbox:
        for job, argument in (bytes, 2 * limits.MAX_WORKER_MEGABYTES * 10**6), (os._exit, 1):
            with pytest.raises(Refusal, match="memory"):
                sandbox.run(30, job, argument)
        assert sandbox.run(30, abs, -1) == 1
