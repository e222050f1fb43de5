"""Recipes: typed settings of a training run, read from YAML and changed from the command line."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import yaml
from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, PositiveFloat, PositiveInt, ValidationError
from pydantic import model_validator as validator

from rulse.errors import UserError
from rulse.files.text import read_text
from synlse_model.directions import Direction, unknown

RECIPES = Path(__file__).parent / "recipes"
MAX_POSITIONS = 256
MAX_CHARACTERS = 100_000
Share = Annotated[float, Field(ge=0, le=1)]


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True)


class Data(Settings):
    dataset: str = "synlse"
    config: str = "main"
    file: str | None = None
    validation_file: str | None = None
    text_column: str = "text"
    gloss_column: str = "gloss"
    splits: tuple[str, ...] = ("train",)
    size: PositiveInt | None = None
    extra_files: tuple[str, ...] = ()
    validation_size: PositiveInt = 500
    max_tokens: Annotated[int, Field(ge=2, le=MAX_POSITIONS)] = 128
    keep_test_overlap: bool = False
    notation: Literal["lse", "other"] | None = None


class Augment(Settings):
    names: Share = 0
    numbers: Share = 0
    rare_words: Share = 0
    glosses: Share = 0
    typing: Share = 0


class Model(Settings):
    kind: Literal["compact", "stmc", "finetune"] = "compact"
    checkpoint: str | None = None
    prefix: str = ""
    width: PositiveInt = 256
    heads: PositiveInt = 4
    feed_forward: PositiveInt = 1024
    encoder_layers: PositiveInt = 4
    decoder_layers: PositiveInt = 2
    vocabulary: Annotated[int, Field(ge=400)] = 4096
    vectors: str | None = None
    dropout: Annotated[float, Field(ge=0, lt=1)] = 0.1
    beam: PositiveInt = 4
    length_penalty: float = 0
    store_as: Literal["float32", "float16"] = "float32"

    @validator(mode="after")
    def _fits_together(self) -> Self:
        if self.width % self.heads:
            raise ValueError("width must be a multiple of heads")
        if self.vectors and self.kind != "stmc":
            raise ValueError("word vectors need a vocabulary of words: set model.kind to stmc")
        if (self.kind == "finetune") != bool(self.checkpoint):
            raise ValueError("kind 'finetune' and a checkpoint go together: set both or neither")
        return self


class Training(Settings):
    epochs: PositiveFloat = 10
    minutes: PositiveFloat | None = None
    batch_size: PositiveInt = 2048
    batch_unit: Literal["tokens", "pairs"] = "tokens"
    accumulate: PositiveInt = 1
    optimizer: Literal["adamw", "muon"] = "adamw"
    learning_rate: PositiveFloat = 1e-3
    schedule: Literal["linear", "noam"] = "linear"
    warmup_steps: NonNegativeInt = 100
    decay: Share = 1
    beta2: Annotated[float, Field(ge=0, lt=1)] = 0.98
    weight_decay: Annotated[float, Field(ge=0)] = 0.01
    label_smoothing: Share = 0.1
    token_dropout: Annotated[float, Field(ge=0, lt=1)] = 0
    max_grad_norm: Annotated[float, Field(ge=0)] = 1
    precision: Literal["auto", "float32", "bfloat16", "float16"] = "auto"
    validate_every: PositiveInt | None = None
    select: Literal["loss", "bleu"] = "loss"
    patience: PositiveInt | None = None
    average: PositiveInt = 1


class Recipe(Settings):
    direction: Direction = "gloss2text"
    seed: Annotated[int, Field(ge=0, lt=2**32)] = 1
    pretrain: str | None = None
    license: str | None = None
    credit: str | None = None
    data: Data = Data()
    augment: Augment = Augment()
    model: Model = Model()
    training: Training = Training()

    def changed(self, changes: Mapping[str, object]) -> "Recipe":
        """A copy with other values at dotted keys, such as `training.epochs`."""
        return _validated(_with_changes(self.model_dump(), changes), "The settings")

    def as_yaml(self) -> str:
        return yaml.safe_dump(self.model_dump(mode="json"), sort_keys=False, allow_unicode=True)


def recipe_names() -> list[str]:
    return sorted(path.stem for path in RECIPES.glob("*.yaml"))


def load_recipe(name: str | Path, changes: Mapping[str, object] | None = None) -> Recipe:
    """Read a built-in recipe or a YAML file, then apply changes at dotted keys."""
    return _validated(_with_changes(_read(str(name), Path(), ()), changes or {}), f"Recipe {name}")


def parse_changes(assignments: Sequence[str]) -> dict[str, object]:
    changes: dict[str, object] = {}
    for assignment in assignments:
        key, equals, value = assignment.partition("=")
        if not equals:
            raise UserError(f"'{assignment}' is not KEY=VALUE. Example: training.epochs=5")
        # Only lists and null need YAML. Anything else stays text, for the key's type to convert.
        is_yaml = value.startswith("[") or value == "null"
        changes[key.strip()] = _parse_yaml(value, f"'{assignment}'") if is_yaml else value
    return changes


def _read(name: str, folder: Path, children: tuple[Path, ...]) -> dict[str, Any]:
    places = [(folder / name).resolve(), RECIPES / f"{name}.yaml"]
    path = next((place for place in places if place.is_file()), None)
    if path is None:
        raise unknown("recipe", name, [*recipe_names(), "or a YAML file"])
    if path in children:
        raise UserError(f"Recipe {name} extends itself.")
    settings = _parse_yaml(read_text(path, MAX_CHARACTERS), f"Recipe {name}")
    if not isinstance(settings, dict):
        raise UserError(f"Recipe {name} must hold lines of 'key: value'. Keys: {', '.join(Recipe.model_fields)}.")
    if "extends" in settings:
        base = settings.pop("extends") or ""
        return _merged(_read(str(base), path.parent, (*children, path)), settings)
    return settings


def _parse_yaml(text: str, origin: str) -> Any:
    try:
        _refuse_repeats(yaml.compose(text, yaml.SafeLoader), origin)
        return yaml.safe_load(text)
    except yaml.YAMLError as error:
        raise UserError(f"{origin} is not valid YAML: {' '.join(str(error).split())}") from error


def _refuse_repeats(node: yaml.Node | None, origin: str, depth: int = 2) -> None:
    """PyYAML would silently keep only the last of two `training:` sections."""
    if isinstance(node, yaml.MappingNode) and depth:
        keys = [key.value for key, _ in node.value]
        for key, value in node.value:
            if keys.count(key.value) > 1:
                raise UserError(f"{origin} has the key '{key.value}' twice. Merge the two.")
            _refuse_repeats(value, origin, depth - 1)


def _merged(base: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in over.items():
        both_sections = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = _merged(base[key], value) if both_sections else value
    return merged


def _with_changes(settings: dict[str, Any], changes: Mapping[str, object]) -> dict[str, Any]:
    for dotted, value in changes.items():
        section, dot, key = dotted.partition(".")
        settings = _merged(settings, {section: {key: value} if dot else value})
    return settings


def _validated(settings: dict[str, Any], origin: str) -> Recipe:
    try:
        return Recipe.model_validate(settings)
    except ValidationError as error:
        raise UserError(f"{origin}: {' '.join(map(_describe, error.errors()))}") from error


def _describe(fault: Any) -> str:
    place = ".".join(map(str, fault["loc"]))
    if fault["type"] == "extra_forbidden":
        section: Any = Recipe.model_fields[fault["loc"][0]].annotation if len(fault["loc"]) > 1 else Recipe
        return str(unknown("key", place, section.model_fields))
    if fault["type"] == "value_error":
        return f"{place}: {fault['ctx']['error']}."
    return f"{place} is {fault['input']!r}. {fault['msg']}."
