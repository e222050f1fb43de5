"""From a source of Spanish to a file of pairs."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rulse.corpus.filters import filtered
from rulse.corpus.options import CorpusOptions, CorpusReport
from rulse.corpus.outputs import Pair, output_format, write_pairs
from rulse.corpus.parallel import BATCH_SIZE, batched, map_batches
from rulse.corpus.sources import Entry, Source, open_source
from rulse.errors import UserError
from rulse.files.streams import refuse_overwriting
from rulse.files.subtitles import SUBTITLE_FORMATS
from rulse.files.tables import input_format
from rulse.progress import progress_bar

if TYPE_CHECKING:
    from rulse.glosser import Glosser


def gloss_texts(
    glosser: "Glosser", texts: Iterable[str], jobs: int | None = None, batch_size: int = BATCH_SIZE
) -> Iterator[str]:
    """One gloss line for each text, in order, as a stream."""
    return chain.from_iterable(map_batches(glosser.gloss_batch, batched(texts, batch_size, len), jobs))


def build_corpus(
    source: Any, output: str | Path, glosser: "Glosser | None" = None, options: CorpusOptions | None = None
) -> CorpusReport:
    """Gloss a file, "-", a dataset's folder, "hf:ID" or a `datasets` object. The output appears whole or not at all."""
    from rulse.glosser import Glosser

    options = options or CorpusOptions()
    format = output_format(output, options.output_format)
    parsed = False
    if isinstance(source, str | Path):
        refuse_overwriting(output, source)
        parsed = input_format(source, options.input_format) == "conllu"
    glosser = glosser or Glosser(analyzer="conllu" if parsed else "builtin")
    opened = open_source(source, options)
    report = CorpusReport()
    # A subtitle stays on screen even if it has no signs.
    with closing(_pairs(opened, glosser, options, report, keep_unsigned=format in SUBTITLE_FORMATS)) as pairs:
        report.guarded = write_pairs(output, format, opened, pairs)
    return report


def _pairs(
    source: Source, glosser: "Glosser", options: CorpusOptions, report: CorpusReport, keep_unsigned: bool
) -> Generator[Pair, None, None]:
    waiting: deque[Entry] = deque()  # with the workers, which need only the text

    def texts() -> Iterator[str]:
        for entry in filtered(source.entries, options, report):
            waiting.append(entry)
            yield entry.parse or entry.text

    results = map_batches(glosser.gloss_batch, batched(texts(), options.batch_size, len), options.jobs)
    with closing(results), progress_bar("rows", source.size, options.progress) as bar:
        for glosses in results:
            for gloss in glosses:
                entry = waiting.popleft()
                if gloss or keep_unsigned:
                    report.written += 1
                    yield entry, gloss
                else:
                    report.dropped["no signs"] += 1
            bar.update(report.written + report.dropped.total() - bar.n)
    if not report.written:  # an empty result must not replace an earlier corpus
        raise UserError(f"There is nothing to write. {report}")
