"""A visitor's rule table and lexicon. They live in the browser as rows, and come with each request."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from rulse.errors import UserError
from rulse.files.tables import read_table, write_table
from rulse.glosser import Glosser
from rulse.grammar.lexicon import read_lexicon
from rulse.rules import RuleTableError
from rulse.rules.table import COLUMNS as RULE_COLUMNS
from synlse_demo.limits import MAX_TABLE_CHARACTERS, MAX_TABLE_ROWS
from synlse_demo.wording import Refusal

Kind = Literal["rules", "lexicon"]
Rows = list[dict[str, str]]

COLUMNS: dict[Kind, tuple[str, ...]] = {"rules": RULE_COLUMNS, "lexicon": ("text", "sign", "category", "fingerspelled")}
REQUIRED: dict[Kind, tuple[str, ...]] = {"rules": ("input", "output"), "lexicon": ("text", "sign")}
UPLOAD_FORMATS = ("xlsx", "csv", "tsv")


def check_size(rows: Rows) -> None:
    if len(rows) > MAX_TABLE_ROWS or sum(len(cell) for row in rows for cell in row.values()) > MAX_TABLE_CHARACTERS:
        raise Refusal("table_too_large", rows=MAX_TABLE_ROWS, characters=MAX_TABLE_CHARACTERS)


def read_upload(path: Path, kind: Kind) -> Rows:
    """The rows as they are, faults included, so that the visitor can mend them in the page."""
    rows: Rows = []
    with without_folder(path.parent):
        for _, cells in read_table(path, REQUIRED[kind]):
            cells = {"name": cells.get("", ""), **cells}  # the paper's file has its labels in an unnamed column
            rows.append({column: cells.get(column, "") for column in COLUMNS[kind]})
            if len(rows) > MAX_TABLE_ROWS:
                break
    check_size(rows)
    return rows


def write_rows(path: Path, kind: Kind, rows: Rows) -> Path:
    write_table(path, COLUMNS[kind], ([row.get(column, "") for column in COLUMNS[kind]] for row in rows))
    return path


def glosser_for(rules: Rows | None, lexicon: Rows | None, folder: Path) -> Glosser:
    """Raises one RuleTableError with the faults of both tables, whose `file` is their kind."""
    with tempfile.TemporaryDirectory(dir=folder) as name, without_folder(Path(name)):
        rules_file = "lse" if rules is None else write_rows(Path(name, "rules.tsv"), "rules", rules)
        lexicon_file = write_rows(Path(name, "lexicon.tsv"), "lexicon", lexicon) if lexicon else None
        faults = []
        try:
            if lexicon_file:
                read_lexicon(lexicon_file)
        except RuleTableError as error:
            faults, lexicon_file = error.faults, None
        try:
            glosser = Glosser(rules_file, lexicon=lexicon_file)
        except RuleTableError as error:
            faults = error.faults + faults
    if faults:
        raise RuleTableError([fault._replace(file=Path(fault.file).stem) for fault in faults])
    return glosser


@contextmanager
def without_folder(folder: Path) -> Iterator[None]:
    """Keep the server's paths out of messages."""
    try:
        yield
    except (Refusal, RuleTableError):
        raise
    except UserError as error:
        raise UserError(str(error).replace(str(folder / "x")[:-1], "")) from error
