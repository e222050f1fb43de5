"""The model card, generated from a checkpoint's record and scores."""

from pathlib import Path
from typing import Any

import yaml

from rulse.files.atomic import atomic_file
from synlse_data.markdown import as_text, table
from synlse_model.pretrained import SHIPPED
from synlse_model.record import Record, as_record, read_record, read_scores
from synlse_model.report import TITLES, copying_scores, main_scores, signatures

CARD_FILE = "README.md"
TASKS = {"text2gloss": "text to sign language glosses", "gloss2text": "sign language glosses to text"}
EXAMPLES = {"text2gloss": "Mi hermana quiere comprar un coche.", "gloss2text": "HERMANA MI COCHE COMPRAR QUERER"}
KINDS = {
    "compact": "A compact Marian model, trained from scratch",
    "stmc": "The STMC Transformer's text model (as the stock pre-norm class, Pegasus), trained from scratch",
    "finetune": "A translation model, fine-tuned",
}
USAGE = """```python
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer
{location}
tokenizer = AutoTokenizer.from_pretrained(name)
model = AutoModelForSeq2SeqLM.from_pretrained(name)
inputs = tokenizer([{example!r}], return_tensors="pt", padding=True)
print(tokenizer.batch_decode(model.generate(**inputs), skip_special_tokens=True)[0])
```

Give it one sentence at a time. `synlse-model translate` splits lines into sentences, and is faster."""
LIMITS = """\
- Glosses are not a sign language: they leave out space, classifiers and the face. This model does not replace an
  interpreter.
- A neural model can drop a negation, swap who did what, or invent a word, and its output still reads well. Have a
  person check anything that matters.
- It was trained on sentences of at most {tokens} tokens, and is weaker on long ones and on subjects outside its
  data."""
SYNTHETIC = """\
- Its training glosses were made by rules, and no signer has checked them. Scores on such glosses measure agreement
  with the rules, not correct LSE."""


def write_card(folder: Path) -> None:
    with atomic_file(folder / CARD_FILE) as temporary:
        temporary.write_text(make_card(folder), encoding="utf-8")


def make_card(folder: Path, repo_id: str | None = None) -> str:
    record, scores = read_record(folder), read_scores(folder)
    assert record.direction, "only a checkpoint with a record has a card"
    name = repo_id.partition("/")[2] if repo_id else f"synlse-{record.direction}"
    if repo_id:
        location = f'\nname = "{repo_id}"'
    elif folder.parent == SHIPPED:
        location = f'\nfrom synlse_model import pretrained_path\n\nname = pretrained_path("{record.direction}")'
    else:
        location = '\nname = "."  # the folder of this card'
    example = record.prefix + (" " if record.prefix.startswith(">>") else "") + EXAMPLES[record.direction]
    recipe = yaml.safe_dump(record.recipe, sort_keys=False, allow_unicode=True, width=120)
    limits = LIMITS.format(tokens=record.recipe["data"]["max_tokens"])
    is_synthetic = any(stage.data["name"] in ("main", "rulse") for stage in _stages(record))
    kind = KINDS[_stages(record)[0].recipe["model"]["kind"]] + " and then further" * bool(record.parent)
    sections = [
        f"---\n{yaml.safe_dump(_metadata(name, record, scores), sort_keys=False, allow_unicode=True)}---",
        f"# {name}",
        f"Translates {TASKS[record.direction]} (`{record.direction}`). {kind}, with "
        f"{record.training['parameters'] / 1e6:.1f} million parameters. Made with synLSE.",
        "## Use",
        USAGE.format(location=location, example=example.lower() if record.gloss_case == "lower" else example),
        "## Scores",
        _scores(scores),
        "## Limits",
        f"{limits}\n{SYNTHETIC}" if is_synthetic else limits,
        "## Data and training",
        *(_stage(stage) for stage in _stages(record)),
        *dict.fromkeys(as_text(credit) for stage in _stages(record) if (credit := stage.recipe.get("credit"))),
        "## Recipe",
        f"```yaml\n{recipe}```",
    ]
    return "\n\n".join(sections) + "\n"


def _stages(record: Record) -> list[Record]:
    return [*(_stages(as_record(record.parent)) if record.parent else []), record]


def _metadata(name: str, record: Record, scores: list[dict[str, Any]]) -> dict[str, Any]:
    results = [
        {
            "task": {"type": "translation", "name": record.direction},
            "dataset": {"type": "synlse", "name": f"synLSE {row['data']}", "config": row["data"], "split": row["split"]}
            if row["split"] != "file"
            else {"type": "custom", "name": row["data"]},
            "metrics": [{"type": key, "name": title, "value": round(row[key], 2)} for key, title in TITLES.items()],
        }
        for row in scores
        if (row["system"], row["source"]) == ("model", "all")
    ]
    metadata = {
        "language": ["de", "gsg"] if record.data["name"] == "phoenix" else ["es", "ssp"],
        "license": record.recipe.get("license"),
        "library_name": "transformers",
        "pipeline_tag": "translation",
        "tags": ["sign-language", "gloss", record.direction],
        "model-index": [{"name": name, "results": results}] if results else None,
    }
    return {key: value for key, value in metadata.items() if value}


def _scores(scores: list[dict[str, Any]]) -> str:
    if not scores:
        return "Not yet scored on a test set. `synlse-model evaluate --record` adds scores to this card."
    legend = (
        "In brackets: 95% bootstrap intervals. Baselines: `nearest` answers with the translation of the closest "
        "training sentence, `copy` with its input, and `rulse` is the rule system. The scores are those of "
        "`synlse-model translate`, which mends miscopied names and numbers in synLSE's notation and, for a gloss2text "
        "model that learnt from `main`, takes the beam's output that loses the fewest signs. `generate` does neither."
    )
    return "\n\n".join(
        [main_scores(scores), legend, "\n".join(f"- {line}" for line in copying_scores(scores) + signatures(scores))]
    )


def _stage(record: Record) -> str:
    data, training, hardware = record.data, record.training, record.training["hardware"]
    left_out = {**data["left_out"], "too_long": data["too_long"]}
    sources = ", ".join(f"{source} {count:,}" for source, count in data["sources"].items())
    facts = {
        "Started from": "the stage above"
        if record.parent
        else record.recipe["model"]["checkpoint"] or "random weights",
        "Pairs": f"{data['train']:,} ({sources})",
        "Left out": ", ".join(f"{count:,} {reason.replace('_', ' ')}" for reason, count in left_out.items() if count)
        or "none",
        "Validation": f"{data['validation']:,} pairs{', carved from train' if data['validation_carved'] else ''}: "
        + ", ".join(f"{key} {value:.2f}" for key, value in training["validation"].items()),
        "Run": f"seed {record.recipe['seed']}, {training['steps']:,} steps, {training['epochs']:.1f} epochs, "
        f"{training['minutes']:.1f} minutes, {training['precision']}",
        "Weights": "mean of steps " + ", ".join(map(str, training["selected_steps"])),
        "Hardware": ", ".join(value if key == "device" else f"{key}: {value}" for key, value in hardware.items()),
    }
    if len(training["selected_steps"]) == 1:
        facts["Weights"] = f"step {training['selected_steps'][0]}"
    if vectors := data.get("vectors"):
        facts["Word vectors"] = (
            f"{record.recipe['model']['vectors']}, for {vectors['covered']:,} of {vectors['words']:,} words"
        )
    return table(["Data", as_text(data["name"])], ([key, as_text(value)] for key, value in facts.items()))
