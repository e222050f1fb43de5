"""Corrects what a teacher trained on news gets wrong in conversation, where agreement or word order can tell."""

from itertools import pairwise

from ..clauses import Inflector, clauses, inflection, is_clitic
from ..trees import Tree
from ..word_list import AUXILIARIES, closed_class_rows
from .arguments import correct_arguments, correct_clitics, mark_vocatives
from .lemmas import correct_lemma
from .moods import correct_mood
from .persons import correct_person
from .usage import Usage

POSSESSIVES = {form: (lemma, tag) for form, lemma, tag in closed_class_rows() if "Poss=Yes" in tag and "PRON" in tag}


def corrected(trees: list[Tree], inflector: Inflector) -> list[Tree]:
    """Changes the trees in place, and leaves out those that remain impossible."""
    usage = Usage(inflector, trees)
    return [tree for tree in trees if _correct(tree, usage)]


def _correct(tree: Tree, usage: Usage) -> bool:
    host = 0
    for index, node in enumerate(tree):
        if not node.joined:
            host = index
        elif is_clitic(node):
            if any(other.head == index + 1 for other in tree) or not node.head:
                return False
            node.head = tree[host].head if tree[host].deprel in ("aux", "cop") else host + 1
        if (form := node.form.lower()) in POSSESSIVES and node.upos != "DET":
            node.lemma, node.tag = POSSESSIVES[form]
        if node.upos == "INTJ" and node.head and node.lemma in ("hola", "adiós", "gracias", "perdón", "oh", "eh", "ay"):
            node.deprel = "discourse"
        if node.deprel in ("fixed", "flat", "case", "det", "amod", "nsubj") and inflection(node):
            return False
        if node.deprel in ("cop", "aux") and node.lemma not in AUXILIARIES:
            return False
    for clause in clauses(tree):
        correct_lemma(clause, usage)
        mark_vocatives(clause)
        correct_mood(clause, usage)
        correct_arguments(clause, usage.inflector)
        if not correct_person(clause, usage.inflector):
            return False
        correct_clitics(clause)
    if tree[-1].upos == "PUNCT":  # splitting off its enclitics cost an opening verb its capital
        for node, following in pairwise(tree[: 3 if tree[0].form in "¿¡" else 2]):
            node.form = node.form.capitalize() if following.joined else node.form
    return True
