"""Output that appears whole or not at all."""

import errno
import glob
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rulse.errors import UserError

_LOCK, _NEW, _PREVIOUS = "lock", "new", "previous"


@contextmanager
def atomic_file(path: str | Path) -> Iterator[Path]:
    """Yield a temporary path with the same file name, and move it to `path` if the block succeeds."""
    path = Path(path)
    if path.is_dir():
        raise UserError(f"Cannot write {path}: it is a folder. Name a file.")
    if path.exists() and (not path.is_file() or path.parent in (Path("/dev"), Path("/dev/fd"))):
        yield path  # a device or a pipe cannot be replaced
        return
    target = path.resolve()
    with _staging_folder(target) as staging:
        partial = staging / _NEW / path.name
        yield partial
        _flush_to_disk(partial)
        if target.exists():
            shutil.copymode(target, partial)
        partial.replace(target)


@contextmanager
def atomic_folder(path: str | Path, marker: str | None = None) -> Iterator[Path]:
    """Yield an empty folder that replaces `path`, with all it holds, if the block succeeds.

    With a `marker`, a folder that holds anything is replaced only if it has a file of that name.
    """
    target = Path(path).resolve()
    if target.exists() and not target.is_dir():
        raise UserError(f"Cannot write the folder {path}: a file has that name.")
    if Path.cwd().is_relative_to(target):
        raise UserError(f"Writing {path} would replace the folder that you are working in. Name a new folder.")
    if marker and target.exists() and any(target.iterdir()) and not (target / marker).exists():
        raise UserError(f"{path} holds other files, which would be lost. Name a new or empty folder.")
    with _staging_folder(target) as staging:
        yield staging / _NEW
        for file in (staging / _NEW).rglob("*"):
            if file.is_file():
                _flush_to_disk(file)
        if target.exists():
            target.rename(staging / _PREVIOUS)
        (staging / _NEW).rename(target)


@contextmanager
def _staging_folder(target: Path) -> Iterator[Path]:
    """A hidden folder beside the target. Its lock tells a live run from the remains of a killed one."""
    from filelock import FileLock

    prefix = f".{target.name[:50]}."
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        for remains in target.parent.glob(f"{glob.escape(prefix)}{'?' * 8}.partial/{_LOCK}"):
            with suppress(OSError):  # also the Timeout of a lock that is held
                with FileLock(remains, blocking=False):
                    pass
                _discard(remains.parent, target)
        staging = Path(tempfile.mkdtemp(prefix=prefix, suffix=".partial", dir=target.parent))
    except OSError as error:
        raise _unwritable(target, error) from error
    try:
        with FileLock(staging / _LOCK):
            (staging / _NEW).mkdir()
            yield staging
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        raise _unwritable(target, error) from error
    finally:
        _discard(staging, target)


def _unwritable(target: Path, error: OSError) -> UserError:
    return UserError(f"Cannot write {target}: {error.strerror or error}.")


def _discard(staging: Path, target: Path) -> None:
    if (staging / _PREVIOUS).exists() and not target.exists():  # stopped between a folder's two moves
        (staging / _PREVIOUS).rename(target)
    shutil.rmtree(staging, ignore_errors=True)


def _flush_to_disk(file: Path) -> None:
    with suppress(PermissionError), file.open("rb+") as stream:  # a read-only copy cannot be opened for it
        os.fsync(stream.fileno())
