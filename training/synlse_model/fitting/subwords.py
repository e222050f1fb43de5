"""The compact model's SentencePiece tokenizer.

Glosses are upper case and Spanish is not, so plain subwords would share nothing between `TOM-NP` and `Tom`, and the
model would have to learn every word twice. Here both sides use one lower-case vocabulary. SentencePiece's own
normalisation rules take the case out and its denormalisation rules put it back, so the stock `MarianTokenizer` does it.

    Tom compró pan.               ->  ⇧ tom compró pan.
    TOM-NP PAN COMPRAR PODER-NO   ->  tom-np pan comprar poder⁀ no
"""

import io
import random
import tempfile
from collections.abc import Sequence
from pathlib import Path

from sentencepiece import SentencePieceNormalizer, SentencePieceTrainer, set_min_log_level
from sentencepiece.sentencepiece_model_pb2 import ModelProto, NormalizerSpec  # type: ignore[attr-defined]
from transformers import MarianTokenizer

from rulse.errors import UserError
from synlse_model.codec import PAD
from synlse_model.directions import Direction, Pair
from synlse_model.recipe import MAX_POSITIONS
from synlse_model.record import write_json

CAPITAL, JOINER = "⇧ ", "⁀ "
SUFFIXES = ("-np", "-pl")
SAMPLE_PAIRS = 60_000
# Latin, Greek and Cyrillic letters whose two cases map to each other
UPPER = {c.lower(): c for c in map(chr, range(0x530)) if c != c.lower() and c.lower().upper() == c}
Rules = dict[str, str]


def write_subword_tokenizer(folder: Path, pairs: Sequence[Pair], direction: Direction, size: int) -> None:
    set_min_log_level(2)
    text_in, text_out = map(_compile, _text_rules())
    gloss_in, gloss_out = map(_compile, _gloss_rules())
    sample = random.Random(0).sample(pairs, min(len(pairs), SAMPLE_PAIRS))
    lines = [*text_in.Normalize([pair.text for pair in sample]), *gloss_in.Normalize([pair.gloss for pair in sample])]
    model = _learn_pieces(lines, size - 1)
    text, gloss = _with_rules(model, text_in, text_out), _with_rules(model, gloss_in, gloss_out)
    source, target = (text, gloss) if direction == "text2gloss" else (gloss, text)
    with tempfile.TemporaryDirectory() as name:
        parts = Path(name)
        (parts / "source.spm").write_bytes(source)
        (parts / "target.spm").write_bytes(target)
        # CTranslate2 needs the pad token last.
        tokens = [*(piece.piece for piece in model.pieces), PAD]
        write_json(parts / "vocab.json", {token: index for index, token in enumerate(tokens)})
        MarianTokenizer(
            source_spm=str(parts / "source.spm"),
            target_spm=str(parts / "target.spm"),
            vocab=str(parts / "vocab.json"),
            target_vocab_file=str(parts / "vocab.json"),
            separate_vocabs=True,  # makes `decode` use target.spm, which restores the output's case
            model_max_length=MAX_POSITIONS,
        ).save_pretrained(folder)


def _text_rules() -> tuple[Rules, Rules]:
    encode = {upper: CAPITAL + lower for lower, upper in UPPER.items()}
    return encode, {marked: upper for upper, marked in encode.items()} | {CAPITAL: "", CAPITAL.strip(): ""}


def _gloss_rules() -> tuple[Rules, Rules]:
    encode = {upper: lower for lower, upper in UPPER.items()}
    # After a hyphen a word starts afresh, so that it gets the pieces that it has in Spanish. The longest rule wins.
    starts = [*UPPER, *(suffix[1:] + vowel for suffix in SUFFIXES for vowel in "aeiouáéíóú")]
    spellings = {f"-{start}": JOINER + start for start in starts}
    encode |= spellings | {spelling.upper(): pieces for spelling, pieces in spellings.items()}
    encode |= {suffix.upper(): suffix for suffix in SUFFIXES}
    return encode, UPPER | {JOINER: "-", JOINER.strip(): "-"}


def _compile(rules: Rules) -> SentencePieceNormalizer:
    def code_points(text: str) -> str:
        return " ".join(f"{ord(character):X}" for character in text)

    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder, "rules.tsv")
        table.write_text("".join(f"{code_points(old)}\t{code_points(new)}\n" for old, new in rules.items()))
        return SentencePieceNormalizer(rule_tsv=str(table))


def _learn_pieces(lines: list[str], size: int) -> ModelProto:
    trained = io.BytesIO()
    try:
        SentencePieceTrainer.Train(
            sentence_iterator=iter(lines),
            model_writer=trained,
            vocab_size=size,
            hard_vocab_limit=False,
            normalization_rule_name="identity",
            character_coverage=0.9999,
            byte_fallback=True,
            split_digits=True,
            user_defined_symbols=list(SUFFIXES),
            eos_id=0,
            unk_id=1,
            bos_id=-1,
            num_threads=1,  # the pieces depend on the number of threads
        )
    except (RuntimeError, ValueError) as error:
        raise UserError(
            f"Cannot learn {size + 1} subwords from these pairs; raise model.vocabulary. {error}"
        ) from error
    return ModelProto.FromString(trained.getvalue())


def _with_rules(model: ModelProto, encode: SentencePieceNormalizer, decode: SentencePieceNormalizer) -> bytes:
    def rules_of(normalizer: SentencePieceNormalizer) -> bytes:
        return bytes(NormalizerSpec.FromString(normalizer.serialized_normalizer_spec()).precompiled_charsmap)

    model.normalizer_spec.name = "user_defined"
    model.normalizer_spec.precompiled_charsmap = rules_of(encode)
    model.denormalizer_spec.CopyFrom(
        NormalizerSpec(
            precompiled_charsmap=rules_of(decode),
            add_dummy_prefix=False,
            remove_extra_whitespaces=False,
            escape_whitespaces=False,
        )
    )
    return bytes(model.SerializeToString())
