"""The adapter, through a real stanza.Pipeline on tiny models from Stanza's own trainers."""

import json
import pickle
import shutil

import pytest

from rulse.analysis import load_analyzer
from rulse.errors import UserError

stanza = pytest.importorskip("stanza")

# text, then form lemma UPOS features head relation; a + joins a word to the next in one token
TREES = {
    "Vengo del mar.": """Vengo venir VERB Mood=Ind|Number=Sing|Person=1|Tense=Pres|VerbForm=Fin 0 root
        de+ de ADP _ 4 case
        el el DET Definite=Def|Gender=Masc|Number=Sing|PronType=Art 4 det
        mar mar NOUN Gender=Masc|Number=Sing 1 obl
        . . PUNCT _ 1 punct""",
    "Ana ríe.": """Ana Ana PROPN _ 2 nsubj
        ríe reír VERB Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin 0 root
        . . PUNCT _ 2 punct""",
}
TOKENIZER_LABELS = {"Vengo del mar.": "00001000300012", "Ana ríe.": "00100012"}


def conllu():
    lines = []
    for text, tree in TREES.items():
        lines.append(f"# text = {text}")
        for number, row in enumerate(tree.splitlines(), 1):
            form, lemma, upos, feats, head, relation = row.split()
            if form.endswith("+"):
                lines.append(f"{number}-{number + 1}\tdel" + "\t_" * 8)
            lines.append("\t".join([str(number), form.strip("+"), lemma, upos, upos, feats, head, relation, "_", "_"]))
        lines.append("")
    return "\n".join(lines) + "\n"


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    from stanza.models import lemmatizer, mwt_expander, parser, tagger, tokenizer

    folder = tmp_path_factory.mktemp("stanza")
    gold, text, labels, expansions = (folder / name for name in ("gold.conllu", "text.txt", "labels.txt", "mwt.json"))
    gold.write_text(conllu() * 4, encoding="utf-8")
    text.write_text("\n\n".join([" ".join(TREES)] * 4), encoding="utf-8")
    labels.write_text("\n\n".join(["0".join(TOKENIZER_LABELS.values())] * 4), encoding="utf-8")
    expansions.write_text(json.dumps([[["del", ["de", "el"]], 4]]), encoding="utf-8")
    files = ["--train_file", gold, "--eval_file", gold, "--output_file", folder / "out.conllu"]
    network = """--no_pretrain --no_char --hidden_dim 16 --deep_biaff_hidden_dim 16 --word_emb_dim 16 --tag_emb_dim 8
        --num_layers 1 --word_cutoff 1 --dropout 0 --word_dropout 0 --lr 0.03 --max_steps 40 --eval_interval 40
        --optim adam --no_second_optim --augment_nopunct 0"""
    trainers = {
        "tokenize": (
            tokenizer,
            *("--txt_file", text, "--label_file", labels, "--dev_txt_file", text, "--dev_label_file", labels),
            *("--dev_conll_gold", gold, "--mwt_json_file", expansions, "--conll_file", folder / "out.conllu"),
            *"""--lang es --steps 60 --eval_steps 60 --lr 0.03 --hidden_dim 16 --emb_dim 16 --batch_size 4
            --max_seqlen 100 --dropout 0 --unit_dropout 0 --feat_dropout 0 --feat_unit_dropout 0 --tok_noise 0
            --split_mwt_prob 0""".split(),
        ),
        "mwt": (mwt_expander, *files, "--gold_file", gold, "--dict_only", "--lang", "es"),
        "lemma": (lemmatizer, *files, "--dict_only"),
        "pos": (tagger, *files, *network.split(), "--composite_deep_biaff_hidden_dim", "16", "--lang", "es"),
        "depparse": (parser, *files, *network.split(), "--no_checkpoint", "--lang", "es"),
    }
    for name, (trainer, *arguments) in trainers.items():
        place = ["--shorthand", "es_tiny", "--save_dir", folder / "es" / name, "--save_name", "tiny.pt", "--seed", 1]
        trainer.main([str(argument) for argument in (*arguments, *place)])
    spanish = {name: {"tiny": {}} for name in trainers}
    spanish |= {"lang_name": "Spanish", "packages": {"default": dict.fromkeys(trainers, "tiny")}}
    (folder / "resources.json").write_text(json.dumps({"es": spanish}), encoding="utf-8")
    return folder


def test_words_carry_stanzas_analysis_with_spans_and_eagles_tags(models):
    [[first, second]] = load_analyzer("stanza", models).analyze(["  Vengo del mar. Ana ríe."])
    assert [(w.lemma, w.xpos, w.head, w.deprel, first.text[w.start : w.end]) for w in first.words] == [
        ("venir", "vmip1s0", 0, "root", "Vengo"),
        ("de", "sps00", 4, "case", "del"),
        ("el", "da0ms0", 4, "det", "del"),
        ("mar", "ncms000", 1, "obl", "mar"),
        (".", "fp", 1, "punct", "."),
    ]
    assert (first.start, second.start, second.text) == (2, 17, "Ana ríe.")


def test_a_batch_keeps_its_order_and_its_blank_texts(models):
    analyzer = pickle.loads(pickle.dumps(load_analyzer("stanza", models)))
    texts = ["Ana ríe.", "", "Vengo del mar.", " "]
    results = analyzer.analyze(texts)
    assert [[sentence.text for sentence in sentences] for sentences in results] == [[texts[0]], [], [texts[2]], []]
    assert results == [analyzer.analyze([text])[0] for text in texts]


def test_an_endless_sentence_reaches_stanza_in_pieces(models):
    text = "Ana ríe " * 200
    [sentences] = load_analyzer("stanza", models).analyze([text])
    assert max(len(sentence.text.split()) for sentence in sentences) <= 140
    assert "".join(text[s.start : s.start + len(s.text)] for s in sentences).replace(" ", "") == text.replace(" ", "")


def test_a_folder_without_models_is_named_with_the_remedy(tmp_path):
    with pytest.raises(UserError, match=r"stanza\.download"):
        load_analyzer("stanza", tmp_path).analyze(["Hola"])


def test_a_damaged_model_is_named_with_the_remedy(models, tmp_path):
    folder = shutil.copytree(models, tmp_path / "models")
    for weights in folder.rglob("*.pt"):
        weights.write_bytes(b"not a model")
    with pytest.raises(UserError, match=r"stanza\.download"):
        load_analyzer("stanza", folder).analyze(["Hola"])
