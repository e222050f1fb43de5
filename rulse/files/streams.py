"""Bytes in and out: files, compressed files and the standard streams."""

import io
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Literal

from rulse.errors import UserError
from rulse.files.atomic import atomic_file

STANDARD_STREAM = "-"
_COMPRESSIONS: dict[str, Literal["gz", "bz2", "xz", "zst"]] = {".gz": "gz", ".bz2": "bz2", ".xz": "xz", ".zst": "zst"}


def format_of(path: str | Path) -> str:
    """The extension that names the format: "csv" for pairs.CSV.gz."""
    path = Path(path)
    return Path(path.stem if _compression(path) else path.name).suffix.lower().removeprefix(".")


def name_of(path: str | Path) -> str:
    """What messages call an input."""
    return "standard input" if str(path) == STANDARD_STREAM else str(path)


def _compression(path: str | Path) -> Literal["gz", "bz2", "xz", "zst"] | None:
    return _COMPRESSIONS.get(Path(path).suffix.lower())


@contextmanager
def damage_reported(path: str | Path, kind: str) -> Iterator[None]:
    """Name the file when a library fails to read it. Each library and codec has exceptions of its own."""
    try:
        yield
    except (UserError, MemoryError):
        raise
    except Exception as error:
        cause = " ".join(str(error).split()) or type(error).__name__
        raise UserError(f"{name_of(path)} is damaged, cut short or not {kind} ({cause}).") from error


@contextmanager
def open_input(path: str | Path) -> Iterator[IO[bytes]]:
    """The unpacked bytes of a file, or of standard input for "-"."""
    with ExitStack() as stack:
        try:
            source = sys.stdin.fileno() if str(path) == STANDARD_STREAM else path
            stream: IO[bytes] = stack.enter_context(open(source, "rb", closefd=source is path))
        except OSError as error:
            raise UserError(f"Cannot read {name_of(path)}: {error.strerror or error}.") from error
        if compression := _compression(path):
            from xopen import xopen

            stream = stack.enter_context(xopen(stream, "rb", threads=0, format=compression))
        yield stream


@contextmanager
def open_seekable(path: str | Path) -> Iterator[IO[bytes]]:
    """As open_input, for formats that keep their index at the end."""
    with open_input(path) as stream:
        if stream.seekable() and not _compression(path):
            yield stream
            return
        with tempfile.TemporaryFile() as copy:
            with damage_reported(path, "a compressed file"):
                shutil.copyfileobj(stream, copy)
            copy.seek(0)
            yield copy


@contextmanager
def open_output(path: str | Path) -> Iterator[IO[bytes]]:
    """A file that appears whole or not at all, compressed as its name says; or standard output for "-"."""
    if str(path) == STANDARD_STREAM:
        if isinstance(sys.stdout.buffer, io.FileIO):  # with PYTHONUNBUFFERED; it could write only part of a block
            with open(sys.stdout.fileno(), "wb", closefd=False) as buffered:
                yield buffered
        else:
            yield sys.stdout.buffer
            sys.stdout.buffer.flush()
        return
    with atomic_file(path) as partial, partial.open("wb") as stream:
        if compression := _compression(path):
            from xopen import xopen

            with xopen(stream, "wb", threads=0, format=compression) as compressed:
                yield compressed
        else:
            yield stream


def refuse_overwriting(output: str | Path, *inputs: str | Path | None) -> None:
    """Stop if the output is one of the inputs under any name, or lies in an input folder."""
    target = Path(output)
    if str(output) == STANDARD_STREAM or not target.is_file():
        return
    for source in filter(None, inputs):
        path = Path("/dev/stdin" if str(source) == STANDARD_STREAM else source)
        if path.exists() and any(path.samefile(place) for place in (target, *target.resolve().parents)):
            raise UserError(f"Writing {output} would overwrite the input ({name_of(source)}). Choose another output.")
