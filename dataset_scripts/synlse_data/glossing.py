"""Gloss the rows of `main` and `rulse`, on all cores."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import Any

from rulse.corpus import gloss_texts
from rulse.corpus.filters import reason_to_drop
from rulse.corpus.parallel import batched, map_batches
from rulse.glosser import Glosser
from rulse.progress import progress_bar
from rulse.signs import GlossedText
from synlse_data.rows import Row, text_id
from synlse_data.splits import MainSplitter
from synlse_data.texts import Text


def main_rows(
    texts: Sequence[Text], splitter: MainSplitter, glosser: Glosser, jobs: int | None
) -> Iterator[tuple[str, Row]]:
    """Each row of `main` with its split, in the order of the texts."""
    waiting: deque[tuple[str, str, str]] = deque()  # with the workers, which need only the sentence
    sizes = [text.size or 0 for text in texts]
    bar = progress_bar("lines", sum(sizes) if all(sizes) else None)

    def sentences() -> Iterator[str]:
        for text in texts:
            for line in text.lines:
                bar.update()
                if not (sentence := " ".join(line.split())):
                    continue
                if reason := reason_to_drop(sentence):
                    splitter.dropped[reason] += 1
                elif split := splitter.split(sentence):
                    waiting.append((split, sentence, text.source.name))
                    yield sentence

    with bar, closing(map_batches(partial(_label, glosser), batched(sentences(), length=len), jobs)) as results:
        for rows in results:
            for row in rows:
                split, row["text"], row["source"] = waiting.popleft()
                if row["gloss"]:
                    yield split, row
                else:
                    splitter.dropped["without signs"] += 1


def add_our_gloss(rows: Sequence[Row], glosser: Glosser, jobs: int | None) -> None:
    with progress_bar("rows", len(rows)) as bar:
        for row, gloss in zip(rows, gloss_texts(glosser, (row["text"] for row in rows), jobs), strict=True):
            row["gloss_lse"] = gloss
            bar.update()


def _label(glosser: Glosser, sentences: list[str]) -> list[Row]:
    return [
        {
            "id": text_id(sentence),
            "gloss": glossed.gloss,
            "marks": _marks(glossed),
            "rules": list(dict.fromkeys(rule for part in glossed.sentences for rule in part.rules)),
        }
        for sentence, glossed in zip(sentences, glosser.annotate(sentences), strict=True)
    ]


def _marks(glossed: GlossedText) -> list[dict[str, Any]]:
    """The marks of all the sentences of a line, placed among the tokens of its gloss."""
    marks = []
    end = 0
    for sentence in glossed.sentences:
        start = glossed.gloss.index(sentence.gloss, end)
        end = start + len(sentence.gloss)
        for mark in sentence.marks:
            offset = len(glossed.gloss[:start].split())
            marks.append({"name": mark.name, "first": offset + mark.first, "last": offset + mark.last})
    return marks
