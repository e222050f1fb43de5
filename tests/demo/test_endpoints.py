import os
import threading
import time
from pathlib import Path

import pympi
import pytest
import requests
from gradio_client import handle_file
from gradio_client.exceptions import AppError
from openpyxl import load_workbook

import rulse
from rulse.files.tables import read_table, write_table
from synlse_demo import limits

TEXT, GLOSS = "El niño come pan.", "NIÑO PAN COMER"
SUBTITLES = f"1\n00:00:01,000 --> 00:00:03,500\n{TEXT}\n"


@pytest.fixture
def gloss_file(client, tmp_path):
    def gloss_file(name, content, format="jsonl", **options):
        if content is not None:
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return Path(client.predict(handle_file(tmp_path / name), format, **options, api_name="/gloss_file"))

    return gloss_file


def test_the_named_endpoints(client):
    names = {"/compare", "/to_spanish", "/try_rules", "/gloss_file", "/search", "/scores"}
    assert set(client.view_api(print_info=False, return_format="dict")["named_endpoints"]) == names
    assert client.predict(api_name="/scores")["text2gloss"][0]["bleu"] == 71.25
    assert client.predict("PAN", api_name="/to_spanish")["sentences"][0]["alternatives"] == ["Primera.", "Segunda."]
    assert "médico" in client.predict("medico", "health", api_name="/search")["rows"][0]["gloss"].lower()


def test_compare_goes_sentence_by_sentence(client):
    answer = client.predict(f"{TEXT} Hola.\r\n\r\nGracias", api_name="/compare")
    assert [sentence["text"] for sentence in answer["sentences"]] == [TEXT, "Hola.", "Gracias"]
    first = answer["sentences"][0]
    assert (first["rulse"]["gloss"], first["marian"]) == (GLOSS, "NIÑO BOLLO COMER")
    assert answer["rulse_ms"] > 0 and answer["marian_ms"] > 0 and answer["marian_error"] is None
    assert client.predict(" ", api_name="/compare")["sentences"] == []


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("/compare", ["a" * 2001], "limit is 2,000"),
        ("/compare", [["a"]], "Wrong argument"),
        ("/to_spanish", ["A" * 2001], "limit is 2,000"),
        ("/search", ["", "../main"], "no such part"),
        ("/try_rules", ["", [{"input": "1_noun"}] * 2001], "limit of 2,000 rows"),
        ("/try_rules", ["", []], "^rules.tsv"),
    ],
)
def test_refusals_name_the_cause(client, name, arguments, message):
    with pytest.raises(AppError, match=message):
        client.predict(*arguments, api_name=name)


def test_edits_last_for_one_request(client):
    edited = client.predict(TEXT, None, [{"text": "pan", "sign": "hogaza"}], api_name="/try_rules")
    assert edited["own"] == [{"text": TEXT, "before": GLOSS, "after": "NIÑO HOGAZA COMER"}]
    assert edited["changes"] and all("HOGAZA" in change["after"] for change in edited["changes"])
    for _ in range(2):  # once for each worker
        plain = client.predict(TEXT, None, [{"text": "zzz", "sign": "Z"}], api_name="/try_rules")
        assert (plain["own"][0]["after"], plain["changes"], plain["broken_examples"]) == (GLOSS, [], [])
    assert client.predict(TEXT, api_name="/compare")["sentences"][0]["rulse"]["gloss"] == GLOSS


def test_faults_of_both_tables_come_together_with_the_editors_row_numbers(client):
    rules = [{"input": "1_noun", "output": "1"}, {}, {"input": "1_noun", "output": "2"}]
    faults = client.predict("", rules, [{"text": "pan"}], api_name="/try_rules")["faults"]
    assert [(fault["file"], fault["row"], fault["column"]) for fault in faults] == [
        ("rules", 4, "output"),
        ("lexicon", 2, "sign"),
    ]


def test_an_example_that_no_longer_holds_is_reported(client):
    rules = [{"name": "mine", "input": "1_punct", "example": "Pan.", "gloss": "HOGAZA"}]
    [broken] = client.predict("", rules, api_name="/try_rules")["broken_examples"]
    assert (broken["rule"], broken["row"], broken["expected"], broken["got"]) == ("mine", 2, "HOGAZA", "PAN")


def test_costly_rules_are_stopped_while_others_are_served(client, monkeypatch):
    monkeypatch.setattr(limits, "RULES_SECONDS", 1)
    costly = [{"input": "1_noun 2_* 3_noun", "output": "3 2 1"}] * 2000
    job = client.submit("pan " * 499, costly, api_name="/try_rules")
    served = threading.Event()
    while not job.done():
        if client.predict(TEXT, api_name="/compare")["sentences"] and not job.done():
            served.set()
        time.sleep(0.1)
    with pytest.raises(AppError, match="stopped at the limit of 1 second"):
        job.result()
    assert served.is_set()
    monkeypatch.undo()
    assert client.predict(TEXT, api_name="/try_rules")["own"][0]["after"] == GLOSS


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", f"{TEXT}\r\n\r\n".encode("utf-16")),
        ("excel.CSV", f"Mis frases;\r\n;\r\nid;Texto\r\n1;{TEXT}\r\n".encode("cp1252")),
        ("a.srt", SUBTITLES),
        ("a.vtt", "WEBVTT\n\n" + SUBTITLES.replace(",", ".")),
    ],
    ids=["txt", "csv", "srt", "vtt"],
)
def test_files_as_people_save_them(gloss_file, name, content):
    assert [(row["text"], row["gloss"]) for _, row in read_table(gloss_file(name, content))] == [(TEXT, GLOSS)]


def test_text_stays_text_in_a_sheet(gloss_file, tmp_path):
    write_table(tmp_path / "a.xlsx", ["mía"], [["=1+2"]])
    text, gloss = load_workbook(gloss_file("a.xlsx", None, "xlsx", column="mía")).active[2]
    assert (text.value, text.data_type, gloss.value, gloss.data_type) == ("=1+2", "s", rulse.gloss("=1+2"), "s")


def test_subtitles_keep_their_times(gloss_file):
    assert f"00:00:01.000 --> 00:00:03.500\n{TEXT}\n{GLOSS}" in gloss_file("a.srt", SUBTITLES, "vtt").read_text()
    tiers = pympi.Elan.Eaf(str(gloss_file("a.srt", SUBTITLES, "eaf")))
    assert [tiers.get_annotation_data_for_tier(name)[0][:3] for name in ("text", "gloss")] == [
        (1000, 3500, TEXT),
        (1000, 3500, GLOSS),
    ]


@pytest.mark.parametrize(
    ("name", "content", "format", "message"),
    [
        ("a.txt", "a\n" * 10_001, "xlsx", "limit of 10,000 rows"),
        ("a.txt", "\n", "xlsx", "no text"),
        ("a.txt", TEXT, "../a.csv", "Use one of: xlsx"),
        ("a.gz", TEXT, "xlsx", "Use one of: txt"),
        ("a.xlsx", TEXT, "xlsx", "^a.xlsx is damaged"),
        ("a.csv", "x,y\n1,2\n", "xlsx", "^a.csv .* name of the Spanish column"),
    ],
    ids=["rows", "empty", "output", "input", "damaged", "column"],
)
def test_bad_files_are_refused(gloss_file, name, content, format, message):
    with pytest.raises(AppError, match=message):
        gloss_file(name, content, format)


def test_the_server_is_private_and_guarded(url):
    assert url.startswith("http://127.0.0.1:")
    config = requests.get(f"{url}config")
    assert config.json()["analytics_enabled"] is False
    assert config.headers["Content-Security-Policy"].startswith("default-src 'self'")
    too_large = {"files": ("a.txt", b"a" * (limits.MAX_FILE_MEGABYTES * 2**20 + 1))}
    assert requests.post(f"{url}gradio_api/upload", files=too_large).status_code == 413
    [stored] = requests.post(f"{url}gradio_api/upload", files={"files": ("a.txt", b"a")}).json()
    scratch = Path(os.environ["GRADIO_TEMP_DIR"])
    assert Path(stored).is_relative_to(scratch) and scratch.stat().st_mode & 0o077 == 0
