"""Text to tokens and back, in batches. For Marian checkpoints this needs no transformers and is far quicker."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path

from sentencepiece import SentencePieceProcessor

from rulse.errors import UserError
from synlse_model.record import read_json

EOS, UNKNOWN, PAD = "</s>", "<unk>", "<pad>"
LANGUAGE_CODE = re.compile(r">>\S+<<")
Tokens = list[str]


class Codec(ABC):
    """Gives the same tokens as the checkpoint's own tokenizer, end mark included."""

    source_vocabulary: dict[str, int]
    target_vocabulary: dict[str, int]
    unknown: str

    @abstractmethod
    def split_sources(self, lines: Sequence[str]) -> list[Tokens]: ...

    @abstractmethod
    def split_targets(self, lines: Sequence[str]) -> list[Tokens]: ...

    @abstractmethod
    def join(self, tokens: Tokens) -> str: ...

    def source_ids(self, rows: Sequence[Tokens]) -> list[list[int]]:
        return self._ids(rows, self.source_vocabulary)

    def target_ids(self, rows: Sequence[Tokens]) -> list[list[int]]:
        return self._ids(rows, self.target_vocabulary)

    def target_tokens(self) -> dict[int, str]:
        return {index: token for token, index in self.target_vocabulary.items()}

    def _ids(self, rows: Sequence[Tokens], vocabulary: dict[str, int]) -> list[list[int]]:
        find, missing = vocabulary.get, vocabulary[self.unknown]
        return [[find(token, missing) for token in row] for row in rows]


class MarianCodec(Codec):
    def __init__(self, folder: Path, prefix: str) -> None:
        self._source = SentencePieceProcessor(model_proto=(folder / "source.spm").read_bytes(), num_threads=1)
        self._target = SentencePieceProcessor(model_proto=(folder / "target.spm").read_bytes(), num_threads=1)
        self.source_vocabulary = read_json(folder / "vocab.json")
        separate = folder / "target_vocab.json"
        self.target_vocabulary = read_json(separate) if separate.is_file() else self.source_vocabulary
        self.unknown = UNKNOWN
        codes = [token for token in self.source_vocabulary if LANGUAGE_CODE.fullmatch(token)]
        self._code = [prefix.strip()] if prefix else []
        if prefix and self._code[0] not in codes:
            raise UserError(f"This model has no language code '{prefix}'. It has: {', '.join(codes) or 'none'}.")

    def split_sources(self, lines: Sequence[str]) -> list[Tokens]:
        return [[*self._code, *pieces, EOS] for pieces in self._source.encode(list(lines), out_type=str)]

    def split_targets(self, lines: Sequence[str]) -> list[Tokens]:
        return [[*pieces, EOS] for pieces in self._target.encode(list(lines), out_type=str)]

    def join(self, tokens: Tokens) -> str:
        pieces = [token for token in tokens if token not in (EOS, UNKNOWN, PAD)]
        return str(self._target.decode_pieces(pieces)).replace("▁", " ") if pieces else ""


class TransformersCodec(Codec):
    def __init__(self, folder: Path, prefix: str) -> None:
        from transformers import AutoTokenizer

        # Splitting targets switches a tokenizer's mode, so each side has its own.
        self._source, self._target = (AutoTokenizer.from_pretrained(folder) for _ in range(2))
        self._prefix = prefix
        self._special = set(self._source.all_special_tokens)
        self.source_vocabulary = self.target_vocabulary = self._source.get_vocab()
        self.unknown = self._source.unk_token

    def split_sources(self, lines: Sequence[str]) -> list[Tokens]:
        return self._tokens(self._source([self._prefix + line for line in lines]).input_ids) if lines else []

    def split_targets(self, lines: Sequence[str]) -> list[Tokens]:
        return self._tokens(self._target(text_target=list(lines)).input_ids) if lines else []

    def join(self, tokens: Tokens) -> str:
        return str(self._source.convert_tokens_to_string([token for token in tokens if token not in self._special]))

    def _tokens(self, rows: list[list[int]]) -> list[Tokens]:
        return [list(self._source.convert_ids_to_tokens(row)) for row in rows]


def load_codec(folder: Path, prefix: str = "") -> Codec:
    return MarianCodec(folder, prefix) if (folder / "source.spm").is_file() else TransformersCodec(folder, prefix)
