import pytest

from rulse.analysis import load_analyzer
from rulse.analysis.conllu import conllu_blocks, read_conllu, write_conllu
from rulse.errors import UserError

SAMPLE = """\
# text = Ve al mar.
1	Ve	ir	VERB	vmm02s0	Mood=Imp|Number=Sing|Person=2|VerbForm=Fin	0	root	_	_
2-3	al	_	_	_	_	_	_	_	_
2	a	a	ADP	sps00	_	4	case	_	_
3	el	el	DET	da0ms0	Definite=Def|Gender=Masc|Number=Sing|PronType=Art	4	det	_	_
4	mar	mar	NOUN	ncms000	Gender=Masc|Number=Sing	1	obl	_	SpaceAfter=No
5	.	.	PUNCT	fp	_	1	punct	_	_

"""


def test_writing_what_was_read_gives_the_same_file():
    assert write_conllu(read_conllu(SAMPLE * 2)) == SAMPLE * 2


@pytest.mark.parametrize(
    "variant",
    [
        SAMPLE.replace("\n", "\r\n"),
        SAMPLE.strip(),
        SAMPLE.replace("# text = Ve al mar.\n", ""),
        SAMPLE.replace("Ve al mar.", "another text"),
        SAMPLE.replace("vmm02s0", "VB").replace("root", "ROOT"),
        SAMPLE.replace("2-3", "1.1\t_\t_\t_\t_\t_\t_\t_\t1:nsubj\t_\n2-3"),
        "# newdoc\n\n\n" + SAMPLE,
    ],
)
def test_other_parsers_habits_give_the_same_sentence(variant):
    assert load_analyzer("conllu").analyze([variant]) == [read_conllu(SAMPLE)]


def test_blocks_are_sentences():
    assert list(conllu_blocks((SAMPLE * 2).splitlines(keepends=True))) == [SAMPLE.strip()] * 2


def test_the_builtin_analysis_survives_the_round_trip():
    [[sentence]] = load_analyzer().analyze(["¿Puedes dárselo al niño?"])
    assert read_conllu(write_conllu([sentence]))[0].words == sentence.words


@pytest.mark.parametrize(
    ("broken", "problem"),
    [
        ("Ve al mar.", "10 tab-separated columns"),
        (SAMPLE.strip() + "\n" + SAMPLE, "blank line"),
        (SAMPLE.replace("\t1\tobl", "\t_\tobl"), "HEAD"),
        (SAMPLE.replace("\t1\tobl", "\t2\tobl"), "tree"),
        (SAMPLE.replace("\t1\tobl", "\t9\tobl"), "tree"),
        (SAMPLE.replace("\t1\tobl", "\t0\tobl"), "one root"),
    ],
)
def test_a_fault_is_named(broken, problem):
    with pytest.raises(UserError, match=problem):
        read_conllu(broken)
