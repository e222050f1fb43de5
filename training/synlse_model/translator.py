"""Translate lines of Spanish to glosses, or of glosses to Spanish."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from rulse.errors import UserError
from rulse.files.limits import MAX_LINE_CHARACTERS, too_long
from synlse_model.checkpoint import find_checkpoint
from synlse_model.decoding.decoder import MAX_BEAM, Decoder
from synlse_model.directions import as_direction
from synlse_model.lines import cut_at_clauses, gloss_sentences, join_glosses, text_sentences
from synlse_model.record import read_record
from synlse_model.repair import repair

LINES_AT_ONCE = 2048


@dataclass(frozen=True)
class Translation:
    source: str
    output: str
    alternatives: tuple[str, ...] = ()


class Translator:
    """One loaded model. Threads may share it.

    `model` is a checkpoint folder, a run's folder or a Hub id; by default, the shipped checkpoint.
    `beam` defaults to the checkpoint's own. `precision="auto"` is the fastest that the device has: int8 on a CPU.
    `repair` mends names and numbers that a model in our notation copied with a slip. For a gloss2text model that learnt
    from `main`, it also takes, of the beam's outputs, the one that ruLSE glosses most like the input.
    """

    def __init__(
        self,
        direction: str,
        model: str | Path | None = None,
        *,
        engine: str = "ctranslate2",
        beam: int | None = None,
        precision: str = "auto",
        threads: int | None = None,
        repair: bool = True,
    ) -> None:
        self.direction = as_direction(direction)
        self.path = find_checkpoint(model, self.direction)
        self._record = read_record(self.path)
        if self._record.direction not in (None, direction):
            raise UserError(f"{model} is a {self._record.direction} model, and cannot translate {direction}.")
        self._repair = repair and self._record.notation == "lse"
        self._decoder = Decoder(
            self.path, engine=engine, beam=beam, precision=precision, threads=threads, prefix=self._record.prefix
        )
        self._round_trip = None
        learnt_from_rulse = self._repair and self._record.data.get("name") == "main"
        if learnt_from_rulse and self.direction == "gloss2text" and self._decoder.beam > 1:
            from synlse_model.round_trip import RoundTrip

            self._round_trip = RoundTrip()

    def translate(self, line: str) -> str:
        return self.translate_batch([line])[0]

    def translate_batch(self, lines: Sequence[str]) -> list[str]:
        """One output for each line. A blank line gives a blank one."""
        if isinstance(lines, str):
            raise TypeError("translate_batch takes a list of lines. For one line, use translate.")
        split = [self._split(line) for line in lines]
        outputs = iter(self._decode([sentence for sentences in split for sentence in sentences]))
        return [self._join([next(outputs)[0] for _ in sentences]) for sentences in split]

    def stream(self, lines: Iterable[str]) -> Iterator[str]:
        """As `translate_batch`, for any number of lines in bounded memory."""
        remaining = iter(lines)
        while batch := list(islice(remaining, LINES_AT_ONCE)):
            yield from self.translate_batch(batch)

    def sentences(self, line: str, alternatives: int = 0) -> list[Translation]:
        """Each sentence of the line with its translation, and up to `alternatives` others, best first."""
        if not 0 <= alternatives < MAX_BEAM:
            raise UserError(f"alternatives must be from 0 to {MAX_BEAM - 1}.")
        sources = self._split(line)
        # Alternatives may need a wider beam, whose best output can differ from that of `translate`.
        outputs = [found[0] for found in self._decode(sources)]
        others = self._decode(sources, alternatives + 1) if alternatives else [[] for _ in sources]
        return [
            Translation(
                source, output, tuple(other for other in dict.fromkeys(found) if other != output)[:alternatives]
            )
            for source, output, found in zip(sources, outputs, others, strict=True)
        ]

    def _decode(self, sentences: list[str], hypotheses: int = 1) -> list[list[str]]:
        found = self._decoder.decode(sentences, max(hypotheses, self._decoder.beam if self._round_trip else 1))
        if self._repair:
            found = [
                [repair(sentence, output, self.direction) for output in outputs]
                for sentence, outputs in zip(sentences, found, strict=True)
            ]
        return self._round_trip.ranked(sentences, found) if self._round_trip else found

    def _split(self, line: str) -> list[str]:
        if len(line) > MAX_LINE_CHARACTERS:
            raise too_long("A line", MAX_LINE_CHARACTERS)
        sentences = text_sentences(line) if self.direction == "text2gloss" else gloss_sentences(line, self._record)
        if self._record.notation == "lse":
            sentences = [part for sentence in sentences for part in cut_at_clauses(sentence)]
        # Given only punctuation or emoji, a model invents a sentence.
        return [sentence for sentence in sentences if any(map(str.isalnum, sentence))]

    def _join(self, outputs: list[str]) -> str:
        return join_glosses(outputs, self._record) if self.direction == "text2gloss" else " ".join(outputs)
