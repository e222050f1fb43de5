"""Subjects, objects, obliques and vocatives, under one convention."""

from ..clauses import CLITIC_PERSONS, Clause, Inflector, inflection, is_clitic
from ..trees import Node
from ..word_classes import ANIMATE, GIVING, INTRANSITIVE, LIKE_GUSTAR, MOTION, SUBJECT_PERSONS, TIMES

ACCUSATIVES = ("lo", "la", "los", "las")
NOMINATIVES = {*SUBJECT_PERSONS, "él", "ella", "ellos", "ellas", "usted", "ustedes"}


def mark_vocatives(clause: Clause) -> None:
    """A bare noun or name that a comma sets off."""
    if not inflection(clause.verb) or clause.predicate.head:
        return
    for node in clause.having("nsubj", "obj", "obl", "appos", "parataxis", "dep"):
        below, start = clause.below(node), clause.place(node)
        if node.upos in ("PROPN", "NOUN") and all(other.deprel in ("flat", "punct", "appos") for other in below):
            end = max([start, *(clause.place(other) for other in below if other.upos != "PUNCT")])
            left = clause.tree[start - 1].form if start else "¡"
            right = clause.tree[end + 1].form if end + 1 < len(clause.tree) else "."
            if "," in (left, right) and left in "¡¿," and right in ",.?!":
                node.deprel = "vocative"


def correct_arguments(clause: Clause, inflector: Inflector) -> None:
    for node in clause.having("obj", "iobj", "obl", "nsubj"):
        if is_clitic(node):
            continue
        preposition = clause.preposition(node)
        if preposition == "a":
            node.deprel = _role_after_a(clause, node)
        elif not preposition:
            node.deprel = _bare_role(clause, node, inflector)
        elif node.deprel != "nsubj":
            node.deprel = "obl"
    impersonal = not clause.having("nsubj", "csubj") and inflection(clause.verb)[2:3] == "3"
    if clause.predicate.lemma in LIKE_GUSTAR and impersonal:
        for node in clause.having("xcomp", "ccomp")[:1]:
            node.deprel = "csubj"


def _role_after_a(clause: Clause, node: Node) -> str:
    lemma, person = clause.predicate.lemma, node.upos in ("PRON", "PROPN") or node.lemma in ANIMATE
    if node.lemma in TIMES | {"hora"} or node.upos == "NUM" or lemma in MOTION:
        return "obl"
    receives = lemma in GIVING and (person or bool(clause.having("obj", "ccomp")))
    if lemma in LIKE_GUSTAR or receives or (clause.has_word("le", "les") and (person or node.deprel != "obl")):
        return "iobj"
    other_objects = [other for other in clause.having("obj", "ccomp") if other is not node and not is_clitic(other)]
    reflexive = any(other.form.lower() in CLITIC_PERSONS for other in clause.clitics)
    acts_on = clause.predicate.upos == "VERB" and lemma not in INTRANSITIVE and not other_objects and not reflexive
    if acts_on and (node.lemma in ANIMATE or (person and clause.has_word(*ACCUSATIVES))):
        return "obj"
    if node.deprel == "nsubj" or (node.upos == "PRON" and node.deprel == "obl" and clause.clitics):
        return "obj" if clause.has_word(*ACCUSATIVES) or not clause.clitics else "iobj"
    return node.deprel


def _bare_role(clause: Clause, node: Node, inflector: Inflector) -> str:
    lemma, code = clause.predicate.lemma, inflection(clause.verb)
    if node.upos == "ADV" and (node.deprel != "nsubj" or node.lemma in ("aquí", "allí", "ahí", "pronto")):
        return "advmod"
    if node.upos == "ADJ" and node.deprel == "obj" and all(other.deprel != "det" for other in clause.below(node)):
        return "xcomp"
    if node.form.lower() in NOMINATIVES:
        return "nsubj"
    if node.deprel == "nsubj":
        disagrees = code[2:] in ("1s", "2s") and not inflector.may_be(clause.verb, code[:2] + "3s")
        disagrees = disagrees and node.lemma not in ("que", "quien") and clause.verb.lemma != "ser"
        if (disagrees or code[:1] == "m") and node.lemma not in ("todo", "nadie", "alguien"):
            return "obl" if node.lemma in TIMES or lemma in INTRANSITIVE else "obj"
    elif node.deprel in ("obj", "iobj"):
        if node.lemma in TIMES and lemma in INTRANSITIVE:
            return "obl"
        lacks_subject = code[2:3] == "3" and code[0] != "m" and not clause.having("nsubj", "csubj")
        if lacks_subject and (lemma in LIKE_GUSTAR | INTRANSITIVE or node.deprel == "iobj"):
            return "nsubj"
    return node.deprel


def correct_clitics(clause: Clause) -> None:
    """A clitic of the verb's own person is reflexive; le is always an indirect object and lo a direct one."""
    lemma, person = clause.predicate.lemma, inflection(clause.verb)[2:]
    controlled = clause.predicate.deprel in ("xcomp", "conj") and "VerbForm=Inf" in clause.predicate.tag
    if not person and controlled and clause.governor.lemma in ("querer", "ir", "tener", "necesitar", "soler"):
        person = inflection(clause.governor)[2:]
    accusative = clause.has_word(*ACCUSATIVES)
    for node in clause.clitics:
        form = node.form.lower()
        if form not in CLITIC_PERSONS:
            node.deprel = "obj" if form in ACCUSATIVES else "iobj"
        elif form == "se":
            if accusative and lemma in GIVING:
                node.deprel = "iobj"
            elif not node.deprel.startswith("expl") and (not accusative or person[:1] == "3"):
                node.deprel = "expl:pv"
        elif CLITIC_PERSONS[form] == person:
            node.deprel = "expl:pv"
        elif person or node.deprel not in ("expl:pv", "obj", "iobj"):
            has_object = any(
                other.form.lower() not in CLITIC_PERSONS and clause.preposition(other) != "a"
                for other in clause.having("obj", "ccomp")
            )
            if has_object or lemma in LIKE_GUSTAR | GIVING | INTRANSITIVE or node.deprel != "obj":
                node.deprel = "iobj"
