"""The README's examples run as written. `.ci/run` covers its `make` commands, and tests/demo the demo."""

import os
import re
import subprocess
import sys
from itertools import islice
from pathlib import Path

import pytest

import rulse
from rulse.files.tables import write_table
from synlse_data.everyday import everyday_sentences

ROOT = Path(__file__).parents[1]
README = (ROOT / "README.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", README, re.DOTALL)


def test_the_examples_run_in_order(tmp_path):
    texts = [text for _, text in islice(everyday_sentences(), 40)]
    write_table(tmp_path / "pairs.csv", ["text", "gloss"], zip(texts, rulse.Glosser().gloss_batch(texts), strict=True))
    (tmp_path / "mirror").mkdir()  # an empty mirror keeps the build off the network
    environment = os.environ | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "SYNLSE_MIRROR": str(tmp_path / "mirror"),
        "HF_HOME": str(tmp_path / "cache"),
        "HF_HUB_OFFLINE": "1",
    }
    lines = [line for block in blocks("sh") for line in block.splitlines() if not line.startswith("make ")]
    commands = [["bash", "-c", line] for line in lines] + [[sys.executable, "-c", code] for code in blocks("python")]
    for command in commands:
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, (command, done.stderr)
    assert (tmp_path / "runs/mine/model/model.safetensors").is_file()


def test_the_glosses_shown_are_todays():
    shown = re.findall(r"""gloss(?: TEXT=| |\()["'](.+?)["']\)? +# '?([^a-z'\n]+)""", README)
    assert len(shown) == 3
    assert [(text, rulse.gloss(text)) for text, _ in shown] == shown


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
