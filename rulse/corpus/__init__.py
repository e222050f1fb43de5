"""Parallel corpora: sources -> filters -> glosses, on all cores -> a file."""

from rulse.corpus.build import build_corpus, gloss_texts
from rulse.corpus.options import CorpusOptions, CorpusReport
from rulse.corpus.outputs import OUTPUT_FORMATS
from rulse.corpus.sources import INPUT_FORMATS, read_texts

__all__ = [
    "INPUT_FORMATS",
    "OUTPUT_FORMATS",
    "CorpusOptions",
    "CorpusReport",
    "build_corpus",
    "gloss_texts",
    "read_texts",
]
