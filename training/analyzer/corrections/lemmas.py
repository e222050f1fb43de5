"""Forms that two verbs share: fui, siento, sé, ve, ven, di, viste."""

from ..clauses import CLITIC_PERSONS, Clause, inflection
from ..trees import Node
from .usage import Usage

PLACES = ("aquí", "ahí", "allí", "allá", "cerca")
SENTIR_OR_SENTAR = ("siento", "sienta", "sientas", "sientan", "siente", "sientes", "sienten")


def correct_lemma(clause: Clause, usage: Usage) -> None:
    for helper in clause.having("cop", "aux"):
        helper.tag = helper.tag.replace("VERB", "AUX")
        if helper.form.lower() == "sé":
            usage.inflector.retag(helper, *(("m02s", "ser") if helper.deprel == "cop" else ("ip1s", "saber")))
        elif _is_ser_or_ir(helper):
            goal = clause.preposition(clause.predicate) in ("a", "hacia", "hasta")
            goal = goal and clause.predicate.lemma not in ("hora", "causa")
            helper.lemma = "ir" if goal or clause.predicate.feats.get("VerbForm") in ("Inf", "Ger") else "ser"
    verb = clause.predicate
    if not inflection(verb) or (lemma := _better_lemma(clause, usage)) == verb.lemma:
        return
    old = inflection(verb)
    verb.tag = verb.tag if lemma == "ser" else verb.tag.replace("AUX", "VERB")
    codes = [code for code in usage.inflector.forms(lemma) if code[2] != "0"]
    for code in sorted(codes, key=lambda code: (code[0] != old[0], code != old, code[2] != "3")):
        if usage.inflector.retag(verb, code, lemma):
            return


def _is_ser_or_ir(node: Node) -> bool:
    return node.lemma in ("ser", "ir") and node.form.lower().startswith("fu")


def _better_lemma(clause: Clause, usage: Usage) -> str:
    verb, form = clause.predicate, clause.predicate.form.lower()
    has_enclitics = any(node.joined for node in clause.clitics)
    if _is_ser_or_ir(verb):
        goes = clause.prepositions or clause.clitics or clause.having("xcomp", "advcl")
        goes_there = goes or clause.has_word(*PLACES[1:], "adónde", "dónde", "solo", "sola", "juntos")
        return "ir" if goes_there and not clause.has_word("lo", "vano") else "ser"
    if form in SENTIR_OR_SENTAR:
        return "sentar" if _sits(clause, form, has_enclitics) else "sentir"
    if form in ("ve", "ven"):
        objects = [node for node in clause.having("obj", "ccomp") if node.upos != "PROPN" or form == "ve"]
        if (clause.could_be_command() and clause.is_main() and not objects) or (
            has_enclitics and clause.has_word("te")
        ):
            return "ir" if form == "ve" else "venir"
        return "ver" if clause.clitics or (clause.having("nsubj") and not clause.has_word("tú")) else verb.lemma
    if has_enclitics:
        return verb.lemma
    if form == "di":
        told = clause.could_be_command() and not clause.having("iobj") and clause.has_word("algo", "verdad", "lo", "sí")
        return "decir" if told or clause.having("ccomp") else "dar"
    if form in ("creo", "sé"):
        return "creer" if form == "creo" else "saber"
    usual = usage.usual_lemmas.get(form, verb.lemma)
    indicative = any(form in forms for code, forms in usage.inflector.forms(usual).items() if code[0] == "i")
    fits = indicative or not clause.having("nsubj") or clause.has_word("usted")
    return usual if fits and usage.uses[usual] > 5 * usage.uses[verb.lemma] else verb.lemma


def _sits(clause: Clause, form: str, has_enclitics: bool) -> bool:
    if has_enclitics:
        return form.startswith("sienta") != clause.has_word("se")
    reflexive = any(node.form.lower() in CLITIC_PERSONS for node in clause.clitics)
    feeling = clause.having("obj", "advcl", "xcomp") or any(
        node.upos in ("ADJ", "ADV") and node.lemma not in (*PLACES, "no", "siempre") for node in clause.dependents
    )
    somewhere = reflexive and not feeling and bool(clause.prepositions & {"a", "en"} or clause.has_word(*PLACES))
    if form == "siento":
        return somewhere
    # Each verb's indicative is the other's subjunctive.
    subjunctive = inflection(clause.verb)[0] in "sm" and (
        clause.has_word("que") or (clause.has_word("no") and somewhere)
    )
    return form.startswith("sienta") != subjunctive
