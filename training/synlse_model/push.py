"""Publish a checkpoint on the Hub."""

from pathlib import Path

from rulse.errors import UserError
from synlse_data.hub import Upload, upload
from synlse_model.card import CARD_FILE, make_card
from synlse_model.record import RECORD_FILE, SCORES_FILE, read_record

# Only these leave the machine, whatever else the folder holds.
PUBLISHED = (
    *("model*.safetensors", "model.safetensors.index.json", "config.json", "generation_config.json"),
    *("source.spm", "target.spm", "spiece.model", "vocab.json", "target_vocab.json", "tokenizer.json"),
    *("tokenizer_config.json", "special_tokens_map.json", "added_tokens.json"),
    *(RECORD_FILE, SCORES_FILE, "learning_curve.png"),
)


def push(folder: Path, repo_id: str, *, public: bool = False, dry_run: bool = False) -> Upload:
    direction = read_record(folder).direction
    if not direction:
        raise UserError(f"{folder} was not made by `synlse-model train` (no {RECORD_FILE}), so it can have no card.")
    files: dict[str, Path | bytes] = {path.name: path for pattern in PUBLISHED for path in folder.glob(pattern)}
    files[CARD_FILE] = make_card(folder, repo_id).encode()
    message = f"Upload a {direction} model"
    return upload(files, repo_id, "model", message=message, public=public, dry_run=dry_run, replaces=PUBLISHED)
