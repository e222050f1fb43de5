"""Load a grammar: a rule table with its lexicon."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

from rulse.errors import UserError
from rulse.files.tables import write_table
from rulse.grammar.lexicon import Entry, read_lexicon
from rulse.rules import Rule, RuleTable, read_rule_table
from rulse.rules.table import COLUMNS

BUILT_IN = ("lse", "paper")
SETTINGS = {"lexicon": ("lse", "none"), "sentence-break": (".", "none")}

_FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Grammar:
    table: RuleTable
    entries: list[Entry]

    @property
    def rules(self) -> list[Rule]:
        return self.table.rules

    @property
    def has_built_in_lexicon(self) -> bool:
        return self.table.settings.get("lexicon") == "lse"

    @property
    def separator(self) -> str:
        """What stands between the sentences of one line."""
        return " . " if self.table.settings.get("sentence-break") == "." else " "

    @property
    def version(self) -> str:
        """A digest of all that decides a gloss; reasons and examples are left out."""
        columns = ("scope", "input", "output", "exclusive")
        rows = [[row[column] for column in columns] for row in self.table.rows if row["input"] or row["output"]]
        return hashlib.sha256(json.dumps([rows, list(self.table.classes), self.entries]).encode()).hexdigest()[:12]


def _read_table(rules: str | Path) -> RuleTable:
    path = _FOLDER / f"{rules}.tsv" if rules in BUILT_IN else Path(rules)
    if not path.exists():
        raise UserError(f"There is no rule table '{rules}'. Name a file, or one of: {', '.join(BUILT_IN)}.")
    return read_rule_table(path, SETTINGS)


def load_grammar(rules: str | Path = "lse", lexicon: str | Path | None = None) -> Grammar:
    grammar = Grammar(_read_table(rules), [])
    if grammar.has_built_in_lexicon:
        grammar.entries.extend(read_lexicon(_FOLDER / "lexicon.tsv"))
    if lexicon is not None:
        grammar.entries.extend(read_lexicon(Path(lexicon)))
    return grammar


def export_rules(rules: str | Path, path: str | Path) -> None:
    write_table(Path(path), COLUMNS, ([row[column] for column in COLUMNS] for row in _read_table(rules).rows))
