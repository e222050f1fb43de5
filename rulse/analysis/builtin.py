"""The default analyzer: a small network chooses among the dictionary's readings and builds the tree."""

import gzip
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from rulse.analysis.dictionary import Dictionary, Reading
from rulse.analysis.eagles import eagles_tag
from rulse.analysis.features import FREE, NEEDS_ACCENT, SLOTS, Entry, Rival, WordReader, lemma_bucket, writing_style
from rulse.analysis.network import Network
from rulse.analysis.sentence import Sentence, Word
from rulse.analysis.tagging import MISFIT_COST, TagConstraints, accent_cost, may_be_name
from rulse.analysis.tokenizer import Token, split_sentences
from rulse.collector import collector_paused
from rulse.errors import UserError

WEIGHTS = Path(__file__).parent / "weights"
MODEL_FILES = ("parser.onnx", "relations.onnx", "dictionary.json.gz", "vocabulary.txt.gz")
BATCH_WORDS = 512
FREQUENCY_WEIGHT = 0.3


class BuiltinAnalyzer:
    """Loads its model at first use, once a process."""

    def __init__(self, model_dir: Path | None = None) -> None:
        self.model_dir = model_dir or WEIGHTS

    def analyze(self, texts: Sequence[str]) -> list[list[Sentence]]:
        with collector_paused():
            return _load(self.model_dir).analyze(texts)


class _Pending(NamedTuple):
    """A sentence that waits for others of its length."""

    text: str
    start: int
    style: int
    accent_cost: float
    shouted: bool  # written in capitals and analysed without
    entries: list[Entry]
    spans: list[tuple[int, int]]
    inner_capitals: list[int]  # words whose capital suggests a name
    results: list[Sentence]
    place: int


class _Model:
    def __init__(self, folder: Path) -> None:
        vocabulary = gzip.decompress((folder / "vocabulary.txt.gz").read_bytes()).decode().split("\n")
        self.reader = WordReader(Dictionary.load(folder / "dictionary.json.gz"), vocabulary)
        self.network = Network(folder)
        self.constraints = TagConstraints(self.reader, self.network.relations)
        self.punctuation_tag = self.reader.dictionary.tags.index("PUNCT ")

    def analyze(self, texts: Sequence[str]) -> list[list[Sentence]]:
        results: list[list[Sentence]] = []
        by_length: dict[int, list[_Pending]] = defaultdict(list)
        for text in texts:
            sentences = split_sentences(text)
            results.append([Sentence("", 0, [])] * len(sentences))
            shouted = text.isupper()
            for place, tokens in enumerate(sentences):
                pending = self._read(text, tokens, shouted, results[-1], place)
                length = len(pending.entries)
                by_length[length].append(pending)
                if len(by_length[length]) * length >= BATCH_WORDS:
                    self._parse(by_length.pop(length))
        for batch in by_length.values():
            self._parse(batch)
        return results

    def _read(self, text: str, tokens: list[Token], shouted: bool, results: list[Sentence], place: int) -> _Pending:
        start = tokens[0][1]
        text = text[start : tokens[-1][2]]
        forms = [token[0] for token in tokens]
        if shouted := shouted or (text.isupper() and len(forms) > 2):
            forms = [form.lower() for form in forms]
        entries: list[Entry] = []
        spans: list[tuple[int, int]] = []
        for (_, first, last), words in zip(tokens, self.reader.words(forms), strict=True):
            entries += words
            spans += [(first - start, last - start)] * len(words)
        capitals = [index for index, entry in enumerate(entries) if entry.maybe_name and may_be_name(entries, index)]
        analysed = text.lower() if shouted else text
        style, cost = writing_style(analysed), accent_cost(analysed)
        return _Pending(text, start, style, cost, shouted, entries, spans, capitals, results, place)

    def _parse(self, batch: list[_Pending]) -> None:
        entries = [entry for pending in batch for entry in pending.entries]
        shape = (len(batch), len(batch[0].entries), -1)
        features = np.frombuffer(b"".join([entry.features for entry in entries]), np.int32).reshape(*shape[:2], SLOTS)
        styles = np.array([pending.style for pending in batch], np.int32)
        scores = self.network.score(features, styles)

        costs = np.frombuffer(bytearray().join([entry.costs for entry in entries]), np.uint8).reshape(shape)
        for row, pending in enumerate(batch):
            for index in pending.inner_capitals:
                costs[row, index, self.reader.name_tag] = FREE
                if 2 * len(pending.inner_capitals) < shape[1]:  # Not In Title Case
                    scores.tags[row, index] += self.constraints.name_bonus
            if settled := self.constraints.settled_tags(pending.entries):
                scores.tags[row, 0, settled] += 2 * MISFIT_COST
            if pending.text[-1] == "?":  # many who write other accents leave them off question words
                costs[row][:, self.constraints.question_words] &= 0xFF ^ NEEDS_ACCENT
        accent_costs = np.array([pending.accent_cost for pending in batch], np.float32)
        tag_scores = scores.tags - costs * accent_costs[:, None, None] - self.constraints.misfits[scores.relations]
        tags = tag_scores.argmax(-1)
        confidences = np.where(tags == self.punctuation_tag, 1, scores.head_probabilities).min(-1).tolist()

        relations, new_word = self.network.relations, tuple.__new__  # three times as fast as Word(...)
        to_review = self.constraints.to_review
        tag_rows, head_rows, relation_rows = tags.tolist(), scores.heads.tolist(), scores.relations.tolist()
        for row, pending in enumerate(batch):
            words: list[Word] = []
            columns = zip(
                pending.entries, pending.spans, tag_rows[row], head_rows[row], relation_rows[row], strict=True
            )
            for entry, (start, end), tag, head, relation in columns:
                if tag in to_review:
                    index = len(words)
                    tag = self.constraints.review(pending.entries, index, tag, tag_scores[row, index])
                rivals = entry.analyses.get(tag) or self._analyses(entry, tag)
                analysis = rivals[0][0]
                if len(rivals) > 1:
                    buckets = scores.lemmas[row, len(words)].tolist()
                    accent = pending.accent_cost
                    analysis = max(rivals, key=lambda r: r.prior + buckets[r.bucket] - accent * r.adds_accent)[0]
                words.append(new_word(Word, (*analysis, head, relations[relation], start, end)))
            if pending.shouted:
                words = [_as_written(word, pending.text) for word in words]
            pending.results[pending.place] = Sentence(pending.text, pending.start, words, round(confidences[row], 3))

    def _analyses(self, entry: Entry, tag: int) -> list[Rival]:
        """A word's lemmas under one tag. A word outside the dictionary is its own lemma."""
        upos, feats, word = self.reader.upos[tag], self.reader.feats[tag], entry.form.lower()
        readings = [reading for reading in entry.readings if reading.tag == tag and upos != "PROPN"]
        own = word if upos != "PROPN" and word.isalpha() else entry.form
        entry.analyses[tag] = [
            Rival(
                (entry.form, lemma, upos, eagles_tag(lemma, upos, feats), feats),
                lemma_bucket(lemma),
                frequency * FREQUENCY_WEIGHT,
                spelling != word,
            )
            for spelling, lemma, _, frequency in readings or [Reading(word, own, tag, 0)]
        ]
        return entry.analyses[tag]


def _as_written(word: Word, text: str) -> Word:
    """Give back its capitals to a word that was analysed without them."""
    token = text[word.start : word.end]
    if token.lower() != word.form:
        return word._replace(form=word.form.upper())
    keeps_form = word.upos == "PROPN" or (word.lemma == word.form and not token.isalpha())
    return word._replace(form=token, lemma=token if keeps_form else word.lemma)


@cache
def _load(folder: Path) -> _Model:
    if missing := [name for name in MODEL_FILES if not (folder / name).is_file()]:
        raise UserError(f"{folder} is not a folder of the built-in analyzer: it lacks {', '.join(missing)}")
    return _Model(folder)
