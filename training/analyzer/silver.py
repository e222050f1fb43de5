"""Trees for AnCora's training sentences: its own tags and lemmas, under the parse of a model trained on them."""

import gzip
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tqdm import tqdm

from rulse.analysis.spelling import CONTRACTIONS, enclitic_splits, unaccent

from .conventions import PERSONAL_PRONOUNS, normalise, verb_tag
from .trees import Node, Tree, gold_trees, parse_tag

ARTICLE = "DET Definite=Def|Gender=Masc|Number=Sing|PronType=Art"
CLITIC_RELATIONS = {"se": "expl:pv", "me": "iobj", "te": "iobj", "nos": "iobj", "os": "iobj"}


def tagged_sentences(data: Path) -> Iterator[Tree]:
    """The parts of a multiword (como_puede_ser) have no tag of their own, unless it is a name."""
    with gzip.open(data / "treebanks" / "ancora-train-tags.tsv.gz", "rt", encoding="utf-8") as file:
        blocks = file.read().strip().split("\n\n")
    for block in blocks:
        tree: Tree = []
        for line in block.splitlines():
            if line.count("\t") == 2:
                form, lemma, xpos = line.split("\t")
                parts = [part for part in form.split("_") if part]
                tree += [Node(form, lemma, xpos=xpos)] if len(parts) == 1 else map(Node, parts)
        if tree:
            yield tree


class GoldHabits:
    """How the UD edition of AnCora tags and lemmatises what the older edition marks."""

    def __init__(self, data: Path) -> None:
        self.tags: dict[str, Counter[str]] = defaultdict(Counter)
        self.lemmas: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for tree in gold_trees(data, "ancora"):
            for node, following in zip(tree, [*tree[1:], tree[0]], strict=True):
                self.lemmas[node.form.lower(), node.upos][node.lemma] += 1
                if following.xpos != "_":  # else the tag is that of a whole multiword
                    self.tags[node.xpos][node.tag] += 1

    def label(self, node: Node, token: Any) -> None:
        node.tag = parse_tag(token.pos_, str(token.morph))
        usual = self.tags.get(node.xpos)
        if node.xpos.startswith("v") and len(node.xpos) == 7:
            node.tag = verb_tag(node.xpos, "AUX" if token.pos_ == "AUX" else "VERB")
        elif usual and node.tag not in usual and node.xpos != "_":
            node.tag = usual.most_common(1)[0][0]
        lemmas = self.lemmas.get((node.form.lower(), node.upos))
        if lemmas and not (node.lemma and node.xpos[:1] in ("v", "n", "a")):
            node.lemma = lemmas.most_common(1)[0][0]
        elif not node.lemma or node.upos in ("NUM", "SYM") or not node.form.isalpha():
            node.lemma = token.lemma_.split()[0] if node.form.isalpha() else node.form


def words_of(node: Node, index: int) -> Tree:
    """Split a contraction or a verb with enclitics. `index` is the token's own, from 1."""
    form = node.form.lower()
    if form in CONTRACTIONS:
        preposition = CONTRACTIONS[form][0]
        relation = "fixed" if node.deprel == "fixed" else "det"
        head = node.head
        if node.deprel not in ("case", "fixed") and node.head:
            head, relation = (node.head, "det") if node.deprel == "det" else (index, "fixed")
        return [
            Node(node.form[:-1], preposition, "ADP ", node.head, "case" if node.deprel == "det" else node.deprel),
            Node("el", "el", ARTICLE, head or index, relation, joined=True),
        ]
    feats = node.feats
    if node.upos in ("VERB", "AUX") and (feats.get("VerbForm") in ("Inf", "Ger") or feats.get("Mood") == "Imp"):
        for host, clitics in reversed(enclitic_splits(form)):
            if (unaccent(host) != host or len(host) < 4) if "Mood" in feats else host.endswith(("r", "ndo")):
                node.form = host if host.endswith("ír") else unaccent(host)
                head = node.head if node.deprel in ("aux", "cop") else index
                return [node] + [
                    Node(clitic, *PERSONAL_PRONOUNS[clitic], head, CLITIC_RELATIONS.get(clitic, "obj"), joined=True)
                    for clitic in clitics
                ]
    return [node]


def split_tokens(tokens: Tree) -> Tree:
    words: Tree = []
    first_word = [0]
    for index, node in enumerate(tokens, 1):
        first_word.append(len(words) + 1)
        words += words_of(node, index)
    for word in words:
        word.head = first_word[word.head]
    return words


def ancora_silver(data: Path) -> list[Tree]:
    import spacy
    from spacy.tokens import Doc

    parser = spacy.load("es_core_news_md", exclude=["ner"])
    habits, sentences = GoldHabits(data), list(tagged_sentences(data))
    docs = (
        Doc(parser.vocab, [node.form for node in tree], sent_starts=[index == 0 for index in range(len(tree))])
        for tree in sentences
    )
    trees = []
    for tree, doc in zip(tqdm(sentences, "silver trees"), parser.pipe(docs, batch_size=64), strict=True):
        for node, token in zip(tree, doc, strict=True):
            habits.label(node, token)
            node.head, node.deprel = (0 if token.head == token else token.head.i + 1), token.dep_.lower()
        if sum(node.head == 0 for node in tree) == 1:
            trees.append(normalise(split_tokens(tree)))
    return trees
