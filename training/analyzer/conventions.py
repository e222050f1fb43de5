"""One set of tags and relations for treebanks that each have their own."""

from rulse.analysis.spelling import unaccent

from .trees import Node, Tree, make_tag, parse_tag

MOODS = {"i": "Ind", "s": "Sub", "m": "Imp"}
TENSES = {"p": "Pres", "i": "Imp", "s": "Past", "f": "Fut"}
NUMBERS = {"s": "Sing", "p": "Plur", "v": "Sing"}
GENDERS = {"m": "Masc", "f": "Fem"}
RELATIONS = (
    *("root", "acl", "advcl", "advmod", "amod", "appos", "aux", "case", "cc", "ccomp", "compound", "conj", "cop"),
    *("csubj", "dep", "det", "discourse", "expl:impers", "expl:pass", "expl:pv", "fixed", "flat", "iobj", "mark"),
    *("nmod", "nsubj", "nummod", "obj", "obl", "parataxis", "punct", "xcomp", "vocative"),
)
RENAMED_RELATIONS = {"expl": "expl:pv"}
FULL_ADJECTIVES = {"buen": "bueno", "mal": "malo", "primer": "primero", "tercer": "tercero", "gran": "grande"}
QUESTION_WORDS = {
    **{word: word for word in ("qué", "cómo", "dónde", "adónde", "cuándo", "cuán")},
    **{"quién": "quién", "quiénes": "quién", "cuál": "cuál", "cuáles": "cuál"},
    **dict.fromkeys(("cuánto", "cuánta", "cuántos", "cuántas"), "cuánto"),
}
RELATIVES = {unaccent(form): unaccent(lemma) for form, lemma in QUESTION_WORDS.items()}

_PERSONAL_PRONOUNS = """
yo yo Case=Nom|Number=Sing|Person=1
mí yo Case=Acc|Number=Sing|Person=1
me yo Case=Acc,Dat|Number=Sing|Person=1
conmigo yo Case=Com|Number=Sing|Person=1
nos yo Case=Acc,Dat|Number=Plur|Person=1
nosotros yo Case=Acc,Nom|Gender=Masc|Number=Plur|Person=1
nosotras yo Case=Acc,Nom|Gender=Fem|Number=Plur|Person=1
tú tú Case=Nom|Number=Sing|Person=2
vos tú Case=Acc,Nom|Number=Sing|Person=2
ti tú Case=Acc|Number=Sing|Person=2
te tú Case=Acc,Dat|Number=Sing|Person=2
contigo tú Case=Com|Number=Sing|Person=2
os tú Case=Acc,Dat|Number=Plur|Person=2
vosotros tú Case=Acc,Nom|Gender=Masc|Number=Plur|Person=2
vosotras tú Case=Acc,Nom|Gender=Fem|Number=Plur|Person=2
usted tú Case=Acc,Nom|Number=Sing|Person=2|Polite=Form
ustedes tú Case=Acc,Nom|Number=Plur|Person=2|Polite=Form
él él Case=Acc,Nom|Gender=Masc|Number=Sing|Person=3
ella él Case=Acc,Nom|Gender=Fem|Number=Sing|Person=3
ello él Case=Acc,Nom|Number=Sing|Person=3
ellos él Case=Acc,Nom|Gender=Masc|Number=Plur|Person=3
ellas él Case=Acc,Nom|Gender=Fem|Number=Plur|Person=3
lo él Case=Acc|Gender=Masc|Number=Sing|Person=3
la él Case=Acc|Gender=Fem|Number=Sing|Person=3
los él Case=Acc|Gender=Masc|Number=Plur|Person=3
las él Case=Acc|Gender=Fem|Number=Plur|Person=3
le él Case=Dat|Number=Sing|Person=3
les él Case=Dat|Number=Plur|Person=3
se él Case=Acc,Dat|Person=3|Reflex=Yes
sí él Case=Acc|Person=3|Reflex=Yes
consigo él Case=Com|Person=3|Reflex=Yes
"""
PERSONAL_PRONOUNS = {
    form: (lemma, parse_tag("PRON", f"{feats}|PronType=Prs"))
    for form, lemma, feats in map(str.split, _PERSONAL_PRONOUNS.strip().splitlines())
}


def verb_tag(eagles: str, upos: str = "VERB") -> str:
    """The UD tag for an EAGLES verb tag such as vmis3s0."""
    mood, tense, person, number, gender = list(eagles[2:7])
    if mood in "ng":
        return make_tag(upos, {"VerbForm": "Inf" if mood == "n" else "Ger"})
    feats = {"Number": NUMBERS.get(number, "Sing")}
    if mood == "p":
        return make_tag(upos, feats | {"Gender": GENDERS.get(gender, "Masc"), "Tense": "Past", "VerbForm": "Part"})
    feats |= {"Person": person, "VerbForm": "Fin", "Mood": "Cnd" if tense == "c" else MOODS.get(mood, "Ind")}
    return make_tag(upos, feats | ({"Tense": TENSES[tense]} if tense in TENSES else {}))


def normalise_word(node: Node) -> None:
    form, upos, feats = node.form.lower(), node.upos, node.feats
    if upos == "PRON" and form in PERSONAL_PRONOUNS:
        node.lemma, node.tag = PERSONAL_PRONOUNS[form]
        return
    if form in QUESTION_WORDS and upos != "PROPN":
        upos = "DET" if upos == "DET" else "PRON"
        node.lemma, feats = QUESTION_WORDS[form], {"PronType": "Int"}
        if form.endswith("s"):
            feats["Number"] = "Plur"
    elif form in RELATIVES and upos == "PRON":
        node.lemma, feats = RELATIVES[form], {"PronType": "Rel"}
    elif form == "no" and upos in ("ADV", "PART", "INTJ"):
        upos, feats = "ADV", {"Polarity": "Neg"}
    elif upos == "PROPN":
        node.lemma, feats = node.form, {}
    elif upos in ("PUNCT", "SYM", "X", "ADP", "CCONJ", "SCONJ", "INTJ", "PART", "ADV"):
        feats = {}
    elif upos == "NUM":
        feats = {"NumType": "Card"}
    elif upos in ("NOUN", "ADJ"):
        kept = ("Gender", "Number") if upos == "NOUN" else ("Gender", "Number", "NumType", "VerbForm", "Degree")
        feats = {key: feats[key] for key in kept if key in feats}
        if upos == "ADJ":
            node.lemma = FULL_ADJECTIVES.get(node.lemma, node.lemma)
    elif feats.get("VerbForm") == "Part":
        feats["Tense"] = "Past"
    node.tag = make_tag(upos, feats)


def normalise(tree: Tree) -> Tree:
    for node in tree:
        normalise_word(node)
        if node.deprel not in RELATIONS:
            base = node.deprel.partition(":")[0]
            node.deprel = base if base in RELATIONS else RENAMED_RELATIONS.get(base, "dep")
    return tree
