import csv
import unicodedata

import openpyxl
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulse.errors import UserError
from rulse.files import records, workbook
from rulse.files.tables import TABLE_FORMATS, read_rows, read_table, write_table

COLUMNS = ["text", "gloss"]
ROWS = [{"text": "Sí, mañana.", "gloss": "SÍ MAÑANA"}, {"text": "Año; mes", "gloss": "AÑO"}]
CLEAN = 'text,gloss\n"Sí, mañana.",SÍ MAÑANA\nAño; mes,AÑO\n'
SPANISH = 'text;gloss\r\nSí, mañana.;SÍ MAÑANA\r\n"Año; mes";AÑO\r\n'
FORMULAS = ["=1+1", "-Hola.", "+34 600", "@ana", "'=ya", "a;=1+1", "a\n=1+1"]


def table(path, required=COLUMNS, **options):
    return [row for _, row in read_table(path, required, **options)]


def saved(tmp_path, content, name="table.csv"):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return tmp_path / name


AS_SAVED = {
    "clean": CLEAN,
    "spanish excel": SPANISH.encode("cp1252"),
    "sep line": f"sep=;\r\n{SPANISH}".encode("cp1252"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "unicode text": "text\tgloss\r\nSí, mañana.\tSÍ MAÑANA\r\nAño; mes\tAÑO\r\n".encode("utf-16"),
    "decomposed": unicodedata.normalize("NFD", CLEAN),
    "title": f"Frases, versión 2, enero\n\n{SPANISH}",
    "empty rows": SPANISH.replace("\r\n", "\r\n;\r\n\r\n"),
    "header case": CLEAN.replace("text,gloss", " Text , GLOSS"),
    "trailing separator": SPANISH.replace("\r\n", ";\r\n"),
    "spaces": 'text, gloss \n "Sí, mañana.", "SÍ MAÑANA" \nAño; mes, AÑO\n',
}


@pytest.mark.parametrize("content", AS_SAVED.values(), ids=AS_SAVED)
def test_csv_as_people_save_it(tmp_path, content):
    assert table(saved(tmp_path, content)) == ROWS


def test_rows_are_numbered_as_a_spreadsheet_shows_them(tmp_path):
    path = saved(tmp_path, 'sep=;\nTítulo\n\ntext;gloss\n"a\nb";A\n;\nc;C\n')
    assert [number for number, _ in read_table(path, COLUMNS)] == [4, 6]
    assert list(read_rows(path)) == [(1, ["Título"]), (3, COLUMNS), (4, ["a\nb", "A"]), (6, ["c", "C"])]


def test_an_unnamed_first_column(tmp_path):
    path = saved(tmp_path, ",input,output\n1.5,a,b\n,,\n,c\n")
    assert table(path, ["input"]) == [{"": "1.5", "input": "a", "output": "b"}, {"": "", "input": "c", "output": ""}]


def test_the_authors_rule_file(shared):
    (path,) = shared.glob("data/upstream/celiabotlop/*/Gloss Generator/rules.csv")
    rows = table(path, ["input", "output"])
    assert list(rows[0]) == ["", "input", "output", "exclusive"]
    assert any(row[""] for row in rows)


def test_one_column_keeps_its_commas(tmp_path):
    path = saved(tmp_path, 'Texto\nSí, claro.\n"Uno; dos"\n"Ven", dijo.\n')
    rows = table(path, ["text"], aliases={"text": ["texto"]})
    assert [row["text"] for row in rows] == ["Sí, claro.", "Uno; dos", '"Ven", dijo.']


def test_tsv_without_quoting_keeps_its_rows_apart(tmp_path):
    texts = ['"Ven", dijo.', '"Empieza aquí.', "Sigue.", 'Y acaba."']
    path = saved(tmp_path, "id\ttext\n" + "".join(f"{n}\t{text}\n" for n, text in enumerate(texts)), "a.tsv")
    assert [row["text"] for row in table(path, ["text"])] == texts


def test_a_workbook_with_a_cover_a_title_and_numbers(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notas"])
    sheet = book.create_sheet()
    for row in (["Frases"], [], [None, "Gloss", "TEXT"], [None, 4.0, "cuatro"]):
        sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    assert list(read_table(tmp_path / "a.xlsx", COLUMNS)) == [(4, {"": "", "gloss": "4", "text": "cuatro"})]
    book.copy_worksheet(sheet)
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(UserError, match="on 2 sheets"):
        table(tmp_path / "a.xlsx")


def test_json_arrays_gaps_and_numbers(tmp_path):
    path = saved(tmp_path, '[\n{"id": 1},\n{"Text": "a", "id": null}\n]', "a.json")
    assert table(path, ["text"]) == [{"text": "", "id": "1"}, {"text": "a", "id": ""}]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "frase,glosa\na,b\n", "no column 'text' or 'gloss'. Its columns are 'frase', 'glosa'"),
        ("a.csv", "", "It is empty"),
        ("a.csv", "text,gloss,text\n", "more than one column 'text'"),
        ("a.csv", "text,gloss\nSí, claro,SÍ\n", "row 2: it has 3 cells"),
        ("a.csv", 'text,gloss\n"Hola,HOLA\nAdiós,ADIÓS\n', "row 2: a quoted cell"),
        ("a.jsonl", '{"text": "a", "gloss": "A"}\n{"text": "b', "line 2: not valid JSON"),
        ("a.jsonl", '"a"\n', "expected an object"),
        ("a.xlsx", CLEAN, "not an XLSX workbook"),
        ("a.parquet", CLEAN, "not a Parquet file"),
        ("a.ods", "", "Save it as XLSX"),
    ],
)
def test_faults_are_named(tmp_path, name, content, message):
    with pytest.raises(UserError, match=message):
        table(saved(tmp_path, content, name))


CELL = st.text("añ😀,;|\"'=-+@ \n\x1b\u2028\\_5", max_size=6)
TIDY_CELL = CELL.map(str.strip).filter(bool) | st.sampled_from([*FORMULAS, "_x0041_", "-5", "007", "#N/A", "a\tb"])


@pytest.mark.parametrize("format", TABLE_FORMATS)
@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(rows=st.lists(st.fixed_dictionaries({"text": TIDY_CELL, "gloss": TIDY_CELL}), max_size=12))
def test_what_is_written_comes_back(tmp_path_factory, format, rows):
    path = tmp_path_factory.getbasetemp() / f"round-trip.{format}"
    write_table(path, COLUMNS, rows)
    assert table(path) == rows


@pytest.mark.parametrize("name", ["a.csv.gz", "a.tsv.xz", "a.jsonl.bz2", "a.parquet.zst", "a.xlsx.gz"])
def test_compressed_tables(tmp_path, name):
    write_table(tmp_path / name, COLUMNS, ROWS)
    assert table(tmp_path / name) == ROWS


def test_parquet_keeps_types_across_row_groups(tmp_path, monkeypatch):
    monkeypatch.setattr(records, "_PARQUET_GROUP_CHARACTERS", 1)
    rows = [{"text": "ñ", "count": 1, "note": None}, {"text": None, "count": None, "note": "a"}]
    write_table(tmp_path / "a.parquet", list(rows[0]), rows)
    assert pq.read_table(tmp_path / "a.parquet").to_pylist() == rows


def test_formulas_are_text_in_a_workbook(tmp_path):
    write_table(tmp_path / "a.xlsx", ["text"], [[text] for text in FORMULAS])
    cells = openpyxl.load_workbook(tmp_path / "a.xlsx").active["A"][1:]
    assert [(cell.value, cell.data_type) for cell in cells] == [(text, "s") for text in FORMULAS]


@pytest.mark.parametrize("separator", ",;")
def test_formulas_are_guarded_in_csv_whichever_separator_opens_it(tmp_path, separator):
    assert write_table(tmp_path / "a.csv", ["id", "text"], enumerate([*FORMULAS, "Hola"])) == len(FORMULAS)
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as file:
        cells = [cell for row in csv.reader(file, delimiter=separator) for cell in row]
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]


def test_tsv_is_never_altered(tmp_path):
    assert write_table(tmp_path / "a.tsv", ["text"], [[text] for text in FORMULAS]) == 0
    with (tmp_path / "a.tsv").open(encoding="utf-8", newline="") as file:
        assert [row["text"] for row in csv.DictReader(file, delimiter="\t")] == FORMULAS


def test_workbook_limits(tmp_path, monkeypatch):
    with pytest.raises(UserError, match="Row 2 has a cell longer"):
        write_table(tmp_path / "a.xlsx", ["text"], [["a" * 40_000]])
    assert not list(tmp_path.iterdir())
    write_table(tmp_path / "a.xlsx", COLUMNS, ROWS)
    monkeypatch.setattr(workbook, "MAX_WORKBOOK_BYTES", 100)
    monkeypatch.setattr(workbook, "MAX_SHEET_ROWS", 2)
    with pytest.raises(UserError, match="unpacks to more"):
        table(tmp_path / "a.xlsx")
    with pytest.raises(UserError, match="at most 2 rows"):
        write_table(tmp_path / "b.xlsx", COLUMNS, ROWS)
