import pytest

from rulse.analysis.eagles import eagles_tag


@pytest.mark.parametrize(
    ("lemma", "upos", "feats", "tag"),
    [
        ("comer", "VERB", "Mood=Ind|Number=Sing|Person=3|Tense=Past|VerbForm=Fin", "vmis3s0"),
        ("comer", "VERB", "Mood=Cnd|Number=Plur|Person=1|VerbForm=Fin", "vmic1p0"),
        ("comer", "VERB", "Mood=Imp|Number=Sing|Person=2|VerbForm=Fin", "vmm02s0"),
        ("comer", "VERB", "Gender=Fem|Number=Plur|Tense=Past|VerbForm=Part", "vmp00pf"),
        ("ser", "AUX", "VerbForm=Inf", "vsn0000"),
        ("haber", "AUX", "Mood=Sub|Number=Sing|Person=1|Tense=Imp|VerbForm=Fin", "vasi1s0"),
        ("casa", "NOUN", "Gender=Fem|Number=Plur", "ncfp000"),
        ("Ana", "PROPN", "", "np00000"),
        ("verde", "ADJ", "Number=Sing", "aq0cs0"),
        ("primero", "ADJ", "Gender=Masc|Number=Sing|NumType=Ord", "ao0ms0"),
        ("el", "DET", "Definite=Def|Gender=Masc|Number=Sing|PronType=Art", "da0ms0"),
        ("uno", "DET", "Definite=Ind|Gender=Fem|Number=Sing|PronType=Art", "di0fs0"),
        ("mi", "DET", "Number=Plur|Number[psor]=Sing|Person=1|Poss=Yes|PronType=Prs", "dp1cps"),
        ("yo", "PRON", "Case=Acc,Dat|Number=Sing|Person=1|PronType=Prs", "pp1cs000"),
        ("él", "PRON", "Case=Dat|Number=Sing|Person=3|PronType=Prs", "pp3csd00"),
        ("él", "PRON", "Case=Acc,Dat|Person=3|PronType=Prs|Reflex=Yes", "p0300000"),
        ("qué", "PRON", "PronType=Int,Rel", "pt0cn000"),
        ("que", "PRON", "PronType=Int,Rel", "pr0cn000"),
        ("no", "ADV", "Polarity=Neg", "rn"),
        ("20%", "SYM", "", "zp"),
        ("¿", "PUNCT", "", "fia"),
    ],
)
def test_tag(lemma, upos, feats, tag):
    assert eagles_tag(lemma, upos, feats) == tag
