"""What a visitor's tables change. This runs in the sandbox."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

from rulse.analysis import Analyzer, Sentence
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


class _Remembering:
    """An analyzer that has parsed some texts beforehand, and keeps no others."""

    def __init__(self, analyzer: Analyzer, texts: Sequence[str]) -> None:
        self._analyzer = analyzer
        self._parses = dict(zip(texts, analyzer.analyze(texts), strict=True))

    def analyze(self, texts: Sequence[str]) -> list[list[Sentence]]:
        new = iter(self._analyzer.analyze([text for text in texts if text not in self._parses]))
        return [self._parses[text] if text in self._parses else next(new) for text in texts]


class _Baseline(NamedTuple):
    glosser: Glosser
    glosses: dict[str, str]  # by text
    failures: set[tuple[str, str, str, str]]


def try_tables(rules: Rows | None, lexicon: Rows | None, lines: list[str], folder: Path) -> Trial:
    built_in = baseline()
    if not lexicon and rules in (None, built_in.glosser.grammar.table.rows):
        own = [Change(text, gloss, gloss) for text, gloss in _glossed(built_in.glosser, lines).items()]
        return Trial(own=own, compared=len(built_in.glosses))
    try:
        glosser = glosser_for(rules, lexicon, folder)
    except RuleTableError as error:
        return Trial(faults=error.faults)
    glosser.analyzer = built_in.glosser.analyzer
    examples = run_examples(glosser)
    now = {result.rule.example: result.got for result in examples}
    before = _glossed(built_in.glosser, [text for text in now if text not in built_in.glosses]) | built_in.glosses
    now |= _glossed(glosser, [text for text in before if text not in now])
    own_before, own_now = _glossed(built_in.glosser, lines), _glossed(glosser, lines)
    return Trial(
        own=[Change(text, gloss, own_now[text]) for text, gloss in own_before.items()],
        changes=[Change(text, gloss, now[text]) for text, gloss in before.items() if gloss != now[text]],
        compared=len(before),
        broken_examples=[
            _broken(result) for result in examples if not (result.passed or _signature(result) in built_in.failures)
        ],
    )


@cache
def baseline() -> _Baseline:
    """The built-in grammar on its own examples and on an even sample of the packaged sentences."""
    glosser = Glosser()
    everyday = [sentence for _, sentence in everyday_sentences()]
    texts = [rule.example for rule in glosser.rules if rule.example]
    texts += everyday[:: max(1, len(everyday) // SAMPLE_SIZE)][:SAMPLE_SIZE]
    glosser.analyzer = _Remembering(glosser.analyzer, texts)
    failures = {_signature(result) for result in run_examples(glosser) if not result.passed}
    return _Baseline(glosser, _glossed(glosser, texts), failures)


def _glossed(glosser: Glosser, texts: list[str]) -> dict[str, str]:
    return dict(zip(texts, glosser.gloss_batch(texts), strict=True))


def _broken(result: ExampleResult) -> BrokenExample:
    rule = result.rule
    return BrokenExample(rule.name, rule.row, rule.example, rule.gloss, result.got, result.fired)


def _signature(result: ExampleResult) -> tuple[str, str, str, str]:
    return result.rule.name, result.rule.example, result.rule.gloss, result.got
