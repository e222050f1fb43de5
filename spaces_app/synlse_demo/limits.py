"""How much one visitor may ask for."""

import unicodedata

from synlse_demo.wording import Refusal

MAX_TEXT_CHARACTERS = 2_000
MAX_FILE_MEGABYTES = 5
MAX_FILE_ROWS = 10_000
MAX_TABLE_ROWS = 2_000  # of rules, and of a lexicon
MAX_TABLE_CHARACTERS = 1_000_000
MAX_WORKER_MEGABYTES = 2_000
RULES_SECONDS = 10
FILE_SECONDS = 45
KEEP_FILES_MINUTES = 10


def text_lines(text: str) -> list[str]:
    """The lines of a visitor's text that hold anything."""
    if len(text) > 2 * MAX_TEXT_CHARACTERS or len(text := unicodedata.normalize("NFC", text)) > MAX_TEXT_CHARACTERS:
        raise Refusal("text_too_long", length=len(text), limit=MAX_TEXT_CHARACTERS)
    return [line.strip() for line in text.splitlines() if line.strip()]
