"""Spanish text in, glosses out: analyzer, lexicon, rules."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from rulse.analysis import load_analyzer
from rulse.analysis.sentence import Analyzer, Sentence
from rulse.annotation import annotate
from rulse.collector import collector_paused
from rulse.errors import UserError
from rulse.grammar import lexicon as lexicon_step
from rulse.grammar import load_grammar
from rulse.grammar.lexicon import Lexicon
from rulse.grammar.vocabulary import base_sign, read_vocabulary
from rulse.rules import Rule
from rulse.rules.draft import Draft
from rulse.rules.engine import Engine
from rulse.signs import GlossedText, Step

_BATCH = 2048

T = TypeVar("T")


class Glosser:
    """Glosses texts with one grammar. It pickles with its tables, so workers need no files."""

    def __init__(
        self,
        rules: str | Path = "lse",
        *,
        lexicon: str | Path | None = None,
        vocabulary: str | Path | None = None,
        analyzer: str | Analyzer = "builtin",
    ) -> None:
        self.grammar = load_grammar(rules, lexicon)
        self.vocabulary = None if vocabulary is None else read_vocabulary(Path(vocabulary))
        self.analyzer = load_analyzer(analyzer) if isinstance(analyzer, str) else analyzer

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("grammar", "vocabulary", "analyzer")}

    @property
    def rules(self) -> list[Rule]:
        return self.grammar.rules

    @property
    def version(self) -> str:
        return self.grammar.version

    def gloss(self, text: str) -> str:
        return self.gloss_batch([text])[0]

    def gloss_batch(self, texts: Iterable[str]) -> list[str]:
        return self._map(lambda _, sentences: self.gloss_sentences(sentences), texts)

    def __call__(self, batch: Mapping[str, Any], column: str = "text") -> dict[str, Any]:
        """For `datasets.map`, batched or not. A missing text gets an empty gloss."""
        if column not in batch:
            raise UserError(f"There is no column '{column}'. Pass column= one of: {', '.join(batch)}.")
        texts = batch[column]
        if texts is None or isinstance(texts, str):
            return {"gloss": self.gloss(texts or "")}
        return {"gloss": self.gloss_batch(text or "" for text in texts)}

    def annotate(self, texts: Iterable[str]) -> list[GlossedText]:
        return self._map(self.annotate_sentences, texts)

    def explain(self, text: str) -> GlossedText:
        return self.annotate_sentences(text, self.analyzer.analyze([text])[0], explain=True)

    def gloss_sentences(self, sentences: Sequence[Sentence]) -> str:
        glosses = []
        for sentence in sentences:
            draft = self.rewrite(sentence)
            glosses.append(draft.line())
            draft.release()
        return self._join(glosses)

    def annotate_sentences(self, text: str, sentences: Sequence[Sentence], explain: bool = False) -> GlossedText:
        glossed = []
        for sentence in sentences:
            steps: list[Step] = []
            draft = self.rewrite(sentence, steps if explain else None)
            glossed.append(annotate(sentence, draft, self.vocabulary, steps))
            draft.release()
        if not all(text.startswith(sentence.text, sentence.start) for sentence in sentences):
            text = _text_of(sentences)  # the input was CoNLL-U
        return GlossedText(text, self._join([sentence.gloss for sentence in glossed]), tuple(glossed))

    def missing_signs(self, text: GlossedText) -> list[str]:
        """Each use of a sign that the vocabulary lacks."""
        if self.vocabulary is None:
            return []
        signs = (base_sign(sign.gloss) for sentence in text.sentences for sign in sentence.signs)
        return [sign for sign in signs if sign not in self.vocabulary]

    @cached_property
    def _engine(self) -> Engine:
        return Engine(self.grammar.table)

    @cached_property
    def _lexicon(self) -> Lexicon:
        return Lexicon(self.grammar.entries, join_numerals=self.grammar.has_built_in_lexicon)

    def _map(self, function: Callable[[str, list[Sentence]], T], texts: Iterable[str]) -> list[T]:
        if isinstance(texts, str):
            raise TypeError("Pass a list of texts, or call gloss() for one.")
        stream = iter(texts)
        results: list[T] = []
        while batch := list(islice(stream, _BATCH)):
            with collector_paused():
                results += map(function, batch, self.analyzer.analyze(batch))
        return results

    def rewrite(self, sentence: Sentence, steps: list[Step] | None = None) -> Draft:
        """The sentence after the last rule, for callers that need less than `annotate` builds. Release it after use."""
        draft = self._engine.draft(sentence)
        if self.grammar.entries and self._lexicon.apply(sentence.words, draft):
            draft.fired.append(lexicon_step.RULE)
            if steps is not None:
                steps.append(Step(lexicon_step.RULE, lexicon_step.REASON, draft.line()))
        if steps is None:
            self._engine.run(draft)
        else:
            self._engine.run(draft, lambda rule: steps.append(Step(rule.name, rule.reason, draft.line())))
        return draft

    def _join(self, glosses: list[str]) -> str:
        return self.grammar.separator.join(filter(None, glosses))


def _text_of(sentences: Sequence[Sentence]) -> str:
    text = ""
    for sentence in sentences:
        text = text.ljust(sentence.start) + sentence.text
    return text
