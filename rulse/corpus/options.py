"""What a corpus run is asked for, and what it reports."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from rulse.corpus.parallel import BATCH_SIZE


@dataclass(frozen=True, kw_only=True)
class CorpusOptions:
    column: str | None = None  # with the Spanish; by default "text" or another usual name
    keep: Sequence[str] = ()  # other columns to copy
    input_format: str | None = None  # by default, the extension's
    output_format: str | None = None
    config: str | None = None  # of a dataset
    split: str | None = None
    unique: bool = False
    max_words: int | None = None
    max_rows: int | None = None  # a longer input is refused
    jobs: int | None = None  # by default, all cores
    batch_size: int = BATCH_SIZE
    progress: bool = False


@dataclass
class CorpusReport:
    """Every row read is either written or dropped."""

    read: int = 0
    written: int = 0
    dropped: Counter[str] = field(default_factory=Counter)  # by reason
    guarded: int = 0  # CSV cells given an apostrophe, so that a spreadsheet shows them as text

    def __str__(self) -> str:
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in sorted(self.dropped.items()))
        summary = f"Rows read: {self.read:,}. Pairs written: {self.written:,}. Dropped: {reasons or 'none'}."
        if self.guarded:
            summary += (
                f"\nCells that a spreadsheet would run as formulas, now marked as text with ': {self.guarded:,}. "
                "TSV, JSON Lines, Parquet and XLSX need no such mark."
            )
        return summary
