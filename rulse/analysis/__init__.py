"""Text to Universal Dependencies sentences."""

from pathlib import Path

from rulse.analysis.sentence import Analyzer, Sentence, Word
from rulse.errors import UserError

__all__ = ["ANALYZERS", "Analyzer", "Sentence", "Word", "load_analyzer"]

ANALYZERS = ("builtin", "stanza", "conllu")


def load_analyzer(name: str = "builtin", model_dir: Path | None = None) -> Analyzer:
    """An analyzer that pickles, and loads its model when it first gets text."""
    if name == "builtin":
        from rulse.analysis.builtin import BuiltinAnalyzer

        return BuiltinAnalyzer(model_dir)
    if name == "stanza":
        from rulse.analysis.stanza_adapter import StanzaAnalyzer

        return StanzaAnalyzer(model_dir)
    if name == "conllu":
        from rulse.analysis.conllu import ConlluAnalyzer

        return ConlluAnalyzer()
    raise UserError(f"there is no analyzer named {name!r}: choose from {', '.join(ANALYZERS)}")
