"""Scores an analyzer from raw text, as the CoNLL 2018 shared task does: F1 over aligned words."""

from collections import Counter
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from itertools import accumulate, groupby
from pathlib import Path

from rulse.analysis import Analyzer, Sentence, Word
from rulse.analysis.conllu import read_conllu
from rulse.analysis.spelling import unaccent

from .trees import GOLD_FILES, gold_blocks, treebank_blocks

Scores = dict[str, float]
TEST_FILES = {"AnCora": "es_ancora-ud-test", "GSD": "es_gsd-ud-test"}
# Each keeps a text's length, so that the gold spans still hold.
TYPINGS: dict[str, Callable[[str], str]] = {
    "as written": str,
    "no accents or capitals": lambda text: unaccent(text).lower(),
    "all capitals": str.upper,
}


def merged(sentences: list[Sentence]) -> list[Word]:
    """One list of words, with heads and spans counted over the whole text."""
    offsets = accumulate((len(sentence.words) for sentence in sentences), initial=0)
    return [
        word._replace(head=word.head and word.head + offset, start=word.start + s.start, end=word.end + s.start)
        for s, offset in zip(sentences, offsets, strict=False)
        for word in s.words
    ]


def aligned(gold: list[Word], found: list[Word]) -> Iterator[tuple[int, int]]:
    """Words match if their tokens have one span and, within a multiword token, their forms match."""

    def tokens(words: list[Word]) -> dict[tuple[int, int], list[int]]:
        return {
            span: list(group) for span, group in groupby(range(len(words)), lambda i: (words[i].start, words[i].end))
        }

    found_tokens = tokens(found)
    for span, ours in tokens(gold).items():
        theirs = found_tokens.get(span, [])
        if len(ours) == len(theirs) == 1:
            yield ours[0], theirs[0]
            continue
        matcher = SequenceMatcher(None, [gold[i].form.lower() for i in ours], [found[i].form.lower() for i in theirs])
        for first, second, size in matcher.get_matching_blocks():
            yield from zip(ours[first : first + size], theirs[second : second + size], strict=True)


def evaluate(analyzer: Analyzer, blocks: list[str], typing: Callable[[str], str] = str) -> Scores:
    """Each gold sentence's text is one input, which the analyzer tokenises and may split further."""
    sentences = [sentence for block in blocks for sentence in read_conllu(block)]
    right: Counter[str] = Counter()
    words = 0
    for sentence, result in zip(sentences, analyzer.analyze([typing(s.text) for s in sentences]), strict=True):
        gold, found = sentence.words, merged(result)
        words += len(gold) + len(found)
        pairs = dict(aligned(gold, found)) | {-1: -1}
        for index, match in pairs.items():
            if index >= 0:
                wanted, got = gold[index], found[match]
                attached = pairs.get(wanted.head - 1) == got.head - 1
                right["Words"] += 1
                right["UPOS"] += wanted.upos == got.upos
                right["Lemmas"] += wanted.lemma == got.lemma
                right["UAS"] += attached
                right["LAS"] += attached and wanted.deprel.partition(":")[0] == got.deprel.partition(":")[0]
    return {measure: round(200 * count / words, 2) for measure, count in right.items()}


def treebank_scores(analyzer: Analyzer, data: Path, *, test: bool) -> dict[str, dict[str, Scores]]:
    if test:
        treebanks = {name: treebank_blocks(data, file) for name, file in TEST_FILES.items()}
    else:
        treebanks = {name: gold_blocks(data, name, held_out=True) for name in GOLD_FILES}
    return {
        name: {label: evaluate(analyzer, blocks, typing) for label, typing in TYPINGS.items()}
        for name, blocks in treebanks.items()
    }
