from pathlib import Path

import pytest

from rulse.errors import UserError

DOGS = (
    "Los/el/DET/da0mp0/2/det perros/perro/NOUN/ncmp000/5/nsubj/Number=Plur muy/mucho/ADV/rg/4/advmod"
    " viejos/viejo/ADJ/aq0mp0/2/amod/Number=Plur muerden/morder/VERB/vmip3p0/0/root/Number=Plur|Person=3"
    " a/a/ADP/sps00/7/case Ana/Ana/PROPN/np00000/5/obj"
)
PHRASE = {"scope": "phrase"}


def test_the_papers_walk_through(run):
    sentence = run(
        "El/el/DET/da0ms0/3/det buen/bueno/ADJ/aq0ms0/3/amod perro/perro/NOUN/ncms000/4/nsubj"
        " juega/jugar/VERB/vmip3s0/0/root con/con/ADP/sps00/7/case su/su/DET/dp3cs0/7/det"
        " dueño/dueño/NOUN/ncms000/4/obl",
        ("1_adj 2_noun", "2_noun 1_adj", {"name": "1"}),
        ("1_verb 2_adp 3_* 4_noun", "1_verb 3_* 4_noun", {"name": "2", "exclusive": "1"}),
        ("1_verb 2_* 3_noun", "2_* 3_noun 1_verb", {"name": "3", "exclusive": "1"}),
        ("1_da0000", "", {"name": "4"}),
        ("1_adp", "", {"name": "5"}),
    )
    assert [(step.rule, step.after) for step in sentence.steps] == [
        ("1", "EL PERRO BUENO JUGAR CON SU DUEÑO"),
        ("2", "EL PERRO BUENO JUGAR SU DUEÑO"),
        ("4", "PERRO BUENO JUGAR SU DUEÑO"),
    ]


@pytest.mark.parametrize(
    ("pattern", "output", "expected"),
    [
        ("1_det", "", "PERRO MUCHO VIEJO MORDER A ANA"),
        ("1_nc0p000", "1_nc0p000-PL", "EL PERRO-PL MUCHO VIEJO MORDER A ANA"),
        ("1_nc0s000", "", "EL PERRO MUCHO VIEJO MORDER A ANA"),
        ("1_MUY", "1_BASTANTE", "EL PERRO BASTANTE VIEJO MORDER A ANA"),
        ("1_MORDER", "1_MORDER-NO", "EL PERRO MUCHO VIEJO MORDER-NO A ANA"),
        ("1_adv 2_adj", "2_adj 1_adv", "EL PERRO VIEJO MUCHO MORDER A ANA"),
        ("1_* 2_verb", "0_AHORA 1_* 2_verb", "AHORA EL PERRO MUCHO VIEJO MORDER A ANA"),
        ("1_verb 2_*", "2 1", "EL PERRO MUCHO VIEJO A ANA MORDER"),
        ("1_noun 2_* 3_adv", "3 2 1", "EL MUCHO PERRO VIEJO MORDER A ANA"),
        ("1_det 2_* 3_noun|adj 4_verb", "", "EL PERRO MUCHO VIEJO MORDER A ANA"),
        ("1_noun 2_*(adv|adj)", "2 1", "EL MUCHO VIEJO PERRO MORDER A ANA"),
        ("1_any 2_any", "2 1", "PERRO EL VIEJO MUCHO A MORDER ANA"),
        ("1_adv 2_adj", "1+2", "EL PERRO MUCHO-VIEJO MORDER A ANA"),
        ("1_adv 2_adj", "1+2_ANCIANO", "EL PERRO ANCIANO MORDER A ANA"),
        ("1_Number=Plur&!verb", "1_~-PL", "EL PERRO-PL MUCHO VIEJO-PL MORDER A ANA"),
        ("1_has(A&rel=case)", "1_~-NP", "EL PERRO MUCHO VIEJO MORDER A ANA-NP"),
        ("1_under(under(noun))", "", "EL PERRO VIEJO MORDER A ANA"),
        ("1_within(rel=nsubj)", "", "PERRO MORDER A ANA"),
        ("1_holds(adv)&!verb&!adv", "", "EL MUCHO MORDER A ANA"),
        ("1_prev(verb)|next(verb)", "", "EL PERRO MUCHO MORDER ANA"),
        ("1_follows(verb)", "", "EL PERRO MUCHO VIEJO MORDER"),
        ("1_last", "", "EL PERRO MUCHO VIEJO MORDER A"),
        ("1_Number=*&same(Number)", "", "EL MUCHO MORDER A ANA"),
        ("1_form=*os&early", "", "MUCHO VIEJO MORDER A ANA"),
        ("1_noun|adj", "1[ending=JO>JITO]", "EL PERRO MUCHO VIEJITO MORDER A ANA"),
        ("1_verb", "1[written]", "EL PERRO MUCHO VIEJO MUERDEN A ANA"),
    ],
)
def test_sentence_scope(run, pattern, output, expected):
    assert run(DOGS, (pattern, output)).gloss == expected


@pytest.mark.parametrize(
    ("pattern", "output", "expected"),
    [
        ("1_noun 2_verb 3_propn", "3 2 1", "A ANA MORDER EL PERRO MUCHO VIEJO"),
        ("1_head&noun 2_adj", "2 1", "EL MUCHO VIEJO PERRO MORDER A ANA"),
        ("1_dep=amod", "", "EL PERRO MORDER A ANA"),
        ("1_dep=amod", "1_-", "EL PERRO MUCHO MORDER A ANA"),
        ("1_head&noun", "", "EL MUCHO VIEJO MORDER A ANA"),
        ("1_dep=obj", "1[place=before]", "EL PERRO MUCHO VIEJO A ANA MORDER"),
        ("1_dep=nsubj", "1[place=last]", "MORDER A ANA EL PERRO MUCHO VIEJO"),
        ("1_dep&under(verb)", "1[place=after]", "MORDER EL PERRO MUCHO VIEJO A ANA"),
        ("1_dep=nsubj", "1 0_,", "EL PERRO MUCHO VIEJO , MORDER A ANA"),
        ("1_head&verb", "0_AHORA[place=first] 1", "AHORA EL PERRO MUCHO VIEJO MORDER A ANA"),
        ("1_dep=amod", "1[up,place=last]", "EL PERRO MORDER A ANA MUCHO VIEJO"),
        ("1_noun", "1_~-PL", "EL PERRO-PL MUCHO VIEJO MORDER A ANA"),
    ],
)
def test_phrase_scope(run, pattern, output, expected):
    assert run(DOGS, (pattern, output, PHRASE)).gloss == expected


def test_scopes_mix_in_any_order(run):
    rows = [("1_verb", ""), ("1_adv 2_adj", "2 1"), ("1_dep=obj", "1[place=first]", PHRASE), ("1_A 2_ANA", "2 1")]
    assert run(DOGS, *rows).gloss == "ANA A EL PERRO VIEJO MUCHO"


def test_a_dependent_can_rise_above_its_head(run):
    rows = [("1_adj", "1[rise]"), ("1_rel=nsubj", "1_~-SUJETO"), ("1_rel=amod&under(adj)", "1_~-ABAJO")]
    assert run(DOGS, *rows).gloss == "EL PERRO-ABAJO MUCHO VIEJO-SUJETO MORDER A ANA"


def test_later_rules_see_features_and_classes(run):
    rows = [
        ("perro, gato", "", {"scope": "class", "name": "pet"}),
        ("@pet Ana", "", {"scope": "class", "name": "alive"}),
        ("1_@alive", "1[Alive=Yes] parent[Number=$1]"),
        ("1_Alive=Yes", "1_~-VIVO"),
        ("1_verb&!Number=*", ""),
    ]
    assert run(DOGS, *rows).gloss == "EL PERRO-VIVO MUCHO VIEJO A ANA-VIVO"


def test_an_unchanged_output_claims_its_group(run):
    rows = [("1_verb", "1_verb", {"exclusive": "1"}), ("1_noun", "", {"exclusive": "1.0"}), ("1_adp", "")]
    assert run(DOGS, *rows).gloss == "EL PERRO MUCHO VIEJO MORDER ANA"


def test_groups_exclude_within_one_phrase(run):
    group = {"scope": "phrase", "exclusive": "x"}
    rows = [("1_dep=det", "", group), ("1_dep=amod,case", "", group)]
    assert run(DOGS, *rows).gloss == "PERRO MUCHO VIEJO MORDER ANA"


def test_a_word_with_no_accent_finds_the_accented_one_unless_that_is_another_word(run):
    words = "él/él/PRON/pp3ms000/2/nsubj come/comer/VERB/vmip3s0/0/root más/más/ADV/rg/2/advmod"
    assert run(words, ("1_MAS", "1_SUP"), ("1_EL", "")).gloss == "ÉL COMER SUP"


def test_signs_know_their_source_rules_marks_and_direction(run):
    sentence = run(
        DOGS,
        ("1_det|adp", "", {"name": "drop"}),
        ("1_dep=nsubj 2_head 3_dep=obj", "1[mark=topic] 2[source=1,goal=3] 3[spell,doubt=who] 0_YA", PHRASE),
    )
    assert [(sign.gloss, sentence.text[sign.start : sign.end]) for sign in sentence.signs[3:]] == [
        ("MORDER", "muerden"),
        ("ANA", "Ana"),
        ("YA", "perros"),
    ]
    assert [(mark.name, mark.first, mark.last) for mark in sentence.marks] == [("topic", 0, 2)]
    assert [(word.word, word.rule) for word in sentence.removed] == [("Los", "drop"), ("a", "drop")]
    assert sentence.signs[3].direction == ("PERRO", "ANA")
    assert (sentence.signs[4].fingerspelled, sentence.signs[5].inserted) == (True, True)
    assert (sentence.signs[5].rules, [doubt.kind for doubt in sentence.doubts]) == (("row 3",), ["who"])


def test_rules_that_multiply_signs_are_stopped(run):
    with pytest.raises(UserError, match="more than 10 signs for each word"):
        run(DOGS, *[("1_any", "1 0_X")] * 60)


def test_stored_tables_keep_their_meaning(run):
    stored = Path(__file__).parent / "stored"
    sentence = run(DOGS, rules=stored / "rules-v1.csv", lexicon=stored / "lexicon-v1.csv")
    assert sentence.gloss == "PERRO-PL MUCHO-VIEJO ANA-GAFAS MORDISCO"


def test_a_sentence_past_the_limit_is_refused(run):
    with pytest.raises(UserError, match="more than 1,000 words"):
        run(DOGS + " ya/ya/ADV/rg/5/advmod" * 1000, ("1_adv", ""))
