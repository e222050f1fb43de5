"""Sentences in, sentences out, for any translation checkpoint. Knows nothing of glosses."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from rulse.errors import UserError
from rulse.files.streams import damage_reported
from synlse_model.codec import Tokens, load_codec
from synlse_model.decoding.engine import ENGINES, PRECISIONS, Engine, Search, output_limit
from synlse_model.directions import unknown
from synlse_model.record import read_json

MAX_BEAM = 64


class Decoder:
    def __init__(
        self,
        folder: Path,
        *,
        engine: str = "ctranslate2",
        beam: int | None = None,
        precision: str = "auto",
        threads: int | None = None,
        prefix: str = "",
    ) -> None:
        if engine not in ENGINES:
            raise unknown("engine", engine, ENGINES)
        if precision not in PRECISIONS:
            raise unknown("precision", precision, PRECISIONS)
        if engine == "transformers" and precision == "int8":
            raise UserError("int8 needs the ctranslate2 engine.")
        if beam is not None and not 1 <= beam <= MAX_BEAM:
            raise UserError(f"The beam must be from 1 to {MAX_BEAM}.")
        settings: dict[str, Any] = {}
        for file in (folder / "config.json", *folder.glob("generation_config.json")):
            settings |= {key: value for key, value in read_json(file).items() if value is not None}
        self._positions = settings.get("max_position_embeddings", 512)
        self._search = Search(beam or settings.get("num_beams", 1), settings.get("length_penalty", 1.0))
        with damage_reported(folder, "a checkpoint with its tokenizer"):
            self._codec = load_codec(folder, prefix)
        self._engine: Engine
        if engine == "ctranslate2":
            from synlse_model.decoding.by_ctranslate2 import CTranslate2Engine

            self._engine = CTranslate2Engine(folder, precision, threads)
        else:
            from synlse_model.decoding.by_transformers import TransformersEngine

            self._engine = TransformersEngine(folder, self._codec, threads)

    @property
    def beam(self) -> int:
        return self._search.beam

    def decode(self, sentences: Sequence[str], hypotheses: int = 1) -> list[list[str]]:
        """The best outputs for each sentence, best first."""
        distinct = list(dict.fromkeys(sentences))
        sources = dict(zip(distinct, self._codec.split_sources(distinct), strict=True))
        distinct.sort(key=lambda sentence: -len(sources[sentence]))
        if distinct and len(sources[distinct[0]]) > self._positions:
            raise UserError(
                f"The sentence that starts '{distinct[0][:40]}' has {len(sources[distinct[0]]):,} tokens, and the "
                f"model takes {self._positions}. Split it into shorter sentences."
            )
        groups: dict[int, list[Tokens]] = {}
        for sentence in distinct:
            groups.setdefault(output_limit(len(sources[sentence]), self._positions), []).append(sources[sentence])
        search = replace(self._search, beam=max(self._search.beam, hypotheses), hypotheses=hypotheses)
        outputs = {
            sentence: [" ".join(self._codec.join(tokens).split()) for tokens in found]
            for sentence, found in zip(distinct, self._engine.decode(groups, search), strict=True)
        }
        return [outputs[sentence] for sentence in sentences]
