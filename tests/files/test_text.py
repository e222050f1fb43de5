import bz2
import gzip
import lzma
import unicodedata

import pytest

from rulse.errors import UserError
from rulse.files.limits import MAX_LINE_CHARACTERS
from rulse.files.text import read_lines, read_text, write_lines

LINES = ["¿Qué año es?", "", "El pingüino pagó 5 € por «eso»."]
TEXT = "\n".join(LINES) + "\n"


def lines_of(tmp_path, data, name="input.txt"):
    (tmp_path / name).write_bytes(data)
    return list(read_lines(tmp_path / name))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(tmp_path, encoding, newline):
    assert lines_of(tmp_path, TEXT.replace("\n", newline).encode(encoding)) == LINES


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16"])
@pytest.mark.parametrize("text", ["ñ", "sí", "¿Y?", "niño", "café", "TÚ", "Añádelo", "¡Él!", "1º", "+/v8 año"])
def test_short_files_are_not_taken_for_another_code_page(tmp_path, text, encoding):
    assert lines_of(tmp_path, text.encode(encoding)) == [text]


def test_big_endian_utf16(tmp_path):
    assert lines_of(tmp_path, f"\ufeff{TEXT}".encode("utf-16-be")) == LINES


def test_decomposed_accents_are_composed(tmp_path):
    assert lines_of(tmp_path, unicodedata.normalize("NFD", TEXT).encode()) == LINES


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("shift", range(4))
def test_a_character_may_straddle_two_blocks(tmp_path, encoding, shift):
    lines = ["a" * shift] + ["😀ñ😀é😀"] * 30_000
    assert lines_of(tmp_path, "\r\n".join(lines).encode(encoding)) == lines


def test_only_line_ends_end_a_line(tmp_path):
    assert lines_of(tmp_path, "a\u2028b\x0cc\n".encode()) == ["a\u2028b\x0cc"]


@pytest.mark.parametrize("data", [b"", b"\xef\xbb\xbf", b"\xff\xfe"])
def test_an_empty_file_has_no_lines(tmp_path, data):
    assert lines_of(tmp_path, data) == []


@pytest.mark.parametrize(("suffix", "codec"), [("gz", gzip), ("BZ2", bz2), ("xz", lzma)])
def test_compressed_files_whole_and_cut(tmp_path, suffix, codec):
    data = codec.compress(TEXT.encode("cp1252"))
    assert lines_of(tmp_path, data, f"a.txt.{suffix}") == LINES
    with pytest.raises(UserError, match="cut short"):
        lines_of(tmp_path, data[:-12], f"a.txt.{suffix}")


@pytest.mark.parametrize(
    "data",
    [
        "El niño.\n".encode() + "La niña.\n".encode("cp1252"),
        b"Hola.\n" * 60_000 + "La niña.\n".encode("cp1252"),
        b"PK\x03\x04\x00\x00",
        "Hola.\n".encode("utf-16-le"),
    ],
    ids=["mixed", "late", "binary", "utf-16 without a mark"],
)
def test_what_cannot_be_read_safely_is_refused(tmp_path, data):
    with pytest.raises(UserError, match="Save it as UTF-8"):
        lines_of(tmp_path, data)


def test_limits(tmp_path):
    assert len(lines_of(tmp_path, b"a" * MAX_LINE_CHARACTERS)[0]) == MAX_LINE_CHARACTERS
    with pytest.raises(UserError, match=r"Line 2 of .* limit of 200,000"):
        lines_of(tmp_path, b"Hola\n" + b"a" * (MAX_LINE_CHARACTERS + 1))
    lines_of(tmp_path, b"Hola\n" * 10)
    with pytest.raises(UserError, match="limit of 20 "):
        read_text(tmp_path / "input.txt", 20)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(UserError, match=r"absent\.txt: No such file"):
        list(read_lines(tmp_path / "absent.txt"))


@pytest.mark.parametrize("name", ["a.txt", "a.txt.gz", "a.txt.zst"])
def test_written_lines_come_back(tmp_path, name):
    write_lines(tmp_path / name, LINES)
    assert list(read_lines(tmp_path / name)) == LINES
