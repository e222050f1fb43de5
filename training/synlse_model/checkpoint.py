"""From the name of a model to a local folder."""

from pathlib import Path

from rulse.errors import UserError
from synlse_data.hub import hub_errors, is_repo_id
from synlse_model.directions import Direction
from synlse_model.pretrained import pretrained_path

SHIPPED_NAME = "shipped"
MODEL_FOLDER = "model"
VALID_NAMES = (
    f"A model is '{SHIPPED_NAME}', a checkpoint folder, a finished run's folder, or a Hub id such as NAMESPACE/NAME"
)


def find_checkpoint(model: str | Path | None, direction: Direction | None = None) -> Path:
    if direction and model in (None, SHIPPED_NAME):
        return pretrained_path(direction)
    path = Path(str(model)).expanduser()
    for folder in (path, path / MODEL_FOLDER):
        if (folder / "config.json").is_file():
            return folder
    if path.exists():
        raise UserError(f"{path} holds no finished model (no config.json). {VALID_NAMES}.")
    if isinstance(model, Path) or not is_repo_id(str(model)):
        raise UserError(f"There is no model '{model}'. {VALID_NAMES}.")
    # Repositories often hold the same weights for several frameworks: fetch one set.
    folder = download(str(model), "model", ["*.json", "*.spm", "*.model", "*.txt", "*.safetensors"], VALID_NAMES)
    if not any(folder.glob("*.safetensors")):
        download(str(model), "model", ["pytorch_model*.bin"], VALID_NAMES)
    if not (folder / "config.json").is_file():
        raise UserError(f"The Hub repository '{model}' holds no transformers model (no config.json).")
    return folder


def download(repo_id: str, kind: str, patterns: list[str], valid_names: str) -> Path:
    from huggingface_hub import snapshot_download

    try:
        with hub_errors(repo_id):
            return Path(snapshot_download(repo_id, repo_type=kind, allow_patterns=patterns))
    except (UserError, OSError) as error:
        cause = str(error).splitlines()[0].rstrip(".")
        raise UserError(f"'{repo_id}' is not a folder, and the Hub did not give it. {cause}. {valid_names}.") from error
