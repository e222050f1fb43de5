import io
import json

import pytest

from synlse_data.folder import load_split
from synlse_data.manifest import Manifest


def test_push_then_load_dataset(cli, hub, dataset, snapshot):
    own = snapshot(dataset)
    (dataset / ".env").write_text("private")
    (dataset / "data/main/draft.parquet").write_text("private")
    cli("push", "lab/synlse")

    repo = hub.repos["dataset", "lab/synlse"]
    assert (repo.files, repo.private, len(repo.commits)) == (own, True, 1)
    assert "data/main/train.parquet" in repo.large
    script = """
import json
print(json.dumps([
    load_dataset("lab/synlse")["test"].to_list(),
    list(load_dataset("lab/synlse", "vallse", streaming=True)["uvigo"]),
]))"""
    expected = [load_split(dataset, "main", "test").to_pylist(), load_split(dataset, "vallse", "uvigo").to_pylist()]
    assert json.loads(hub.python(script)) == expected


def test_a_second_push_removes_old_splits(cli, hub, dataset, mirror):
    cli("push", "lab/synlse")
    cli("build", "--mirror", mirror, "--config", "phoenix")
    cli("push", "lab/synlse")
    assert set(hub.repos["dataset", "lab/synlse"].files) == set(Manifest.read(dataset).own_files())


@pytest.mark.parametrize(("typed", "status"), [("y\n", 0), ("\n", 1), ("", 1)])
def test_a_public_push_lists_unlicensed_sources_and_asks(cli, hub, dataset, monkeypatch, typed, status):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    shown = cli("push", "lab/synlse", "--public", status=status).err

    assert "  frases\n" in shown and "  rulse\n" in shown and "everyday" not in shown
    assert [repo.private for repo in hub.repos.values()] == ([] if status else [False])


def test_dry_run_lists_the_files_and_sends_nothing(cli, hub, dataset):
    assert "data/main/train.parquet" in cli("push", "lab/synlse", "--public", "--dry-run").out
    assert hub.requests == []


def test_a_build_with_missing_sources_is_refused_unless_allowed(cli, hub, mirror):
    cli("build", "--mirror", mirror)
    assert "lacks the sources tatoeba" in cli("push", "lab/synlse", status=1).err
    assert hub.requests == []
    cli("push", "lab/synlse", "--allow-missing")


def test_an_edited_split_or_a_wrong_token_is_refused(cli, hub, dataset, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "hf_expired")
    assert "did not accept your token" in cli("push", "lab/synlse", status=1).err
    (dataset / "data/main/test.parquet").write_bytes(b"")
    assert "has changed since the build" in cli("push", "lab/synlse", status=1).err
    assert hub.repos == {}
