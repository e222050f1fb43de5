import pympi
import pytest

from rulse.errors import UserError
from rulse.files.elan import Annotation, write_elan
from rulse.files.subtitles import Cue, group_by_sentence, joined_text, read_cues, write_cues

CUES = [Cue(1000, 2500, "Mañana\nllueve."), Cue(3000, 4000, "Pan & sal")]
SRT = "1\n00:00:01,000 --> 00:00:02,500\n{\\an8}<i>Mañana</i>\nllueve.\n\n2\n00:00:03,000 --> 00:00:04,000\nPan & sal\n"
VTT = """WEBVTT

uno
00:01.000 --> 00:02.500 align:start
<v Ana>Mañana
<00:01.500><c>llueve</c><00:02.000>.

NOTE revisar esto

dos
00:03.000 --> 00:04.000
Pan &amp; sal
"""


@pytest.mark.parametrize(("format", "text"), [("srt", SRT), ("vtt", VTT)])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_only_the_spoken_text_is_read(tmp_path, format, text, encoding):
    (tmp_path / "a").write_text(text, encoding, newline="\r\n")
    assert read_cues(tmp_path / "a", format) == CUES


@pytest.mark.parametrize("text", ["Hola.\n", SRT.replace("00:00:04,000", "00:0")])
def test_damaged_timings_are_refused(tmp_path, text):
    (tmp_path / "a").write_text(text, "utf-8")
    with pytest.raises(UserError, match="damaged SRT timings"):
        read_cues(tmp_path / "a", "srt")


@pytest.mark.parametrize("format", ["srt", "vtt"])
def test_written_text_stays_text(tmp_path, format):
    cues = [*CUES, Cue(5000, 6000, "<b>3 < 4</b>")]
    write_cues(tmp_path / "a", cues, format)
    assert "<b>" not in (tmp_path / "a").read_text("utf-8")
    assert read_cues(tmp_path / "a", format) == cues


@pytest.mark.parametrize(
    ("texts", "sentences"),
    [
        (["No quiero que", "vengas.", "Adiós."], ["No quiero que vengas.", "Adiós."]),
        (["No quiero...", "...que vengas."], ["No quiero que vengas."]),
        (["Vivo en", "Madrid."], ["Vivo en Madrid."]),
        (["Bueno...", "Vale."], ["Bueno...", "Vale."]),
        (["hola", "tengo frío"], ["hola", "tengo frío"]),
    ],
)
def test_a_sentence_is_gathered_from_its_cues(texts, sentences):
    cues = [Cue(1000 * index, 1000 * index + 900, text) for index, text in enumerate(texts)]
    assert [joined_text(group) for group in group_by_sentence(cues)] == sentences


def test_elan_tiers_never_overlap(tmp_path):
    annotations = [
        Annotation(0, 900, "<a> & ñ\x1b.", "A"),
        Annotation(500, 950, "b", "B"),
        Annotation(900, 900, "c", "C"),
    ]
    write_elan(tmp_path / "a.eaf", annotations)
    document = pympi.Eaf(tmp_path / "a.eaf")
    assert {tier: document.get_annotation_data_for_tier(tier) for tier in document.tiers} == {
        "text": [(0, 900, "<a> & ñ ."), (900, 901, "c")],
        "gloss": [(0, 900, "A"), (900, 901, "C")],
        "text-2": [(500, 950, "b")],
        "gloss-2": [(500, 950, "B")],
    }
