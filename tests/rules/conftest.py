"""Sentences are written out in full here, so that these tests do not depend on an analyzer."""

import pytest

from rulse import Glosser
from rulse.analysis import Sentence, Word
from rulse.files.tables import write_table
from rulse.rules.table import COLUMNS


def parse(words):
    """Each word is form/lemma/UPOS/tag/head/relation[/features]."""
    parsed, start = [], 0
    for word in words.split():
        form, lemma, upos, xpos, head, relation, *features = word.split("/")
        parsed.append(Word(form, lemma, upos, xpos, "".join(features), int(head), relation, start, start + len(form)))
        start += len(form) + 1
    return Sentence(" ".join(word.form for word in parsed), 0, parsed)


@pytest.fixture
def table(tmp_path):
    """Write rows of (input, output) or (input, output, other columns)."""

    def write(*rows):
        path = tmp_path / "rules.csv"
        cells = [{"input": row[0], "output": row[1], **(row[2] if row[2:] else {})} for row in rows]
        write_table(path, COLUMNS, [[row.get(column, "") for column in COLUMNS] for row in cells])
        return path

    return write


@pytest.fixture
def run(table):
    def glossed(words, *rows, rules=None, **options):
        sentence = parse(words)
        glosser = Glosser(rules or table(*rows), **options)
        return glosser.annotate_sentences(sentence.text, [sentence], explain=True).sentences[0]

    return glossed
