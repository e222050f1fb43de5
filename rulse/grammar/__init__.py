"""LSE as data: the built-in rule tables and lexicon, and how they are loaded."""

from rulse.grammar.loading import BUILT_IN, Grammar, export_rules, load_grammar
from rulse.grammar.notation import DOUBTS

__all__ = ["BUILT_IN", "DOUBTS", "Grammar", "export_rules", "load_grammar"]
