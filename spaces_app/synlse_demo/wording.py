"""The interface's words, in Spanish and English. They are in wording.toml."""

import tomllib
from pathlib import Path

from rulse.errors import UserError

LANGUAGES = {"es": "Español", "en": "English"}
WORDING: dict[str, dict[str, str]] = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))

_SPANISH_DIGITS = str.maketrans(",.", "\u202f,")


def say(key: str, language: str, /, **values: object) -> str:
    """An entry may have a singular, under KEY_one, for when its `count` is 1."""
    entry = WORDING.get(f"{key}_one", WORDING[key]) if values.get("count") == 1 else WORDING[key]
    return entry[language].format_map({name: _written(value, language) for name, value in values.items()})


def _written(value: object, language: str) -> object:
    if not isinstance(value, int | float):
        return value
    digits = f"{value:,.1f}" if isinstance(value, float) else f"{value:,}"
    return digits.translate(_SPANISH_DIGITS) if language == "es" else digits


class Refusal(UserError):
    """An error that the page can show in either language."""

    def __init__(self, key: str, **values: object) -> None:
        super().__init__(key)
        self.key, self.values = key, values

    def __str__(self) -> str:
        return say(self.key, "en", **self.values)
