"""EAGLES tags, as AnCora and FreeLing 3 write them, from Universal Dependencies tags."""

from functools import lru_cache

_PUNCTUATION = {
    **{".": "fp", ",": "fc", ":": "fd", ";": "fx", "¿": "fia", "?": "fit", "¡": "faa", "!": "fat", "/": "fh"},
    **{"(": "fpa", ")": "fpt", "[": "fca", "]": "fct", "{": "fla", "}": "flt", "«": "fra", "»": "frc", "%": "ft"},
    **dict.fromkeys(("...", "…"), "fs"),
    **dict.fromkeys("\"'“”‘’", "fe"),
    **dict.fromkeys("-–—", "fg"),
}
_UNINFLECTED = {"PROPN": "np00000", "ADP": "sps00", "CCONJ": "cc", "SCONJ": "cs", "INTJ": "i"}
_GENDERS = {"Masc": "m", "Fem": "f"}
_NUMBERS = {"Sing": "s", "Plur": "p"}
_MOODS = {"Ind": "i", "Cnd": "i", "Sub": "s", "Imp": "m"}
_TENSES = {"Pres": "p", "Imp": "i", "Past": "s", "Fut": "f"}
_CASES = {"Nom": "n", "Acc": "a", "Dat": "d", "Com": "o"}
_KINDS = {"Dem": "d", "Int": "t", "Exc": "e", "Rel": "r", "Prs": "p"}


@lru_cache(maxsize=4096)
def parse_feats(feats: str) -> dict[str, str]:
    return dict(pair.split("=", 1) for pair in feats.split("|") if "=" in pair)


def eagles_tag(lemma: str, upos: str, feats: str) -> str:
    if upos in _UNINFLECTED:
        return _UNINFLECTED[upos]
    if upos == "PUNCT":
        return _PUNCTUATION.get(lemma, "fz")
    if upos in ("ADV", "PART"):
        return "rn" if lemma == "no" else "rg"
    values = parse_feats(feats)
    if upos in ("VERB", "AUX"):
        return _verb_tag(lemma, values)
    agreement = _GENDERS.get(values.get("Gender", ""), "c") + _NUMBERS.get(values.get("Number", ""), "n")
    if upos in ("NUM", "SYM", "NOUN") and any(map(str.isdigit, lemma)):
        return "zp" if lemma.endswith("%") else "z"
    if upos == "NUM":
        return "dn0cs0" if lemma == "uno" else "dn0cp0"
    if upos == "NOUN":
        return f"nc{agreement}000"
    if upos == "ADJ":
        kind = "o" if values.get("NumType") == "Ord" else "q"
        return f"a{kind}0{agreement}{'p' if values.get('VerbForm') == 'Part' else '0'}"
    if upos in ("DET", "PRON"):
        return _pronoun_tag(lemma, upos, values, agreement)
    return "fz" if upos == "SYM" else "x"


def _verb_tag(lemma: str, values: dict[str, str]) -> str:
    kind = {"ser": "vs", "haber": "va"}.get(lemma, "vm")
    form, number = values.get("VerbForm"), _NUMBERS.get(values.get("Number", ""), "0")
    if form in ("Inf", "Ger"):
        return kind + ("n0000" if form == "Inf" else "g0000")
    if form == "Part":
        return f"{kind}p00{number}{_GENDERS.get(values.get('Gender', ''), '0')}"
    mood = values.get("Mood", "")
    tense = {"Cnd": "c", "Imp": "0"}.get(mood) or _TENSES.get(values.get("Tense", ""), "0")
    return f"{kind}{_MOODS.get(mood, '0')}{tense}{values.get('Person', '0')[0]}{number}0"


def _pronoun_tag(lemma: str, upos: str, values: dict[str, str], agreement: str) -> str:
    person, kind = values.get("Person", "0")[0], values.get("PronType", "")
    if kind == "Int,Rel":  # AnCora leaves the difference to the accent
        kind = "Rel" if lemma.isascii() else "Int"
    owners = _NUMBERS.get(values.get("Number[psor]", ""), "0")
    if "Poss" in values and kind != "Rel":
        return f"dp{person}{agreement}{owners}" if upos == "DET" else f"px{person}{agreement}0{owners}0"
    if upos == "DET":
        return f"d{'a' if values.get('Definite') == 'Def' else _KINDS.get(kind, 'i')}0{agreement}0"
    if "Reflex" in values and person == "3" and values.get("PrepCase") != "Pre" and values.get("Case") != "Com":
        return "p0300000"
    case = _CASES.get(values.get("Case", ""), "0")
    return f"p{_KINDS.get(kind, 'i')}{person}{agreement}{case}0{'p' if 'Polite' in values else '0'}"
