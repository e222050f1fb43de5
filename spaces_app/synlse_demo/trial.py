"""What a visitor's tables change. This runs in the sandbox."""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

from rulse.analysis import Sentence
from rulse.glosser import Glosser
from rulse.grammar.examples import ExampleResult, run_examples
from rulse.rules import Fault, RuleTableError
from synlse_data.everyday import everyday_sentences
from synlse_demo.tables import Rows, glosser_for

SAMPLE_SIZE = 400


class Change(NamedTuple):
    text: str
    before: str
    after: str


class BrokenExample(NamedTuple):
    rule: str
    row: int
    example: str
    expected: str
    got: str
    fired: bool


@dataclass(frozen=True)
class Trial:
    faults: list[Fault] = field(default_factory=list)
    own: list[Change] = field(default_factory=list)  # the visitor's sentences, changed or not
    changes: list[Change] = field(default_factory=list)
    compared: int = 0
    broken_examples: list[BrokenExample] = field(default_factory=list)  # but for those that the built-in table fails


class _Baseline(NamedTuple):
    glosser: Glosser
    glossed: dict[str, tuple[list[Sentence], str]]  # by text: its analysis and its gloss
    failures: set[tuple[str, str, str, str]]


def try_tables(rules: Rows | None, lexicon: Rows | None, lines: list[str], folder: Path) -> Trial:
    try:
        glosser = glosser_for(rules, lexicon, folder)
    except RuleTableError as error:
        return Trial(faults=error.faults)
    built_in = baseline()
    new_examples = {rule.example: None for rule in glosser.rules if rule.example not in built_in.glossed}
    sample = _glossed(built_in.glosser, list(filter(None, new_examples))) | built_in.glossed

    def outcomes(glossed: dict[str, tuple[list[Sentence], str]]) -> list[Change]:
        return [Change(text, before, glosser.gloss_sentences(parse)) for text, (parse, before) in glossed.items()]

    return Trial(
        own=outcomes(_glossed(built_in.glosser, lines)),
        changes=[change for change in outcomes(sample) if change.before != change.after],
        compared=len(sample),
        broken_examples=[
            BrokenExample(rule.name, rule.row, rule.example, rule.gloss, result.got, result.fired)
            for result in run_examples(glosser)
            if not result.passed and _signature(result) not in built_in.failures
            for rule in [result.rule]
        ],
    )


@cache
def baseline() -> _Baseline:
    """The built-in grammar on its own examples and on an even sample of the packaged sentences."""
    glosser = Glosser()
    everyday = [sentence for _, sentence in everyday_sentences()]
    texts = [rule.example for rule in glosser.rules if rule.example]
    texts += everyday[:: max(1, len(everyday) // SAMPLE_SIZE)][:SAMPLE_SIZE]
    failures = {_signature(result) for result in run_examples(glosser) if not result.passed}
    return _Baseline(glosser, _glossed(glosser, texts), failures)


def _glossed(glosser: Glosser, texts: list[str]) -> dict[str, tuple[list[Sentence], str]]:
    parses = glosser.analyzer.analyze(texts)
    return {text: (parse, glosser.gloss_sentences(parse)) for text, parse in zip(texts, parses, strict=True)}


def _signature(result: ExampleResult) -> tuple[str, str, str, str]:
    return result.rule.name, result.rule.example, result.rule.gloss, result.got
