"""Corpus generation on Ray Data, for more than one machine."""

import unicodedata
from typing import TYPE_CHECKING, Any

from rulse.corpus.filters import reason_to_drop
from rulse.corpus.parallel import BATCH_SIZE
from rulse.errors import UserError, needs_extra

if TYPE_CHECKING:
    from rulse.glosser import Glosser


def gloss_dataset(
    dataset: Any,
    glosser: "Glosser",
    *,
    column: str = "text",
    max_words: int | None = None,
    workers: int | None = None,
    batch_size: int = BATCH_SIZE,
) -> Any:
    """A lazy `ray.data.Dataset` with a `gloss` column added: the rows that `rulse corpus` writes, in its order.

    Without `workers`, Ray starts as many as the cluster has room for.
    """
    with needs_extra("ray"):
        import ray.data

    if column not in (columns := dataset.columns()):
        raise UserError(f"The dataset has no column {column!r}. Its columns are {', '.join(map(repr, columns))}.")
    glossed = dataset.map_batches(
        _GlossBatch,
        fn_constructor_args=(glosser, column, max_words),
        compute=ray.data.ActorPoolStrategy(size=workers),
        batch_size=batch_size,
        batch_format="pyarrow",
        num_cpus=1,
    )
    glossed.context.execution_options.preserve_order = True
    return glossed


class _GlossBatch:
    """An actor, so that each worker loads the analyzer once."""

    def __init__(self, glosser: "Glosser", column: str, max_words: int | None) -> None:
        self._glosser, self._column, self._max_words = glosser, column, max_words

    def __call__(self, table: Any) -> Any:
        import pyarrow as pa

        texts = [unicodedata.normalize("NFC", text or "").strip() for text in table[self._column].to_pylist()]
        glosses = self._glosser.gloss_batch(["" if reason_to_drop(text, self._max_words) else text for text in texts])
        columns = {name: table[name] for name in table.column_names}
        columns |= {self._column: pa.array(texts, pa.string()), "gloss": pa.array(glosses, pa.string())}
        return pa.table(columns).filter(pa.array([bool(gloss) for gloss in glosses], pa.bool_()))
