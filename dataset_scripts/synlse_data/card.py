"""The dataset card, whose front matter also tells `datasets` where the splits are."""

import hashlib
from pathlib import Path
from typing import Any

import jinja2
import yaml

from synlse_data import report
from synlse_data.configs import CONFIGS
from synlse_data.folder import split_name
from synlse_data.manifest import Manifest
from synlse_data.markdown import as_text


def render_card(manifest: Manifest) -> str:
    environment = jinja2.Environment(trim_blocks=True, keep_trailing_newline=True, undefined=jinja2.StrictUndefined)
    environment.filters["as_text"] = as_text
    template = environment.from_string(Path(__file__).with_name("card.md.jinja").read_text(encoding="utf-8"))
    front_matter = yaml.safe_dump(_metadata(manifest), sort_keys=False)
    return f"---\n{front_matter}---\n\n" + template.render(manifest=manifest, configs=CONFIGS, report=report)


def _metadata(manifest: Manifest) -> dict[str, Any]:
    return {
        "pretty_name": "synLSE",
        "language": ["es", "ssp", *(["de", "gsg"] if "phoenix" in manifest.figures else [])],
        "license": "other",
        "task_categories": ["translation"],
        "tags": ["sign-language", "glosses", "synthetic"],
        "configs": [_config_entry(manifest, config) for config in manifest.figures],
    }


def _config_entry(manifest: Manifest, config: str) -> dict[str, Any]:
    paths = {split: split_name(config, split) for split in manifest.figures[config]}
    digest = hashlib.sha256("".join(manifest.files[path] for path in paths.values()).encode()).hexdigest()
    return {
        "config_name": config,
        **({"default": True} if config == "main" else {}),
        # `datasets` keys its cache of a local folder on this entry, not on the files' content.
        "description": f"Content {digest[:16]}",
        "data_files": [{"split": split, "path": path} for split, path in paths.items()],
    }
