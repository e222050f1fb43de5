"""Pre-training pairs in the manner of the paper's ruLSE corpus, from any Spanish text.

That corpus holds short sentences in lower case, without punctuation or digits, and with `del` written `de el`.
"""

import heapq
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from rulse import Glosser
from rulse.corpus.parallel import batched, map_batches
from rulse.errors import UserError
from rulse.grammar.notation import NAME_SUFFIX
from rulse.progress import progress_bar
from synlse_model.directions import Pair

WORDS_IN_A_PIECE = range(4, 16)
BREAK = re.compile(r"[,;:.!?¿¡()\"“”«»…—]| -|- ")
SOFT_BREAK = re.compile(r" (?=(?:y|pero|que|porque|aunque|cuando|mientras|para) )")
LETTERS = re.compile(r"[a-záéíóúüñ ]+")
STYLE_WORDS = 500


def imitate(texts: Iterable[str], models: Sequence[str], rules: str | Path, most: int) -> Iterator[Pair]:
    """Gloss the `most` pieces of the texts that read most like the `models`."""
    glosser = Glosser(rules)
    pieces = list(dict.fromkeys(piece for text in texts for piece in cut(text)))
    if not pieces:
        raise UserError(f"The text has no sentence of {WORDS_IN_A_PIECE.start} or more Spanish words without digits.")
    chosen = most_alike(pieces, models, most)
    with progress_bar("sentences", len(chosen)) as bar:
        for pairs in map_batches(partial(_glossed, glosser), batched(chosen)):
            yield from pairs
            bar.update(len(pairs))


def cut(text: str) -> Iterator[str]:
    """The text in pieces of the corpus's length, cut at punctuation and, where that is not enough, at conjunctions."""
    piece: list[str] = []
    pieces = [piece]
    for clause in BREAK.split(text.lower()):
        for part in SOFT_BREAK.split(clause) if len(clause.split()) >= WORDS_IN_A_PIECE.stop else [clause]:
            words = part.replace("-", "").split()
            if len(piece) + len(words) >= WORDS_IN_A_PIECE.stop:
                pieces.append(piece := [])
            piece += words
    lines = (" ".join(piece) for piece in pieces if len(piece) in WORDS_IN_A_PIECE)
    return filter(LETTERS.fullmatch, lines)


def most_alike(pieces: Sequence[str], models: Sequence[str], most: int) -> list[str]:
    """Moore and Lewis's selection (2010). Only common words are told apart, so that a new subject is no fault."""
    ours, theirs = (Counter(word for line in lines for word in line.split()) for lines in (pieces, models))
    common = {word for counts in (ours, theirs) for word, _ in counts.most_common(STYLE_WORDS)}
    ratio = ours.total() / theirs.total()
    weights = {word: math.log(ratio * (theirs[word] + 1) / (ours[word] + ratio)) for word in common}
    our_rest, their_rest = (sum(counts[word] for word in counts.keys() - common) for counts in (ours, theirs))
    rest = math.log(ratio * (their_rest + 1) / (our_rest + ratio))
    return heapq.nlargest(most, pieces, key=lambda piece: sum(weights.get(word, rest) for word in piece.split()))


def _glossed(glosser: Glosser, pieces: list[str]) -> list[Pair]:
    return [
        Pair(
            " ".join(word.form for sentence in sentences for word in sentence.words),
            # The authors' tagger seldom knew a name in lower case, so few of their glosses mark one.
            glosser.gloss_sentences(sentences).replace(NAME_SUFFIX, ""),
            "imitation",
        )
        for sentences in glosser.analyzer.analyze(pieces)
    ]
