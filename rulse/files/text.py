"""Text files, a line at a time."""

import codecs
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO, cast

from rulse.errors import UserError
from rulse.files.limits import MAX_LINE_CHARACTERS, too_long
from rulse.files.streams import damage_reported, name_of, open_input, open_output

# What Spanish is saved in, by precedence. Left to choose among all code pages, a detector misreads short files.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_BLOCK_BYTES = 1 << 18
_UTF8_AS_CP1252 = re.compile("Ã[¡©\xad³º±¼]|Â[¿¡]")  # how á, é, ñ or ¿ would come out


def read_lines(path: str | Path, limit: int = MAX_LINE_CHARACTERS) -> Iterator[str]:
    """The lines of a file, or of standard input for "-", in NFC and without their line ends."""
    return chain.from_iterable(read_line_blocks(path, limit))


def read_text(path: str | Path, limit: int) -> str:
    """A whole file of at most `limit` characters."""
    return join_lines(read_lines(path, limit), path, limit)


def join_lines(lines: Iterable[str], path: str | Path, limit: int) -> str:
    text = io.StringIO()
    for line in lines:
        text.write(line + "\n")
        if text.tell() > limit:
            raise too_long(name_of(path), limit)
    return text.getvalue()


def write_lines(path: str | Path, lines: Iterable[str]) -> None:
    """Write UTF-8 lines to a file, whole or not at all, or to standard output for "-"."""
    with open_output(path) as stream:
        for line in lines:
            stream.write(f"{line}\n".encode())


def read_line_blocks(path: str | Path, limit: int = MAX_LINE_CHARACTERS) -> Iterator[list[str]]:
    """The lines in the groups in which they arrive: thousands from a file, one from a person typing."""
    count, unfinished = 0, ""
    for text in _decoded_blocks(path):
        lines = (unfinished + text).split("\n")
        for number, line in enumerate(lines, count + 1):
            if len(line) > limit:
                raise too_long(f"Line {number:,} of {name_of(path)}", limit)
        unfinished = lines.pop()
        count += len(lines)
        if lines:
            yield [_tidy(line) for line in lines]
    if unfinished := _tidy(unfinished):
        yield [unfinished]


def _tidy(line: str) -> str:
    # Any line may start with a byte-order mark, once files have been joined.
    return unicodedata.normalize("NFC", line.lstrip("\ufeff"))


def _decoded_blocks(path: str | Path) -> Iterator[str]:
    with open_input(path) as stream, damage_reported(path, "a text file"):
        read = partial(cast(io.BufferedIOBase, stream).read1, _BLOCK_BYTES)
        block = _head(stream)
        encoding = _encoding_of(block, path)
        decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), translate=True)
        line = 1
        while True:
            try:
                text = decoder.decode(block, final=not block)
            except UnicodeDecodeError as error:
                raise _not_text(
                    path, "mixes two encodings", line + error.object.count(b"\n", 0, error.start)
                ) from error
            if "\0" in text:
                raise _not_text(
                    path, "is not plain text: it has a NUL byte", line + text.count("\n", 0, text.find("\0"))
                )
            if encoding == "cp1252" and (garbled := _UTF8_AS_CP1252.search(text)):
                raise _not_text(path, "mixes two encodings", line + text.count("\n", 0, garbled.start()))
            line += text.count("\n")
            yield text
            if not block:
                return
            block = read()


def _head(stream: IO[bytes]) -> bytes:
    """The first bytes, ending between two characters. A pipe is not kept waiting beyond its first line."""
    head = stream.read(_BLOCK_BYTES) if stream.seekable() else cast(io.BufferedIOBase, stream).read1(_BLOCK_BYTES)
    while (b"\0" in head and len(head) % 2) or not (head.endswith(b"\n") or head[-4:].isascii()):
        if len(head) > 2 * _BLOCK_BYTES or not (byte := stream.read(1)):
            break
        head += byte
    return head


def _encoding_of(head: bytes, path: str | Path) -> str:
    from charset_normalizer import from_bytes

    matches = from_bytes(head, cp_isolation=_ENCODINGS, threshold=1e9, steps=1, preemptive_behaviour=False)
    if not matches:
        raise _not_text(path, "is not text in UTF-8, UTF-16 or Windows-1252")
    return min((match.encoding for match in matches), key=_ENCODINGS.index)


def _not_text(path: str | Path, cause: str, line: int | None = None) -> UserError:
    where = f" (line {line:,})" if line else ""
    return UserError(f"{name_of(path)} {cause}{where}. Save it as UTF-8 text.")
