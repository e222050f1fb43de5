import re
from pathlib import Path

import pytest

from synlse_model import Translator, pretrained_path, pretrained_scores
from synlse_model.card import make_card
from synlse_model.directions import DIRECTIONS

ROOT = Path(__file__).parents[2]


def test_the_checkpoints_fit_in_30_mb():
    assert sum(path.stat().st_size for way in DIRECTIONS for path in pretrained_path(way).iterdir()) <= 30e6


@pytest.mark.parametrize(("direction", "word"), [("text2gloss", "COCHE"), ("gloss2text", "coche")])
def test_the_card_is_current_and_its_snippet_agrees_with_the_translator(direction, word, capsys):
    card = (ROOT / "model_cards" / f"{direction}.md").read_text("utf-8")
    assert card == make_card(pretrained_path(direction))
    snippet = re.search(r"```python\n(.*?)```", card, re.DOTALL)[1]
    exec(snippet, {})
    output = capsys.readouterr().out.strip()
    assert word in output
    example = re.search(r"tokenizer\(\['(.*)'\]", snippet)[1]
    assert Translator(direction, precision="float32").translate(example) == output


@pytest.mark.parametrize("direction", DIRECTIONS)
def test_the_recorded_scores_beat_the_nearest_sentence(direction):
    bleu = {
        row["system"]: row["bleu"]
        for row in pretrained_scores(direction)
        if (row["data"], row["source"]) == ("main", "all")
    }
    assert bleu["model"] > bleu["nearest"]


def test_names_numbers_and_negation_reach_the_glosses():
    signs = Translator("text2gloss").translate("Maialen no tiene 437 libros.").split()
    assert {"MAIALEN-NP", "437"} <= set(signs)
    assert any("NO" in sign.split("-") for sign in signs)


def test_glosses_become_written_spanish():
    translator = Translator("gloss2text")
    assert re.fullmatch(r"¿Dónde vives( tú)?\?", translator.translate("tú vivir dónde"))
    assert re.fullmatch(r"Maialen tiene 437 libros\.", translator.translate("M+A+I+A+L+E+N LIBRO(S) 437 TENER"))


def test_the_manual_names_every_recipe_and_key():
    from synlse_model.recipe import Recipe, recipe_names

    words = set(
        re.findall(r"[\w-]+", " ".join(re.findall(r"`([^`\n]+)`", (ROOT / "docs" / "models.md").read_text("utf-8"))))
    )
    keys = [
        key for name, value in Recipe().model_dump().items() for key in (value if isinstance(value, dict) else [name])
    ]
    assert not {*recipe_names(), *keys} - words
