"""CoNLL-U, read as another parser's analysis and written from ours."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from rulse.analysis.eagles import eagles_tag
from rulse.analysis.sentence import Sentence, Word
from rulse.errors import UserError

Cells = list[str]
_TEXT_COMMENT = re.compile(r"#\s*text\s*=(.*)")


def conllu_blocks(lines: Iterable[str]) -> Iterator[str]:
    """Each sentence's lines as one text."""
    for filled, group in groupby((line.rstrip("\r\n") for line in lines), lambda line: bool(line.strip())):
        block = list(group)
        if filled and not all(line.startswith("#") for line in block):
            yield "\n".join(block)


class ConlluAnalyzer:
    """Its texts are CoNLL-U. Offsets refer to the sentences' own texts, joined by spaces."""

    def analyze(self, texts: Sequence[str]) -> list[list[Sentence]]:
        return [read_conllu(text) for text in texts]


def read_conllu(conllu: str) -> list[Sentence]:
    sentences, start = [], 0
    for block in conllu_blocks(conllu.split("\n")):
        sentences.append(_read_block(block, start))
        start += len(sentences[-1].text) + 1
    return sentences


def _read_block(block: str, start: int) -> Sentence:
    lines = block.split("\n")
    tokens = _tokens(line for line in lines if not line.startswith("#"))
    text = next((match[1].strip() for match in map(_TEXT_COMMENT.match, lines) if match), "")
    spans = _locate(tokens, text)
    if spans is None:
        text = "".join(token[1] + " " * ("SpaceAfter=No" not in token[9]) for token, _ in tokens).strip()
        spans = _locate(tokens, text) or []
    words = [_word(cells, *span) for (_, rows), span in zip(tokens, spans, strict=True) for cells in rows]
    _check_tree(words, text)
    return Sentence(text, start, words)


def _tokens(lines: Iterable[str]) -> list[tuple[Cells, list[Cells]]]:
    """Each token's line with the lines of its words."""
    tokens: list[tuple[Cells, list[Cells]]] = []
    count = covered = 0
    for line in lines:
        cells = line.split("\t")
        if len(cells) != 10:
            raise _fault(f"expected 10 tab-separated columns, found {len(cells)}", line)
        cells[1] = cells[1].strip() or "_"
        if re.fullmatch(r"\d+\.\d+", cells[0]):  # an empty node of the enhanced graph
            continue
        if match := re.fullmatch(rf"{count + 1}-(\d{{1,9}})", cells[0]):
            tokens.append((cells, []))
            covered = int(match[1])
            continue
        count += 1
        if cells[0] != str(count):
            raise _fault(f"expected word number {count}; a blank line must end each sentence", line)
        if not re.fullmatch(r"\d{1,9}", cells[6]):
            raise _fault("the HEAD column needs a number, so the text must be parsed as well as tagged", line)
        if count <= covered:
            tokens[-1][1].append(cells)
        else:
            tokens.append((cells, [cells]))
    return tokens


def _locate(tokens: list[tuple[Cells, list[Cells]]], text: str) -> list[tuple[int, int]] | None:
    spans, end = [], 0
    for token, _ in tokens:
        start = text.find(token[1], end)
        if start < 0:
            return None
        end = start + len(token[1])
        spans.append((start, end))
    return spans


def _word(cells: Cells, start: int, end: int) -> Word:
    _, form, lemma, upos, _, feats, head, deprel, _, _ = cells
    lemma, feats = form if lemma in ("_", "") else lemma, feats.strip("_")
    deprel = "root" if head == "0" else deprel
    return Word(form, lemma, upos, eagles_tag(lemma, upos, feats), feats, int(head), deprel, start, end)


def _check_tree(words: list[Word], text: str) -> None:
    children: dict[int, list[int]] = {}
    for number, word in enumerate(words, 1):
        children.setdefault(word.head, []).append(number)
    reached = [0]
    for number in reached:
        reached += children.get(number, ())
    if len(children.get(0, ())) != 1 or len(reached) <= len(words):
        raise _fault("the heads do not form a tree with one root", text)


def _fault(problem: str, place: str) -> UserError:
    return UserError(f"not valid CoNLL-U at {place[:60]!r}: {problem}")


def write_conllu(sentences: Iterable[Sentence]) -> str:
    lines = []
    for sentence in sentences:
        lines.append("# text = " + " ".join(sentence.text.split()))
        for (start, end), group in groupby(enumerate(sentence.words, 1), lambda pair: (pair[1].start, pair[1].end)):
            numbered = list(group)
            misc = "SpaceAfter=No" if sentence.text[end : end + 1].strip() else "_"
            if len(numbered) > 1:
                lines.append(
                    f"{numbered[0][0]}-{numbered[-1][0]}\t{sentence.text[start:end]}" + "\t_" * 7 + f"\t{misc}"
                )
                misc = "_"
            for number, word in numbered:
                cells = (number, *word[:4], word.feats or "_", word.head, word.deprel, "_", misc)
                lines.append("\t".join(map(str, cells)))
        lines.append("")
    return "".join(f"{line}\n" for line in lines)
