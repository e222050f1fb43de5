"""The private folder for uploads and downloads."""

import shutil
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from synlse_demo.limits import KEEP_FILES_MINUTES


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A folder that is swept of old files while it exists. Gradio's own sweep misses some of what it writes."""
    with tempfile.TemporaryDirectory(prefix="synlse-demo-", ignore_cleanup_errors=True) as name:
        folder, closed = Path(name).resolve(), threading.Event()

        def keep_sweeping() -> None:
            while not closed.wait(30):
                sweep(folder)

        threading.Thread(target=keep_sweeping, daemon=True).start()
        try:
            yield folder
        finally:
            closed.set()


def sweep(folder: Path) -> None:
    oldest = time.time() - 60 * KEEP_FILES_MINUTES
    for entry in folder.iterdir():
        with suppress(OSError):  # a request may be moving it
            if entry.stat().st_mtime < oldest:
                shutil.rmtree(entry) if entry.is_dir() else entry.unlink()
