import json

import pytest
from sacrebleu.metrics import BLEU, CHRF
from sacrebleu.significance import PairedTest

from rulse.errors import UserError
from synlse_model.baselines import NearestSentence
from synlse_model.scoring import Scorer, score


@pytest.fixture
def systems(pairs):
    references = [pair.text for pair in pairs[:150]]
    first = [line.replace("un", "el") if index % 2 else line for index, line in enumerate(references)]
    second = [line.replace("un ", "") if index % 3 == 0 else line for index, line in enumerate(references)]
    return references, first, second


@pytest.mark.parametrize("options", [{}, {"lowercase": True, "tokenize": "none"}])
def test_values_are_sacrebleus(systems, options):
    references, _, outputs = systems
    ours = score(outputs, references, "gloss2text", **options)
    for order in (1, 2, 3, 4):
        metric = BLEU(max_ngram_order=order, **options)
        theirs = metric.corpus_score(outputs, [references])
        assert ours[f"bleu_{order}"] == pytest.approx(theirs.score)
        assert ours[f"precision_{order}"] == pytest.approx(theirs.precisions[-1])
    assert (ours["bleu"], ours["bleu_signature"]) == (ours["bleu_4"], str(metric.get_signature()))
    assert ours["chrf"] == pytest.approx(CHRF(lowercase=bool(options)).corpus_score(outputs, [references]).score)
    assert ours["exact_match"] == pytest.approx(100 * 2 / 3)


def test_intervals_and_the_paired_test_agree_with_sacrebleus(systems):
    references, first, second = systems
    _, results = PairedTest([("a", first), ("b", second)], {"BLEU": BLEU()}, [references], "bs", 1000)()
    scorer = Scorer("gloss2text")
    a, b = (scorer.statistics(outputs, references) for outputs in (first, second))
    low, high = scorer.summary(b)["bleu_interval"]
    assert (high - low) / 2 == pytest.approx(results["BLEU"][1].ci, rel=0.1)
    assert scorer.paired_test(a, b)["bleu"] == pytest.approx(results["BLEU"][1].p_value, abs=0.02)
    assert scorer.paired_test(a, a)["bleu"] == 1


def test_accents_count_and_gloss_marks_are_not_split_off():
    assert score(["sí"], ["sé"], "gloss2text")["rouge_l"] == 0
    assert score(["a b c d"], ["a c b d"], "gloss2text")["rouge_l"] == 75
    assert score(["GATO-PL"], ["PERRO-PL"], "text2gloss")["precision_1"] == 0
    assert score(["gato-pl"], ["GATO-PL"], "text2gloss")["exact_match"] == 100


def test_the_evaluate_metric_needs_no_network(systems, tmp_path):
    from synlse_model.metric import GlossTranslation

    references, outputs, _ = systems
    metric = GlossTranslation(cache_dir=str(tmp_path))
    metric.add_batch(predictions=outputs, references=references)
    assert metric.compute(direction="gloss2text") == score(outputs, references, "gloss2text")


def test_the_nearest_sentence_weighs_rare_words():
    nearest = NearestSentence(["el gato come", "el perro come", "el perro duerme mucho"], ["A", "B", "C"])
    assert nearest(["un gato", "El perro come.", "duerme"]) == ["A", "B", "C"]


def test_systems_are_compared_by_source(command, dataset, learnt, pairs, tmp_path):
    (tmp_path / "outputs.txt").write_text("".join(f"{pair.text}\r\n" for pair in pairs[740:]) + "\r\n", "utf-16")
    arguments = ["evaluate", "--direction=gloss2text", "--dataset", dataset, tmp_path / "outputs.txt"]
    rows = json.loads(command(*arguments, learnt, "nearest", "copy", "--json"))
    assert [row["source"] for row in rows] == ["all", "negative", "plain"] * 4
    perfect, model, nearest, copy = rows[::3]
    assert perfect["exact_match"] == 100
    assert model["bleu"] > 90 > nearest["bleu"] > copy["bleu"]
    assert copy["p_values"]["bleu"] < 0.01
    assert model["seconds"] > 0
    assert "Precision-4" in command(*arguments, "--config=main")
    with pytest.raises(UserError, match="has 60 lines, and the test set has 20"):
        command(*arguments, "--config=rulse")


def test_rulse_is_a_system(command, tmp_path):
    (tmp_path / "mine.csv").write_text(
        "text,gloss\nPepe compró un coche a Pepa.,PASADO PEPE-NP COCHE COMPRAR PEPA-NP\n", "utf-8"
    )
    rows = json.loads(command("evaluate", "rulse", "--direction=text2gloss", "--file", tmp_path / "mine.csv", "--json"))
    assert rows[0]["exact_match"] == 100


def test_a_wrong_system_lists_the_valid_ones(command, dataset):
    with pytest.raises(UserError, match=r"'shipped'.*rulse, copy, nearest"):
        command("evaluate", "neerest", "--direction=gloss2text", "--dataset", dataset)


def test_a_test_file_with_half_a_pair_is_refused(command, tmp_path):
    (tmp_path / "test.csv").write_text("text,gloss\nHola.,HOLA\nAdiós.,\n", "utf-8")
    with pytest.raises(UserError, match=r"'Adiós\.' lacks its other side"):
        command("evaluate", "copy", "--direction=text2gloss", "--file", tmp_path / "test.csv")
