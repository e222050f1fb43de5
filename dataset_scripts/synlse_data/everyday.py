"""The model-written everyday sentences that ship in the package."""

from collections.abc import Iterator
from pathlib import Path

SOURCE = "everyday-model-written"


def everyday_sentences() -> Iterator[tuple[str, str]]:
    """Each topic and sentence, in a fixed order."""
    for path in sorted(Path(__file__).with_name("sentences").glob("*.txt")):
        for line in path.read_text(encoding="utf-8").splitlines():
            if line.strip():
                yield path.stem, line.strip()
