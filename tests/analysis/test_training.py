from itertools import count
from types import SimpleNamespace

import numpy as np
import pytest

from rulse.analysis import load_analyzer
from rulse.analysis.conllu import write_conllu
from rulse.analysis.dictionary import Dictionary
from rulse.analysis.features import WordReader
from training.analyzer.clauses import Inflector, inflection
from training.analyzer.conjugation import conjugate
from training.analyzer.conventions import verb_tag
from training.analyzer.corrections import corrected
from training.analyzer.evaluation import evaluate
from training.analyzer.trees import Node, gold_blocks
from training.analyzer.word_list import build_dictionary

REGULAR = ("", "", "")


@pytest.mark.parametrize(
    ("infinitive", "change", "forms"),
    [
        ("buscar", REGULAR, "busqué:is1s busquen:sp3p buscáramos:si1p buscad:m02p"),
        ("dormir", ("o", "ue", "u"), "duermo:ip1s durmamos:sp1p durmió:is3s durmiendo:g000"),
        ("seguir", ("e", "i", "i"), "sigo:ip1s sigues:ip2s siguió:is3s"),
        ("conocer", REGULAR, "conozco:ip1s conozcáis:sp2p"),
        ("huir", REGULAR, "huyo:ip1s huyeron:is3p"),
        ("mantener", ("e", "ie", "i"), "mantengo:ip1s mantiene:ip3s mantuvo:is3s mantendré:if1s mantén:m02s"),
        ("hacer", REGULAR, "hizo:is3s haz:m02s hecho:p00s"),
        ("reír", ("e", "í", "i"), "río:ip1s riendo:g000 reímos:ip1p"),
    ],
)
def test_conjugation(infinitive, change, forms):
    assert set(forms.split()) <= {f"{form}:{tag[2:6]}" for form, tag in conjugate(infinitive, change)}


def test_a_main_clause_subjunctive_is_corrected_to_a_command_with_an_object():
    tree = [
        Node("Tome", "tomar", verb_tag("vmsp3s0"), 0, "root"),
        Node("agua", "agua", "NOUN Gender=Fem|Number=Sing", 1, "nsubj"),
    ]
    assert corrected([tree], Inflector({"tomar": conjugate("tomar", REGULAR)})) == [tree]
    assert (inflection(tree[0]), tree[1].deprel) == ("m03s", "obj")


def test_evaluation_counts_each_kind_of_error():
    analyzer = load_analyzer()
    gold = write_conllu(analyzer.analyze(["Ana compra pan."])[0])
    assert set(evaluate(analyzer, [gold]).values()) == {100}
    scores = evaluate(analyzer, [gold.replace("\tobj", "\tobl").replace("comprar", "vender")])
    assert scores == {"Words": 100, "UPOS": 100, "Lemmas": 75, "UAS": 100, "LAS": 75}


def test_the_shipped_model_holds_its_level_on_held_out_news(shared):
    scores = evaluate(load_analyzer(), gold_blocks(shared / "data", "ancora", held_out=True))
    assert min(scores["UPOS"], scores["Lemmas"]) >= 97
    assert scores["LAS"] >= 83


def test_a_student_trained_and_exported_gives_back_its_lesson(tmp_path, monkeypatch):
    torch = pytest.importorskip("torch")
    from training.analyzer import fitting
    from training.analyzer.examples import Encoder
    from training.analyzer.export import export
    from training.analyzer.student import Student

    tree = [
        Node("Ana", "Ana", "PROPN ", 2, "nsubj"),
        Node("canta", "cantar", verb_tag("vmip3s0"), 0, "root"),
        Node("bien", "bien", "ADV ", 2, "advmod"),
    ]
    build_dictionary([tree] * 3, {}, {"cantar": conjugate("cantar", REGULAR)}).save(tmp_path / "dictionary")
    dictionary, vocabulary = Dictionary.load(tmp_path / "dictionary"), ["ana", "canta"]
    examples = Encoder(WordReader(dictionary, vocabulary)).encode(iter([tree]))
    monkeypatch.setattr(fitting, "batches", lambda *_: iter([np.repeat(examples[3], 8, 0)] * 100_000))
    monkeypatch.setattr(fitting, "time", SimpleNamespace(monotonic=count().__next__))  # a step a second
    torch.manual_seed(0)
    student = Student(torch.randn(3, 8), len(dictionary.tags))
    fitting.fit(student, [], 2, tmp_path / "student.pt")
    export(student, dictionary, vocabulary, tmp_path)
    [[sentence]] = load_analyzer("builtin", tmp_path).analyze(["Ana canta bien"])
    assert [(w.lemma, f"{w.upos} {w.feats}", w.head, w.deprel) for w in sentence.words] == [
        (node.lemma, node.tag, node.head, node.deprel) for node in tree
    ]
