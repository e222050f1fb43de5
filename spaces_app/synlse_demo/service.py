"""All that the page and the endpoints can ask for. It keeps nothing of any visitor."""

import secrets
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from rulse.glosser import Glosser
from synlse_demo import conversion, limits, tables, translation, trial
from synlse_demo.catalogue import Catalogue
from synlse_demo.models import Model
from synlse_demo.sandbox import Sandbox
from synlse_demo.tables import Kind, Rows
from synlse_demo.wording import Refusal


@dataclass(frozen=True)
class Service:
    glosser: Glosser
    text2gloss: Model
    gloss2text: Model
    catalogue: Catalogue
    sandbox: Sandbox
    scratch: Path

    def compare(self, text: str) -> translation.Comparison:
        return translation.compare(text, self.glosser, self.text2gloss)

    def to_spanish(self, glosses: str) -> translation.BackTranslation:
        return translation.to_spanish(glosses, self.gloss2text)

    def try_tables(self, rules: Rows | None, lexicon: Rows | None, text: str) -> trial.Trial:
        _check_sizes(rules, lexicon)
        lines = limits.text_lines(text)
        return self.sandbox.run(limits.RULES_SECONDS, trial.try_tables, rules, lexicon, lines, self.scratch)

    def read_table(self, upload: str, kind: Kind) -> Rows:
        path = self._uploaded(upload, tables.UPLOAD_FORMATS)
        return self.sandbox.run(limits.RULES_SECONDS, tables.read_upload, path, kind)

    def write_table(self, rows: Rows, kind: Kind) -> Path:
        _check_sizes(rows)
        return tables.write_rows(self._new_folder() / f"{kind}.xlsx", kind, rows)

    def convert(
        self, upload: str, format: str, column: str = "", rules: Rows | None = None, lexicon: Rows | None = None
    ) -> conversion.Conversion:
        _check_sizes(rules, lexicon)
        path = self._uploaded(upload, conversion.UPLOAD_FORMATS)
        return self.sandbox.run(
            limits.FILE_SECONDS, conversion.convert, path, format, column, rules, lexicon, self._new_folder()
        )

    def _new_folder(self) -> Path:
        """Its name cannot be guessed, so only the visitor who is told it can download from it."""
        return Path(tempfile.mkdtemp(prefix=secrets.token_hex(16), dir=self.scratch))

    def _uploaded(self, upload: str, formats: Sequence[str]) -> Path:
        path = Path(upload).resolve()
        if not (path.is_relative_to(self.scratch) and path.is_file()):
            raise Refusal("upload_gone", minutes=limits.KEEP_FILES_MINUTES)
        if path.suffix.lower().removeprefix(".") not in formats:
            raise Refusal("unknown_format", formats=", ".join(formats))
        return path


def _check_sizes(*given: Rows | None) -> None:
    for rows in given:
        tables.check_size(rows or [])
