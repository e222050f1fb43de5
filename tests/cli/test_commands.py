import json
from pathlib import Path

import pytest

from rulse import gloss
from rulse.files.tables import read_table

LINES = ["Mañana no puedo ir al médico.", "", "¿Tienes hambre?", "  ", "Hola. Vivo en Madrid."]
HEADER = "name,input,output,reason,example,gloss\n"
RULES = HEADER + "no-article,1_det 2_noun,2_noun,LSE has no articles.,El perro come,PERRO COMER\n"


def write(name, text):
    Path(name).write_text(text, "utf-8")
    return name


def test_text_from_arguments(rulse):
    assert rulse("gloss", "El perro", "come.") == (0, f"{gloss('El perro come.')}\n", "")


def test_one_line_out_for_each_line_in(rulse):
    Path("in.txt").write_text("\n".join(LINES), "cp1252", newline="\r\n")
    assert rulse("gloss", "-i", "in.txt", "-o", "out.txt")[:2] == (0, "")
    assert Path("out.txt").read_text("utf-8").splitlines() == [gloss(line) for line in LINES]


def test_json_lines(rulse):
    _, output, _ = rulse("gloss", "-i", write("in.txt", "\n".join(LINES)), "--format", "jsonl")
    records = [json.loads(line) for line in output.splitlines()]
    assert [(record["text"], record["gloss"]) for record in records] == [(line, gloss(line)) for line in LINES]
    (name,) = [sign for sign in records[-1]["sentences"][-1]["signs"] if sign["gloss"] == "MADRID-NP"]
    assert LINES[-1][name["start"] : name["end"]] == "Madrid"
    assert name["fingerspelled"]


def test_missing_signs_by_frequency(rulse):
    arguments = ["gloss", "El gato come.\nEl perro come.\nEl perro duerme.", "--rules", write("r.csv", RULES)]
    arguments += ["--vocabulary", write("signs.txt", "comer\ndormir\n")]
    assert rulse(*arguments)[2].split("\n", 1)[1].split() == ["2", "PERRO", "1", "GATO"]
    rulse(*arguments, "--missing", "missing.xlsx")
    assert [list(row.values()) for _, row in read_table("missing.xlsx")] == [["PERRO", "2"], ["GATO", "1"]]


def test_a_lexicon(rulse):
    assert "CAN" in rulse("gloss", "El perro come.", "--lexicon", write("l.csv", "text;sign\nperro;CAN\n"))[1].split()


def test_explain_shows_each_step(rulse):
    lines = rulse("explain", "El perro come", "--rules", write("r.csv", RULES))[1].splitlines()
    assert lines[:2] == ["El perro come", "  1. no-article: LSE has no articles."]
    assert lines[2].split()[:2] == ["PERRO", "COMER"]
    assert {"Gloss: PERRO COMER", "Removed:", "  El (no-article)"} <= set(lines)


def test_explain_shows_marks_directions_and_doubts(rulse):
    output = rulse("explain", "¿Me das su libro?")[1]
    assert "Marks:\n  yes-no-question over " in output
    assert "Directions:\n  DAR from " in output
    assert "Doubts:\n  «" in output


def test_a_parse_goes_out_and_comes_back(rulse):
    texts = ["Vengo del mercado.", "Dámelo."]
    rulse("analyze", "\n".join(texts), "-o", "a.conllu")
    assert "2-3\tdel\t" in Path("a.conllu").read_text("utf-8")
    assert rulse("gloss", "-i", "a.conllu")[1].splitlines() == [gloss(text) for text in texts]
    rows = rulse("corpus", "a.conllu", "-o", "-")[1].splitlines()
    assert rows == ["text\tgloss", *(f"{text}\t{gloss(text)}" for text in texts)]


def test_corpus_reports_each_dropped_row(rulse):
    write("in.txt", "Hola.\n\nHola.\nUno dos tres cuatro.\n-Adiós.\n")
    status, _, messages = rulse("corpus", "in.txt", "-o", "out.csv", "--unique", "--max-words", 3)
    assert status == 0
    assert "Rows read: 5. Pairs written: 2. Dropped: 1 duplicate, 1 empty, 1 too long." in messages
    assert "now marked as text" in messages


def test_exported_rules_check_and_gloss_alike(rulse):
    assert rulse("rules", "export", "paper", "-o", "r.xlsx")[0] == 0
    assert rulse("rules", "check", "r.xlsx")[1].endswith("no faults.\n")
    assert rulse("gloss", LINES[0], "--rules", "r.xlsx") == rulse("gloss", LINES[0], "--rules", "paper")
    assert "--force" in rulse("rules", "export", "-o", "r.xlsx")[2]


def test_check_lists_every_fault(rulse):
    status, output, _ = rulse("rules", "check", write("r.csv", "input,output\n1_det,2_det\n1_noun,3_noun\n"))
    assert status == 1
    assert [line.split(", ")[1] for line in output.splitlines()] == ["row 2", "row 3"]


def test_rule_examples(rulse):
    assert rulse("rules", "test", write("r.csv", RULES))[:2] == (0, "1 of 1 examples pass.\n")
    status, output, _ = rulse("rules", "test", "--rules", write("r.csv", RULES.replace("PERRO", "GATO")))
    assert status == 1
    assert "expected  GATO COMER\n  got       PERRO COMER" in output


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("gloss -i absent.txt", "absent.txt: No such file"),
        ("gloss in.txt", "-i in.txt"),
        ("gloss hola -i in.txt", "not both"),
        ("gloss hola --rules absent.csv", "absent.csv"),
        ("gloss hola --rules broken.csv", "row 2"),
        ("gloss hola --jobs 0", "--jobs"),
        ("gloss hola -o out.xlsx", "use rulse corpus"),
        ("gloss -i in.txt -o ./in.txt", "overwrite the input"),
        ("gloss -i long.txt -o out.txt", "limit of 200,000"),
        ("corpus absent.txt -o out.csv", "absent.txt: No such file"),
        ("corpus in.txt -o out.pdf", "End its name in"),
        ("corpus in.txt -o out.srt", "Subtitles need times"),
        ("corpus in.txt -o in.txt/out.csv", "Cannot write"),
        ("corpus in.txt -o broken.csv --rules broken.csv", "overwrite the input"),
        ("corpus broken.csv -o out.csv --column frase", "Its columns are 'input', 'output'"),
    ],
)
def test_bad_input_gets_one_line(rulse, tmp_path, arguments, cause):
    files = {"in.txt": "Hola.\n", "broken.csv": "input,output\n1_det,2_det\n", "long.txt": "a " * 150_000}
    for name, text in files.items():
        write(name, text)
    status, output, messages = rulse(*arguments.split())
    assert (status > 0, output, messages.count("\n")) == (True, "", 1)
    assert cause in messages
    assert {path.name: path.read_text("utf-8") for path in tmp_path.iterdir()} == files
