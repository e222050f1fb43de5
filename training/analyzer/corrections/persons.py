"""The person of forms that are both first and third (quería, vuelva)."""

from ..clauses import Clause, Inflector, inflection
from ..word_classes import IMPERSONAL, LIKE_GUSTAR, SPEAKERS_VERBS, SUBJECT_PERSONS


def correct_person(clause: Clause, inflector: Inflector) -> bool:
    """Returns whether the verb can agree with its subject."""
    verb, code, subjects = clause.verb, inflection(clause.verb), clause.having("nsubj", "csubj")
    if not code:
        return True
    stated = SUBJECT_PERSONS.get(subjects[0].form.lower()) if subjects else None
    if stated and not any(node.deprel == "conj" for node in clause.below(subjects[0])):
        return inflector.retag(verb, code[:2] + stated) or stated == code[2:]
    if code[0] != "m" and inflector.may_be(verb, code[:2] + "1s") and inflector.may_be(verb, code[:2] + "3s"):
        if subjects or clause.has_word("se") or clause.predicate.lemma in LIKE_GUSTAR:
            inflector.retag(verb, code[:2] + "3s")
        elif _is_the_speaker(clause):
            inflector.retag(verb, code[:2] + "1s")
    return len(clause.having("nsubj")) < 2


def _is_the_speaker(clause: Clause) -> bool:
    if clause.has_word("me"):
        return any(node.form.lower() == "me" for node in clause.having("expl:pv"))
    if {clause.verb.lemma, clause.predicate.lemma} & IMPERSONAL:
        return False
    if clause.predicate.head:
        shares_subject = inflection(clause.verb)[0] == "i" and clause.predicate.deprel in ("advcl", "conj")
        return shares_subject and inflection(clause.governor)[2:] == "1s"
    words = clause.sentence_words
    return "?" not in words and (clause.verb.lemma in SPEAKERS_VERBS or bool(words & {"mi", "mis"}))
