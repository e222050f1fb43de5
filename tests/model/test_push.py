import re
import shutil

import pytest
from huggingface_hub import ModelCard

from rulse.errors import UserError
from synlse_model import Translator


@pytest.fixture
def folder(learnt, tmp_path):
    return shutil.copytree(learnt, tmp_path / "model")


def test_a_pushed_model_is_private_scored_and_loads_by_its_cards_snippet(command, hub, folder, dataset, capsys):
    (folder / "notes.txt").write_text("private")
    command("evaluate", folder, "copy", "--direction=gloss2text", "--dataset", dataset, "--record")
    command("push", "lab/toy", "--model", folder)
    repo = hub.repos["model", "lab/toy"]
    assert repo.private
    assert len(repo.commits) == 1
    assert "notes.txt" not in repo.files
    card = ModelCard(repo.files["README.md"].decode())
    bleu = next(result for result in card.data.eval_results if result.metric_type == "bleu")
    assert (bleu.dataset_config, bleu.dataset_split) == ("main", "test")
    assert bleu.metric_value > 90
    assert all(fact in card.text for fact in ("seed 1", "CPU", "interpreter", "| copy "))
    assert str(folder.parent) not in card.content + repo.files["scores.json"].decode()

    exec(re.search(r"```python\n(.*?)```", card.text, re.DOTALL)[1], {})
    assert capsys.readouterr().out.startswith("El ")
    assert Translator("gloss2text", "lab/toy").translate("NIÑO PAN COMPRAR") == "El niño compra un pan."


def test_a_dry_run_sends_nothing_and_public_must_be_asked_for(command, hub, folder):
    assert "model.safetensors" in command("push", "lab/toy", "--model", folder, "--dry-run")
    assert not hub.requests
    command("push", "lab/toy", "--model", folder, "--public")
    assert not hub.repos["model", "lab/toy"].private


@pytest.mark.parametrize("status", [401, 429, 500])
def test_a_failed_push_is_explained_and_can_be_repeated(command, hub, folder, monkeypatch, status):
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    hub.fail(status, "commit", times=1)
    with pytest.raises(UserError, match=str(status)):
        command("push", "lab/toy", "--model", folder)
    assert not hub.repos["model", "lab/toy"].commits
    command("push", "lab/toy", "--model", folder)
    assert "model.safetensors" in hub.repos["model", "lab/toy"].files
