"""A second look at sentences where the teacher took the verb for a noun (Uso gafas, Vino en coche)."""

from collections import Counter

from .clauses import CLITICS, Inflector, inflection
from .labelling import Labeller
from .trees import Tree

SELDOM_VERBS = {"para", "una", "unas", "uno", "entre", "sobre", "bajo", "como", "nada", "vaya", "nombre", "vale"}
READINGS = ("ip1s", "ip2s", "if1s", "is1s", "is3s", "m02s", "m02p", "m03s", "m03p")
BEFORE_VERBS = (CLITICS - {"la", "las", "los", "lo"}) | {"¿", "¡", "no", "yo", "nunca", "siempre", "ya", "hoy", "ayer"}


def stand_in_code(code: str) -> str:
    """A form that fits the same sentence and is spelt like no noun."""
    return "m03p" if code[0] == "m" else {"1s": "is1p", "2s": "is2s", "3s": "if3s"}[code[2:]]


def reparse_verbless(trees: list[Tree], labeller: Labeller, inflector: Inflector) -> list[Tree]:
    """Parse again with an unmistakable form of the verb in its place. Sentences that remain doubtful are dropped."""
    uses = Counter(node.lemma for tree in trees for node in tree if inflection(node))
    readings = {
        form: (lemma, code)
        for lemma, count in reversed(uses.most_common())
        for code in reversed(READINGS)
        for form in inflector.forms(lemma).get(code, ())
        if count > 3 and not (code[:3] == "m02" and form.endswith("s"))
    }
    kept, pending = [], {}
    for tree in trees:
        place = next((i for i, node in enumerate(tree) if node.form.lower() not in BEFORE_VERBS), 0)
        form = tree[place].form.lower()
        if form not in readings or any(inflection(node) for node in tree):
            kept.append(tree)
        elif form in SELDOM_VERBS:
            kept += [] if form == "como" else [tree]
        elif (
            place + 1 < len(tree) and tree[place + 1].lemma not in ("de", "y", "o") and tree[place + 1].upos != "PUNCT"
        ):
            lemma, code = readings[form]
            if not any(node.joined for node in tree) and tree[-1].upos == "PUNCT" and tree[place + 1].upos != "ADJ":
                forms = [node.form for node in tree]
                stand_in = inflector.forms(lemma)[stand_in_code(code)][0]
                forms[place] = stand_in.capitalize() if forms[place][0].isupper() else stand_in
                pending[tuple(forms)] = (place, tree[place].form, lemma, code)
        else:
            kept.append(tree)
    for tree in labeller.label([list(forms) for forms in pending]):
        if found := pending.get(tuple(node.form for node in tree)):
            verb = tree[found[0]]
            verb.form = found[1]
            if inflection(verb) and inflector.retag(verb, found[3], found[2]):
                kept.append(tree)
    return kept
