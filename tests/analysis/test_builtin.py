import csv
import pickle
import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings, strategies

from rulse.analysis import load_analyzer
from rulse.analysis.builtin import WEIGHTS
from rulse.errors import UserError

# Model-labelled. An expectation is form=lemma:start-of-tag>relation, with any of the three parts.
with Path(__file__).with_name("conversation.tsv").open(encoding="utf-8") as file:
    CASES = {row["text"]: row["expected"] for row in csv.DictReader(file, delimiter="\t")}

analyze = load_analyzer().analyze


def words_of(text):
    return [word for sentence in analyze([text])[0] for word in sentence.words]


@pytest.mark.parametrize("text", CASES)
def test_conversation(text):
    words = {word.form: word for word in words_of(text)}
    for expectation in CASES[text].split():
        form, lemma, tag, relation = re.fullmatch(r"(\w+)(?:=(\w+))?(?::(\w+))?(?:>(.+))?", expectation).groups("")
        word = words[form]
        found = (lemma and word.lemma, word.xpos[: len(tag)], relation and word.deprel)
        assert found == (lemma, tag, relation), form


@pytest.mark.parametrize(
    "token", ["😀", "https://ejemplo.es/A1", "1,5", "-5", "10:30", "20%", "awesomeness", "blorfamos"]
)
def test_an_unknown_token_is_its_own_lemma(token):
    assert token in [word.lemma for word in words_of(f"Te envío {token} ahora.")]


def test_spans_point_at_the_source():
    text = "  Hola.  Dáselo al niño."
    sentence = analyze([text])[0][1]
    assert text[sentence.start :] == sentence.text
    assert [sentence.text[word.start : word.end] for word in sentence.words] == [
        *["Dáselo"] * 3,
        "al",
        "al",
        "niño",
        ".",
    ]


def test_decomposed_accents_read_the_same():
    assert [w[1:7] for w in words_of("Compro\u0301 cafe\u0301.")] == [w[1:7] for w in words_of("Compró café.")]


def test_results_do_not_depend_on_the_batch():
    texts = [*CASES, "", " ".join(CASES), " ".join(CASES).lower().replace(".", "")]
    assert analyze(texts * 3) == [analyze([text])[0] for text in texts] * 3


@settings(max_examples=100, derandomize=True, deadline=None)
@given(strategies.lists(strategies.sampled_from(" ".join(CASES).split()) | strategies.text(max_size=5), max_size=30))
def test_any_text_gives_trees(pieces):
    for sentence in analyze([" ".join(pieces)])[0]:
        assert [word.deprel for word in sentence.words if word.head == 0 or word.deprel == "root"] == ["root"]
        assert all(word.lemma for word in sentence.words)
        assert 0 <= sentence.confidence <= 1
        for number in range(1, len(sentence.words) + 1):
            for _ in sentence.words:
                number = number and sentence.words[number - 1].head
            assert number == 0


def test_an_endless_line_keeps_every_word():
    assert len(words_of("mi hermana compra pan " * 2500)) == 10_000


def test_a_jumble_is_less_certain_than_a_sentence():
    [[clear], [jumble]] = analyze(["Mi hermana compra pan.", "de que el por cuando la sin verde muy y para"])
    assert jumble.confidence < 0.5 < clear.confidence


def test_it_pickles_without_its_model():
    analyzer = load_analyzer()
    expected = analyzer.analyze(["Hola"])
    assert len(pickle.dumps(analyzer)) < 1000
    assert pickle.loads(pickle.dumps(analyzer)).analyze(["Hola"]) == expected


def test_it_is_small_and_needs_no_torch():
    assert sum(path.stat().st_size for path in WEIGHTS.iterdir()) <= 15_000_000
    code = "import sys, rulse.analysis as a; a.load_analyzer().analyze(['Hola']); sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_wrong_names_and_folders_are_explained(tmp_path):
    with pytest.raises(UserError, match="builtin, stanza, conllu"):
        load_analyzer("spacy")
    with pytest.raises(UserError, match=r"parser\.onnx"):
        load_analyzer("builtin", tmp_path).analyze(["Hola"])
