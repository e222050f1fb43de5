"""rulse explain"""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

import click

from rulse.cli import options
from rulse.cli.lines import Answers, answer_lines
from rulse.signs import GlossedSentence

if TYPE_CHECKING:
    from rulse.glosser import Glosser


@click.command()
@options.text_argument
@options.input_option
@options.output_option
@options.rules_option
@options.lexicon_option
@options.vocabulary_option
@options.with_setup
def explain(text: tuple[str, ...], source: str | None, output: str, setup: options.Setup) -> None:
    """Show each rule that fires on TEXT, and the sentence after it."""
    answer_lines(partial(_explanations, setup.load_glosser()), text, source, output, setup)


def _explanations(glosser: "Glosser", texts: list[str]) -> Answers:
    results = map(glosser.explain, texts)
    return Answers(
        [
            "".join(f"{line}\n" for sentence in each.sentences for line in _lines(sentence, each.text))
            for each in results
        ]
    )


def _lines(sentence: GlossedSentence, text: str) -> Iterator[str]:
    from rulse.grammar import DOUBTS

    yield sentence.text
    for number, step in enumerate(sentence.steps, 1):
        yield f"{number:3}. {step.rule}: {step.reason}".removesuffix(": ")
        yield f"     {step.after}"
    if not sentence.steps:
        yield "  No rule fired."
    yield f"Gloss: {sentence.gloss}"

    signs = sentence.signs
    sections = {
        "Marks": [
            f"{mark.name} over {' '.join(sign.gloss for sign in signs[mark.first : mark.last + 1])}"
            for mark in sentence.marks
        ],
        "Directions": [f"{sign.gloss} from {' to '.join(sign.direction)}" for sign in signs if sign.direction],
        "Fingerspelled": [sign.gloss for sign in signs if sign.fingerspelled],
        "Removed": [f"{removal.word} ({removal.rule})" for removal in sentence.removed],
        "Doubts": [
            f"«{text[doubt.start : doubt.end]}»: {DOUBTS.get(doubt.kind, doubt.kind)}" for doubt in sentence.doubts
        ],
    }
    for title, items in sections.items():
        if items:
            yield f"{title}:"
            yield from (f"  {item}" for item in items)
    yield ""
