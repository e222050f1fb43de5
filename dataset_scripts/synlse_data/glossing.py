"""Gloss the rows of `main` and `rulse`, on all cores."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial

from rulse.analysis.sentence import Sentence
from rulse.annotation import mark_spans, marks_of
from rulse.corpus import gloss_texts
from rulse.corpus.filters import reason_to_drop
from rulse.corpus.parallel import batched, map_batches
from rulse.glosser import Glosser
from rulse.progress import progress_bar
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


def _label(glosser: Glosser, texts: list[str]) -> list[Row]:
    parses = glosser.analyzer.analyze(texts)
    return [_row(glosser, text, sentences) for text, sentences in zip(texts, parses, strict=True)]


def _row(glosser: Glosser, text: str, sentences: Sequence[Sentence]) -> Row:
    """From drafts, because `Glosser.annotate` takes a fifth longer to build records that a row has no use for."""
    gloss, marks, rules = "", [], []
    for sentence in sentences:
        draft = glosser.rewrite(sentence)
        if line := draft.line():
            gloss += glosser.grammar.separator if gloss else ""
            offset = len(gloss.split())
            gloss += line
            for mark in mark_spans([marks_of(node) for node in draft.row()]):
                marks.append({"name": mark.name, "first": offset + mark.first, "last": offset + mark.last})
        rules += draft.fired
        draft.release()
    return {"id": text_id(text), "gloss": gloss, "marks": marks, "rules": list(dict.fromkeys(rules))}
