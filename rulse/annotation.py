"""Turn a finished draft into the records that users see."""

from collections.abc import Sequence

from rulse.analysis.sentence import Sentence
from rulse.grammar.notation import NAME_SUFFIX, PUNCTUATION, UNCERTAIN_PARSE
from rulse.grammar.vocabulary import base_sign
from rulse.rules.draft import Draft, Node
from rulse.signs import Doubt, GlossedSentence, Mark, Removal, Sign, Step

SURE_PARSE = 0.6


def annotate(
    sentence: Sentence, draft: Draft, vocabulary: frozenset[str] | None, steps: Sequence[Step]
) -> GlossedSentence:
    offset, end = sentence.start, sentence.start + len(sentence.text)
    signs = tuple(_sign(node, offset, vocabulary) for node in draft.row())
    removed = tuple(
        Removal(_words(node, sentence), offset + node.start, offset + node.end, rule)
        for node, rule in sorted(draft.removed, key=lambda removal: removal[0].index)
        if not node.inserted
    )
    doubts = [Doubt(kind, offset + node.start, offset + node.end) for node, kind in draft.doubts]
    if sentence.confidence < SURE_PARSE:
        doubts.append(Doubt(UNCERTAIN_PARSE, offset, end))
    return GlossedSentence(
        text=sentence.text,
        start=offset,
        end=end,
        gloss=draft.line(),
        signs=signs,
        marks=mark_spans([sign.marks for sign in signs]),
        removed=removed,
        doubts=tuple(dict.fromkeys(doubts)),
        rules=tuple(draft.fired),
        steps=tuple(steps),
    )


def _words(node: Node, sentence: Sentence) -> str:
    word = sentence.words[node.index]
    return word.form if (word.start, word.end) == (node.start, node.end) else sentence.text[node.start : node.end]


def _sign(node: Node, offset: int, vocabulary: frozenset[str] | None) -> Sign:
    by_rule = node.spelled or node.gloss.endswith(NAME_SUFFIX)
    return Sign(
        gloss=node.gloss,
        start=offset + node.start,
        end=offset + node.end,
        rules=tuple(dict.fromkeys(node.rules)),
        inserted=node.inserted,
        fingerspelled=by_rule if vocabulary is None else node.spelled or base_sign(node.gloss) not in vocabulary,
        marks=marks_of(node),
        direction=(node.source.gloss, node.goal.gloss) if node.source and node.goal else None,
    )


def marks_of(node: Node) -> tuple[str, ...]:
    return tuple(dict.fromkeys(node.marks)) if node.marks and node.gloss not in PUNCTUATION else ()


def mark_spans(marks: Sequence[tuple[str, ...]]) -> tuple[Mark, ...]:
    """Each unbroken run of signs that bear a mark, given the marks of each sign."""
    spans: list[Mark] = []
    latest: dict[str, int] = {}
    for index, names in enumerate(marks):
        for name in names:
            if index and name in marks[index - 1]:
                spans[latest[name]] = Mark(name, spans[latest[name]].first, index)
            else:
                latest[name] = len(spans)
                spans.append(Mark(name, index, index))
    return tuple(spans)
