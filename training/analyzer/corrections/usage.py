"""How the labelled sentences use each verb."""

from collections import Counter

from ..clauses import Inflector, clauses, inflection
from ..trees import Tree

COMMON_VERBS = 600


class Usage:
    def __init__(self, inflector: Inflector, trees: list[Tree]) -> None:
        self.inflector = inflector
        self.uses: Counter[str] = Counter()
        self.objects: Counter[str] = Counter()
        # Main clauses whose form or subject leaves no doubt.
        self.commands: Counter[str] = Counter()
        self.statements: Counter[str] = Counter()
        for clause in (clause for tree in trees for clause in clauses(tree)):
            self.uses[clause.predicate.lemma] += clause.predicate.upos == "VERB"
            self.objects[clause.predicate.lemma] += bool(clause.having("obj", "ccomp", "xcomp"))
            code, lemma = inflection(clause.verb), clause.verb.lemma
            if code and clause.predicate.head == 0 and clause.is_main():
                if code[:2] == "sp" or (code[0] == "m" and not inflector.may_be(clause.verb, "ip3s")):
                    self.commands[lemma] += 1
                elif code == "ip3p" or (code == "ip3s" and clause.having("nsubj")):
                    self.statements[lemma] += 1
        self.usual_lemmas = {
            form: lemma
            for lemma, _ in reversed(self.uses.most_common(COMMON_VERBS))
            for form, eagles in inflector.verbs.get(lemma, ())
            if eagles[2] in "ism"
        }
