"""How much input is accepted. Files that are read as a stream may be of any size."""

from rulse.errors import UserError

MAX_LINE_CHARACTERS = 200_000
MAX_JSON_CHARACTERS = 50_000_000  # one record, or a whole JSON array
MAX_SUBTITLE_CHARACTERS = 10_000_000
MAX_WORKBOOK_BYTES = 500_000_000  # unpacked
MAX_ELAN_ROWS = 50_000

# Excel's own limits.
MAX_SHEET_ROWS = 1_048_576
MAX_CELL_CHARACTERS = 32_767


def too_long(what: str, limit: int) -> UserError:
    return UserError(f"{what} is longer than the limit of {limit:,} characters. Split it into shorter parts.")
