"""synlse.json: how a dataset folder was made and what it holds. The card and `stats` are views of it."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from rulse.errors import UserError
from synlse_data.sources import Source

MANIFEST = "synlse.json"
CARD = "README.md"
FORMAT = 1  # Later releases may add keys, with defaults, but must go on reading these.


@dataclass
class Manifest:
    grammar: dict[str, str] = field(default_factory=dict)  # rules, version, analyzer
    sources: dict[str, Source] = field(default_factory=dict)
    missing: dict[str, str] = field(default_factory=dict)  # source -> cause
    altered: list[str] = field(default_factory=list)  # mirror files that differ from their pin
    dropped: dict[str, dict[str, int]] = field(default_factory=dict)  # config -> reason -> rows
    reviews: list[str] = field(default_factory=list)  # the splits of vallse that came from review sheets
    figures: dict[str, dict[str, dict[str, Any]]] = field(default_factory=dict)  # config -> split -> name -> value
    files: dict[str, str] = field(default_factory=dict)  # data file -> SHA-256

    def write(self, folder: Path) -> None:
        content = json.dumps({"format": FORMAT, **asdict(self)}, ensure_ascii=False, indent=1)
        (folder / MANIFEST).write_text(content + "\n", encoding="utf-8", newline="\n")

    @classmethod
    def read(cls, folder: Path) -> "Manifest":
        path = folder / MANIFEST
        if not path.is_file():
            raise UserError(f"{folder} holds no synLSE dataset. Make one with: synlse-data build --out {folder}")
        try:
            stored = json.loads(path.read_bytes())
            if stored.pop("format") > FORMAT:
                raise UserError(f"{folder} was built by a later release of synLSE. Upgrade to use it.")
            stored["sources"] = {name: Source(**source) for name, source in stored["sources"].items()}
            return cls(**stored)
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise UserError(f"{path} is damaged ({error}). Restore it, or build into a new folder.") from error

    def own_files(self) -> list[str]:
        return [CARD, MANIFEST, *self.files]
