"""Commands, which news seldom has, and the past that is spelt like a present (llegamos)."""

from ..clauses import Clause, inflection
from ..word_classes import CALLING, DESCRIBING, INTRANSITIVE, NEGATIONS, NEVER_COMMANDED, PAST_CUES
from .usage import Usage

URGING = {"favor", "tu", "tus", "tú", "!"}
HABITS = {"su", "sus", "muy", "todos", "bastante", "demasiado", "mucho"}


def correct_mood(clause: Clause, usage: Usage) -> None:
    verb, code, inflector = clause.verb, inflection(clause.verb), usage.inflector
    if not code or any(node.joined and clause.place(node) == clause.place(verb) + 1 for node in clause.clitics):
        return
    person = code[2:]
    if code[:2] == "sp" and _is_subjunctive_command(clause):
        inflector.retag(verb, "m0" + ("3s" if person == "1s" else person))
    elif inflector.may_be(verb, "ip3s") and inflector.may_be(verb, "m02s"):
        _recover_objects(clause, usage)
        inflector.retag(verb, "m02s" if _is_familiar_command(clause, usage) else "ip3s")
    elif code[0] == "m" and (clause.having("mark") or clause.predicate.deprel == "acl"):
        inflector.retag(verb, "sp" + person)
    elif person == "1p" and verb.lemma == "ir":
        inflector.retag(verb, "ip1p")
    elif code == "ip1p" and clause.sentence_words & PAST_CUES and "desde" not in clause.sentence_words:
        inflector.retag(verb, "is1p")


def _is_subjunctive_command(clause: Clause) -> bool:
    verb = clause.verb
    if not clause.is_main() or verb.lemma in ("haber", "poder", "vivir") or inflection(clause.governor)[:1] == "s":
        return False
    if any(node.lemma != "tú" and clause.place(node) < clause.place(verb) for node in clause.having("nsubj")):
        return False
    return inflection(verb)[2] != "2" or clause.has_word(*NEGATIONS)


def _recover_objects(clause: Clause, usage: Usage) -> None:
    """Reading Apaga la radio as news, the teacher takes the radio for the subject."""
    lemma, place = clause.verb.lemma, clause.place(clause.verb)
    if lemma in DESCRIBING | NEVER_COMMANDED | INTRANSITIVE | {"empezar", "comenzar", "acabar"}:
        return
    bare = place < 2 and not clause.having("obj", "ccomp") and not clause.clitics
    if bare and clause.is_main() and (lemma in CALLING or usage.objects[lemma] > 0.3 * usage.uses[lemma]):
        for node in clause.having("nsubj"):
            person = "PronType=Prs" in node.tag or (node.upos == "PROPN" and not clause.preposition(node))
            if clause.place(node) > place and not person:
                node.deprel = "obj"
        for node in clause.having("csubj"):
            node.deprel = "xcomp" if "VerbForm=Inf" in node.tag else "ccomp"


def _is_familiar_command(clause: Clause, usage: Usage) -> bool:
    lemma, words = clause.verb.lemma, clause.sentence_words
    if not clause.is_main() or not clause.could_be_command():
        return False
    if clause.predicate.deprel == "conj" and inflection(clause.governor):
        return inflection(clause.governor)[0] == "m"
    if words & URGING or lemma in CALLING or clause.having("vocative"):
        return True
    if words & HABITS or lemma in DESCRIBING:
        return False
    if lemma == "hablar":  # habla francés, but habla despacio
        return not clause.having("obj")
    return bool(clause.having("obj", "ccomp")) or 4 * usage.commands[lemma] + 2 > usage.statements[lemma]
