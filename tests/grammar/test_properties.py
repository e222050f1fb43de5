"""What must hold for any sentence. The sentences are a seeded sample of the packaged ones, also as people type them."""

import random
import unicodedata

import pytest

from rulse import Glosser
from rulse.grammar.notation import PUNCTUATION
from synlse_data.everyday import everyday_sentences

CONTENT = {"NOUN", "PROPN", "ADJ", "NUM", "VERB"}
# The only rules that may remove a word of these categories, or a negation.
MAY_REMOVE_CONTENT = {
    "copula",
    "state-verb",
    "there-is-where",
    "helper-unsigned",
    "age-asked",
    "feeling",
    "punctuation",
}
NEGATIONS = {"no", "nunca", "jamás", "nada", "nadie", "tampoco", "sin"}
NEGATIVE_SIGNS = {"NO", "NUNCA", "NADA", "NADIE", "TAMPOCO", "SIN", "SI"}
NO_NEGATION_MEANT = {"tag-question", "not-only", "only", "lexicon"}


def typed(text):
    return unicodedata.normalize("NFD", text.lower()).replace("\u0301", "").strip("¿¡.")


@pytest.fixture(scope="module")
def glossed():
    texts = random.Random(7).sample([text for _, text in everyday_sentences()], 1200)
    texts += [unicodedata.normalize("NFC", typed(text)) for text in texts[:300]]
    texts += [f"{a}  {b}" for a, b in zip(texts[:100], texts[100:200], strict=True)]
    glosser = Glosser()
    analyses = glosser.analyzer.analyze(texts)
    return [
        (text, sentence, result)
        for text, sentences in zip(texts, analyses, strict=True)
        for sentence, result in zip(sentences, glosser.annotate_sentences(text, sentences).sentences, strict=True)
    ]


def covers(part, sentence, word):
    return part.start <= sentence.start + word.start and sentence.start + word.end <= part.end


def test_every_word_has_a_sign_or_a_rule_that_removed_it(glossed):
    for text, sentence, result in glossed:
        parts = [*(sign for sign in result.signs if not sign.inserted), *result.removed]
        assert all(any(covers(part, sentence, word) for part in parts) for word in sentence.words), text
        assert {removal.rule for removal in result.removed} <= set(result.rules), text


def test_content_words_and_numbers_stay(glossed):
    for text, sentence, result in glossed:
        for word in sentence.words:
            if word.upos in CONTENT and not any(covers(sign, sentence, word) for sign in result.signs):
                rules = {removal.rule for removal in result.removed if covers(removal, sentence, word)}
                assert word.upos != "NUM", text
                assert rules & MAY_REMOVE_CONTENT, text


def test_a_negated_sentence_stays_negated(glossed):
    for text, sentence, result in glossed:
        if any(word.form.lower() in NEGATIONS for word in sentence.words):
            signs = {part for sign in result.signs for part in sign.gloss.split("-")}
            assert signs & NEGATIVE_SIGNS or NO_NEGATION_MEANT & set(result.rules), text


def test_spans_point_at_their_source(glossed):
    for text, sentence, result in glossed:
        assert text[result.start : result.end] == result.text
        starts = {sentence.start + word.start for word in sentence.words}
        ends = {sentence.start + word.end for word in sentence.words}
        for sign in result.signs:
            assert sign.start in starts and sign.end in ends, text
            assert sign.rules or not sign.inserted, text
            if sign.gloss.endswith("-NP") and "-" not in sign.gloss[:-3]:
                assert typed(sign.gloss[:-3]) == typed(text[sign.start : sign.end]), text


def test_marks_lie_over_signs(glossed):
    for text, _, result in glossed:
        for mark in result.marks:
            signs = result.signs[mark.first : mark.last + 1]
            assert signs and all(mark.name in sign.marks and sign.gloss not in PUNCTUATION for sign in signs), text
