"""The reference engine: `generate`, in float32."""

import threading
from pathlib import Path

import torch
import transformers
from transformers import AutoModelForSeq2SeqLM

from rulse.files.streams import damage_reported
from synlse_model.codec import Codec, Tokens
from synlse_model.decoding.engine import Search
from synlse_model.fitting.batches import padded

BATCH_SENTENCES = 32


class TransformersEngine:
    def __init__(self, folder: Path, codec: Codec, threads: int | None) -> None:
        transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        if threads:
            torch.set_num_threads(threads)
        with damage_reported(folder, "a translation model"):
            model = AutoModelForSeq2SeqLM.from_pretrained(folder, dtype=torch.float32)
        self._model = model.to(torch.accelerator.current_accelerator(check_available=True) or "cpu")
        self._codec, self._tokens = codec, codec.target_tokens()
        self._lock = threading.Lock()

    def decode(self, groups: dict[int, list[Tokens]], search: Search) -> list[list[Tokens]]:
        with self._lock:
            return [
                hypotheses
                for limit, sources in groups.items()
                for start in range(0, len(sources), BATCH_SENTENCES)
                for hypotheses in self._generate(sources[start : start + BATCH_SENTENCES], limit, search)
            ]

    def _generate(self, sources: list[Tokens], limit: int, search: Search) -> list[list[Tokens]]:
        pad = self._model.config.pad_token_id
        input_ids = padded(self._codec.source_ids(sources), pad).to(self._model.device)
        beams = search.beam > 1
        rows = self._model.generate(
            input_ids=input_ids,
            attention_mask=input_ids.ne(pad),
            do_sample=False,
            num_beams=search.beam,
            num_return_sequences=search.hypotheses,
            length_penalty=search.length_penalty if beams else 1.0,
            min_length=2,
            max_length=limit + 1,
            forced_eos_token_id=None,
        ).tolist()
        outputs = [[self._tokens.get(index, self._codec.unknown) for index in row] for row in rows]
        return [outputs[start : start + search.hypotheses] for start in range(0, len(outputs), search.hypotheses)]
