import pympi
import pytest

from rulse.corpus import CorpusOptions, build_corpus, gloss_texts
from rulse.errors import UserError
from rulse.files.subtitles import Cue, read_cues, write_cues
from rulse.files.tables import TABLE_FORMATS, read_table, write_table
from rulse.files.text import write_lines

CUES = [Cue(0, 900, "No quiero que"), Cue(1000, 1900, "vengas hoy."), Cue(2000, 2900, "Tengo\nfrío.")]
SENTENCES = ["No quiero que vengas hoy.", "Tengo frío."]


def rows(path):
    return [row for _, row in read_table(path)]


@pytest.mark.parametrize("format", [*TABLE_FORMATS, "csv.gz", "parquet.zst"])
def test_each_table_format_in_and_out(tmp_path, glosser, texts, pairs, format):
    write_table(tmp_path / f"in.{format}", ["ID", "Frase"], enumerate(texts))
    build_corpus(tmp_path / f"in.{format}", tmp_path / f"out.{format}", glosser, CorpusOptions(keep=["id"]))
    assert rows(tmp_path / f"out.{format}") == [pair | {"id": str(index)} for index, pair in enumerate(pairs)]


@pytest.mark.parametrize("name", ["out.jsonl.gz", "out.parquet"])
def test_the_bytes_do_not_depend_on_jobs_or_batch_size(tmp_path, glosser, texts, pairs, name):
    write_lines(tmp_path / "in.txt.xz", texts * 2)
    outputs = set()
    for jobs, size in ((1, 512), (1, 1), (2, 7), (3, 2)):
        options = CorpusOptions(jobs=jobs, batch_size=size, unique=True)
        build_corpus(tmp_path / "in.txt.xz", tmp_path / name, glosser, options)
        outputs.add((tmp_path / name).read_bytes())
    assert len(outputs) == 1
    assert rows(tmp_path / name) == pairs


def test_gloss_texts(glosser, texts, pairs):
    assert list(gloss_texts(glosser, iter(texts), jobs=2, batch_size=4)) == [pair["gloss"] for pair in pairs]


def test_every_row_is_written_or_counted(tmp_path, glosser):
    lines = ["Tengo frío.", "", "Tengo  frío. ", "...", "#¿NOMBRE?", "Uno dos tres cuatro.", "¿Tengo frío?"]
    write_lines(tmp_path / "in.txt", lines)
    report = build_corpus(tmp_path / "in.txt", tmp_path / "out.tsv", glosser, CorpusOptions(unique=True, max_words=3))
    assert [row["text"] for row in rows(tmp_path / "out.tsv")] == ["Tengo frío.", "¿Tengo frío?"]
    assert (report.read, report.written) == (7, 2)
    assert report.dropped == {"empty": 1, "duplicate": 1, "no signs": 1, "spreadsheet error": 1, "too long": 1}


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ('{"text": "Hola."}\n' * 700 + "{", CorpusOptions(jobs=1), "line 701"),
        ('{"text": "Hola."}\n' * 3, CorpusOptions(max_rows=2), "limit of 2 rows"),
        (f'{{"text": "{"a" * 200_001}"}}', CorpusOptions(), "Row 1 of .* limit of 200,000"),
        ('{"text": ""}', CorpusOptions(), "nothing to write"),
        ('{"body": "Hola."}', CorpusOptions(), "'body'.*--column"),
        ('{"text": "Hola.", "gloss": "HOLA"}', CorpusOptions(keep=["gloss"]), "has its own"),
    ],
    ids=["late fault", "rows", "length", "empty", "column", "clash"],
)
def test_a_refusal_keeps_the_earlier_output(tmp_path, glosser, content, options, message):
    (tmp_path / "in.jsonl").write_text(content)
    (tmp_path / "out.csv").write_text("earlier")
    with pytest.raises(UserError, match=message):
        build_corpus(tmp_path / "in.jsonl", tmp_path / "out.csv", glosser, options)
    assert (tmp_path / "out.csv").read_text() == "earlier"


@pytest.mark.parametrize("link", ["symlink_to", "hardlink_to"])
def test_the_input_is_not_overwritten_under_another_name(tmp_path, glosser, link):
    (tmp_path / "in.csv").write_text("text\nHola.\n")
    getattr(tmp_path / "out.csv", link)(tmp_path / "in.csv")
    with pytest.raises(UserError, match="overwrite the input"):
        build_corpus(tmp_path / "in.csv", tmp_path / "out.csv", glosser)


def test_subtitles_to_subtitles_table_and_elan(tmp_path, glosser):
    write_cues(tmp_path / "in.srt", CUES, "srt")
    for name in ("out.vtt", "out.xlsx", "out.eaf"):
        build_corpus(tmp_path / "in.srt", tmp_path / name, glosser)
    first, second = glosser.gloss_batch(SENTENCES)
    assert read_cues(tmp_path / "out.vtt", "vtt") == [
        Cue(cue.start, cue.end, f"{cue.text}\n{gloss}") for cue, gloss in zip(CUES, [first, first, second], strict=True)
    ]
    assert rows(tmp_path / "out.xlsx")[0] == {"text": SENTENCES[0], "gloss": first, "start_ms": "0", "end_ms": "1900"}
    document = pympi.Eaf(tmp_path / "out.eaf")
    assert document.get_annotation_data_for_tier("gloss") == [(0, 1900, first), (2000, 2900, second)]


def test_text_without_times_gets_even_slots_in_elan(tmp_path, glosser):
    write_lines(tmp_path / "in.txt", SENTENCES)
    build_corpus(tmp_path / "in.txt", tmp_path / "out.eaf", glosser)
    annotations = pympi.Eaf(tmp_path / "out.eaf").get_annotation_data_for_tier("text")
    assert annotations == [(0, 4000, SENTENCES[0]), (4000, 8000, SENTENCES[1])]
