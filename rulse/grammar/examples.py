"""Run the example of each rule."""

from typing import NamedTuple

from rulse.glosser import Glosser
from rulse.rules import Rule


class ExampleResult(NamedTuple):
    rule: Rule
    got: str
    fired: bool
    passed: bool


def run_examples(glosser: Glosser) -> list[ExampleResult]:
    """An example passes if its rule fires and, where the row has a gloss, the whole table gives that gloss."""
    rules = [rule for rule in glosser.rules if rule.example]
    results = []
    for rule, text in zip(rules, glosser.annotate([rule.example for rule in rules]), strict=True):
        fired = any(rule.name in sentence.rules for sentence in text.sentences)
        results.append(ExampleResult(rule, text.gloss, fired, fired and rule.gloss.split() in ([], text.gloss.split())))
    return results
