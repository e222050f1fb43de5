"""The names that descriptions may use: those of Universal Dependencies and EAGLES."""

import re


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


CATEGORIES = _names("adj adp adv aux cconj det intj noun num part pron propn punct sconj sym verb x")
RELATIONS = _names(
    "acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det discourse dislocated expl"
    " fixed flat goeswith iobj list mark nmod nsubj nummod obj obl orphan parataxis punct reparandum root vocative"
    " xcomp"
)
FEATURES = {
    "Abbr": _names("Yes"),
    "AdpType": _names("Prep Preppron Post"),
    "AdvType": _names("Tim"),
    "Aspect": _names("Imp Perf Prog"),
    "Case": _names("Nom Acc Dat Com"),
    "Definite": _names("Def Ind"),
    "Degree": _names("Abs Cmp Sup Dim Pos"),
    "Foreign": _names("Yes"),
    "Gender": _names("Masc Fem Neut"),
    "Listed": _names("Word Phrase"),  # set by the lexicon
    "Mood": _names("Ind Sub Imp Cnd"),
    "Number": _names("Sing Plur"),
    "NumForm": _names("Digit Word Roman"),
    "NumType": _names("Card Ord Frac Mult"),
    "Person": _names("1 2 3"),
    "Polarity": _names("Neg Pos"),
    "Polite": _names("Form Infm"),
    "Poss": _names("Yes"),
    "PrepCase": _names("Npr Pre"),
    "PronType": _names("Art Dem Exc Ind Int Neg Prs Rel Tot"),
    "PunctSide": _names("Ini Fin"),
    "PunctType": _names("Brck Colo Comm Dash Excl Peri Qest Quot Semi"),
    "Reflex": _names("Yes"),
    "Tense": _names("Pres Past Imp Fut Pqp"),
    "Typo": _names("Yes"),
    "VerbForm": _names("Fin Inf Ger Part"),
    "Voice": _names("Act Pass"),
}
TAG_LENGTHS = {"a": 6, "c": 2, "d": 6, "i": 1, "n": 7, "p": 8, "r": 2, "s": 5, "v": 7, "w": 1}
EAGLES_TAG = re.compile("|".join([*(rf"{c}\w{{{n - 1}}}" for c, n in TAG_LENGTHS.items()), r"f\w{0,2}", r"z\w?"]))
