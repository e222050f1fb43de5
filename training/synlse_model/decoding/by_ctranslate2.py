"""The fast engine. A checkpoint is converted once; after that, neither torch nor transformers is imported."""

import hashlib
import logging
import os
from pathlib import Path

import ctranslate2
from filelock import FileLock
from platformdirs import user_cache_path

from rulse.corpus.parallel import available_cores
from rulse.files.atomic import atomic_folder
from rulse.files.streams import damage_reported
from synlse_model.codec import Tokens
from synlse_model.decoding.engine import Search

log = logging.getLogger(__name__)
MODEL_FILES = ("*.safetensors", "*.bin", "config.json", "*vocab.json", "tokenizer.json")
BATCH_TOKENS = 768


class CTranslate2Engine:
    def __init__(self, folder: Path, precision: str, threads: int | None) -> None:
        device = "cuda" if ctranslate2.get_cuda_device_count() else "cpu"
        # Small models gain more from a batch on each core than from cores sharing a batch.
        self._translator = ctranslate2.Translator(
            str(converted(folder)),
            device=device,
            compute_type=precision,
            inter_threads=threads or (available_cores() if device == "cpu" else 1),
            intra_threads=1,
        )

    def decode(self, groups: dict[int, list[Tokens]], search: Search) -> list[list[Tokens]]:
        pending = [
            result
            for limit, sources in groups.items()
            for result in self._translator.translate_batch(
                sources,
                asynchronous=True,
                batch_type="tokens",
                max_batch_size=BATCH_TOKENS,
                beam_size=search.beam,
                num_hypotheses=search.hypotheses,
                length_penalty=search.length_penalty,
                # With a length penalty the search ends after a fixed number of outputs, and short poor ones can use
                # them up before the best has finished.
                patience=2 if search.length_penalty and search.beam > 1 else 1,
                max_input_length=0,
                max_decoding_length=limit,
            )
        ]
        return [result.result().hypotheses for result in pending]


def converted(folder: Path) -> Path:
    """The cached conversion. Its name is a digest of the checkpoint's content, so it is never stale."""
    digest = hashlib.sha256(ctranslate2.__version__.encode())
    for path in sorted(path for pattern in MODEL_FILES for path in folder.glob(pattern)):
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    cache = Path(os.environ.get("SYNLSE_CACHE") or user_cache_path("synlse")) / "ctranslate2"
    target = cache / digest.hexdigest()[:32]
    if not target.is_dir():
        cache.mkdir(parents=True, exist_ok=True)
        with FileLock(target.with_suffix(".lock")):
            if not target.is_dir():
                _convert(folder, target)
    return target


def _convert(folder: Path, target: Path) -> None:
    log.info("Converting the model for CTranslate2. This happens once.")
    import transformers
    from ctranslate2.converters import TransformersConverter

    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    with atomic_folder(target) as temporary, damage_reported(folder, "a model that CTranslate2 can convert"):
        TransformersConverter(str(folder)).convert(str(temporary), force=True)
