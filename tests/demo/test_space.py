import io
import os
import signal
import socket
import subprocess
import sys
import zipfile
from importlib.metadata import version

import pytest
import yaml
from click.testing import CliRunner
from gradio_client import Client
from wheel.wheelfile import WheelFile

from rulse.errors import UserError
from synlse_demo.cli import synlse_demo
from synlse_demo.models import load_model
from synlse_model import Translator, pretrained_path

WHEEL = f"synlse-{version('synlse')}-py3-none-any.whl"
FILES = {"README.md", "app.py", "requirements.txt", WHEEL}


def command(*arguments):
    result = CliRunner().invoke(synlse_demo, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.fixture(scope="module")
def space(tmp_path_factory):
    folder = tmp_path_factory.mktemp("space")
    command("space", folder)
    return folder


def test_the_space_is_whole(space):
    assert {path.name for path in space.iterdir()} == FILES
    card = yaml.safe_load((space / "README.md").read_text().split("---")[1])
    assert (card["sdk"], card["sdk_version"], card["app_file"]) == ("gradio", version("gradio"), "app.py")
    pins = (space / "requirements.txt").read_text().split()
    assert {f"{name}=={version(name)}" for name in ("gradio", "pebble", "ctranslate2", "click")} <= set(pins)
    assert not [pin for pin in pins if pin.startswith(("synlse", "stanza")) or "+" in pin]
    with WheelFile(space / WHEEL) as wheel:  # which checks what it reads against RECORD
        assert b"synlse-demo" in wheel.read(f"{wheel.dist_info_path}/entry_points.txt")
        assert wheel.read("rulse/grammar/lse.tsv")
        assert not [name for name in wheel.namelist() if "__pycache__" in name]


def test_other_peoples_files_are_not_overwritten(tmp_path):
    (tmp_path / "README.md").write_text("mine")
    with pytest.raises(UserError, match="not a synLSE Space"):
        command("space", tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_the_packed_copy_updates_a_space_with_the_same_files(space, tmp_path):
    """The wheel's own code runs here, away from the checkout."""
    (tmp_path / "synlse-0.0.1-py3-none-any.whl").touch()
    (tmp_path / "notes.txt").touch()
    subprocess.run([sys.executable, "app.py", "space", tmp_path], cwd=space, check=True)
    assert {path.name for path in tmp_path.iterdir()} == FILES | {"notes.txt"}
    with zipfile.ZipFile(space / WHEEL) as first, zipfile.ZipFile(tmp_path / WHEEL) as second:
        assert first.namelist() == second.namelist()
        assert first.read("synlse_demo/space_files/app.py") == (tmp_path / "app.py").read_bytes()


def test_the_space_serves_without_a_model_and_cleans_up(space, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    settings = {"GRADIO_SERVER_NAME": "localhost", "TMPDIR": str(tmp_path)}
    missing = [f"--{direction}={tmp_path / 'none' / direction}" for direction in ("text2gloss", "gloss2text")]
    arguments = [sys.executable, "app.py", f"--port={port}", *missing]
    with subprocess.Popen(arguments, cwd=space, env=os.environ | settings, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = server.stdout.readline().split()[-1]
            assert url == f"http://127.0.0.1:{port}/"
            client = Client(url, verbose=False, analytics_enabled=False)
            answer = client.predict("El niño come pan.", api_name="/compare")
            assert answer["sentences"][0]["rulse"]["gloss"] == "NIÑO PAN COMER"
            assert "There is no model" in answer["marian_error"]
            assert client.predict("Pan", api_name="/try_rules")["faults"] == []
            client.close()
        finally:
            server.send_signal(signal.SIGTERM)
    assert server.returncode == 128 + signal.SIGTERM
    assert not list(tmp_path.glob("synlse-*"))


def test_a_checkpoint_is_chosen_by_hub_id(hub, monkeypatch, tmp_path):
    monkeypatch.setenv("SYNLSE_CACHE", str(tmp_path / "cache"))
    hub.add("model", "lab/mine", {path.name: path.read_bytes() for path in pretrained_path("text2gloss").iterdir()})
    model = load_model("text2gloss", "lab/mine")
    assert (model.name, model.failure) == ("lab/mine", "")
    assert model.translator.translate("Hola.") == Translator("text2gloss").translate("Hola.")


def test_push_is_private_and_replaces_an_older_wheel(hub):
    assert "Dry run" in command("push", "lab/demo", "--dry-run") and not hub.requests
    hub.add("space", "lab/demo", {"synlse-0.0.1-py3-none-any.whl": b"old"}, private=True)
    assert "private space lab/demo" in command("push", "lab/demo")
    repo = hub.repos["space", "lab/demo"]
    assert repo.files.keys() == FILES and repo.private
    assert "rulse/glosser.py" in zipfile.ZipFile(io.BytesIO(repo.files[WHEEL])).namelist()


def test_help_imports_nothing_heavy():
    code = "import sys, synlse_demo.cli; assert not {'gradio', 'numpy', 'torch'} & sys.modules.keys()"
    subprocess.run([sys.executable, "-c", code], check=True)
