"""The rule language: parse, match, rewrite. It knows nothing of LSE; docs/rules.md describes it."""

from rulse.rules.faults import Fault, RuleTableError
from rulse.rules.table import Rule, RuleTable, read_rule_table

__all__ = ["Fault", "Rule", "RuleTable", "RuleTableError", "read_rule_table"]
