"""Whatever a table says, it is refused with its faults or it runs and accounts for every word."""

from hypothesis import given
from hypothesis import strategies as st

from fuzzing import fuzzed
from rulse.errors import UserError

WORDS = (
    "No/no/ADV/rn/3/advmod le/él/PRON/pp3csd00/3/iobj dio/dar/VERB/vmis3s0/0/root/Number=Sing"
    " el/el/DET/da0ms0/5/det libro/libro/NOUN/ncms000/3/obj/Number=Sing ayer/ayer/ADV/rg/3/advmod"
    " viejo/viejo/ADJ/aq0ms0/5/amod a/a/ADP/sps00/9/case Ana/Ana/PROPN/np00000/3/obl"
)
TESTS = ["any", "any", "any", "*", "*(!verb)", "noun", "verb", "!adv", "has(any)", "under(verb)", "first", "prev(any)"]
GLOSSES = ["", "", "", "_X", "_~-PL", "_-"]
SETTINGS = ["rise", "up", "open", "into=1", "into=parent", "from=parent", "mark=m", "rel=obj", "Number=$1", "written"]


@st.composite
def rules(draw):
    scope = draw(st.sampled_from(["sentence", "phrase"]))
    in_phrase = scope == "phrase"
    tests = draw(st.lists(st.sampled_from(TESTS + ["head", "dep"] * in_phrase), min_size=1, max_size=3))
    ids = draw(st.permutations([str(number) for number in range(1, len(tests) + 1)]))
    ids = ids[draw(st.sampled_from([0, 0, 0, 1])) :]
    if len(ids) > 1 and draw(st.booleans()):
        ids = ["+".join(ids[:2]), *ids[2:]]
    items = [item + draw(st.sampled_from(GLOSSES)) for item in ids + ["parent"] * draw(st.booleans())]
    items = draw(st.permutations(items + ["0_Y"] * draw(st.booleans())))
    choices = st.lists(st.sampled_from(SETTINGS + ["place=first", "place=after"] * in_phrase), max_size=2)
    output = " ".join(f"{item}[{','.join(chosen)}]" if (chosen := draw(choices)) else item for item in items)
    return " ".join(f"{number}_{test}" for number, test in enumerate(tests, 1)), output, {"scope": scope}


@fuzzed
@given(st.lists(rules(), min_size=1, max_size=5))
def test_no_word_vanishes_without_a_rule(run, rows):
    try:
        sentence = run(WORDS, *rows)
    except UserError as error:
        assert "row" in str(error)
        return
    spans = [(part.start, part.end) for part in (*sentence.signs, *sentence.removed)]
    for place, character in enumerate(sentence.text):
        assert character == " " or any(start <= place < end for start, end in spans)


@fuzzed
@given(st.lists(st.text("012_*&|!()[]=,'@+~-$ nouheadsXÑ²", max_size=20), min_size=2, max_size=2))
def test_any_text_is_a_rule_or_a_fault(run, cells):
    try:
        sentence = run(WORDS, ("1_" + cells[0], cells[1]))
    except UserError as error:
        assert "row 2" in str(error)
    else:
        assert sentence.gloss == " ".join(sign.gloss for sign in sentence.signs)
