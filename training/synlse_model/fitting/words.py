"""The STMC Transformer's tokenizer: one token for each gloss and each word."""

from collections.abc import Sequence
from pathlib import Path

from tokenizers import Regex, Tokenizer, decoders, models, pre_tokenizers, processors, trainers
from transformers import PreTrainedTokenizerFast

from synlse_model.codec import EOS, PAD, UNKNOWN
from synlse_model.directions import Pair
from synlse_model.recipe import MAX_POSITIONS

# Punctuation that is attached to a word is a token of its own, and goes back on without a space.
ATTACHED_PUNCTUATION = r'(?<=[^▁])[.,;:!?»")]+$|^▁[¿¡«"(]+'


def write_word_tokenizer(folder: Path, pairs: Sequence[Pair]) -> None:
    tokenizer = Tokenizer(models.WordLevel(unk_token=UNKNOWN))
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence(
        [pre_tokenizers.Metaspace(), pre_tokenizers.Split(Regex(ATTACHED_PUNCTUATION), "isolated")]
    )
    tokenizer.decoder = decoders.Metaspace()
    trainer = trainers.WordLevelTrainer(vocab_size=50_000, special_tokens=[PAD, EOS, UNKNOWN], show_progress=False)
    tokenizer.train_from_iterator((line for pair in pairs for line in (pair.text, pair.gloss)), trainer)
    tokenizer.post_processor = processors.TemplateProcessing(
        single=f"$A {EOS}", special_tokens=[(EOS, tokenizer.token_to_id(EOS))]
    )
    PreTrainedTokenizerFast(  # type: ignore[no-untyped-call]
        tokenizer_object=tokenizer,
        pad_token=PAD,
        eos_token=EOS,
        unk_token=UNKNOWN,
        model_max_length=MAX_POSITIONS,
        model_input_names=["input_ids", "attention_mask"],
    ).save_pretrained(folder)
