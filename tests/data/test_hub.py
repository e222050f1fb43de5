import pytest
from huggingface_hub import hf_hub_download

from rulse.errors import UserError
from synlse_data.hub import upload

pytestmark = pytest.mark.usefixtures("no_waiting")
FILES = {"README.md": b"---\nlicense: mit\n---\nA card", "weights/model.bin": bytes(range(256)) * 9000}


@pytest.mark.parametrize("kind", ["dataset", "model", "space"])
def test_upload_is_one_private_commit_that_the_client_reads_back(hub, kind):
    result = upload(FILES, "lab/x", kind, message="First")

    repo = hub.repos[kind, "lab/x"]
    assert (repo.files, repo.commits, repo.private, repo.large) == (FILES, ["First"], True, {"weights/model.bin"})
    assert result.url == hub.url + repo.path
    with open(hf_hub_download("lab/x", "weights/model.bin", repo_type=kind), "rb") as file:  # noqa: PTH123
        assert file.read() == FILES["weights/model.bin"]


def test_dry_run_needs_no_token_and_sends_nothing(hub, monkeypatch):
    monkeypatch.delenv("HF_TOKEN")
    assert "weights/model.bin" in str(upload(FILES, "lab/x", "model", message="m", dry_run=True))
    with pytest.raises(UserError, match="No Hugging Face token"):
        upload(FILES, "lab/x", "model", message="m")
    assert hub.requests == []


def test_private_upload_never_lands_in_a_public_repository(hub):
    hub.add("model", "lab/x", {})
    with pytest.raises(UserError, match="exists and is public"):
        upload(FILES, "lab/x", "model", message="m")
    assert hub.repos["model", "lab/x"].files == {}


def test_public_upload_opens_a_private_repository(hub):
    hub.add("model", "lab/x", {}, private=True)
    upload(FILES, "lab/x", "model", message="m", public=True)
    assert not hub.repos["model", "lab/x"].private


def test_only_replaced_files_are_deleted(hub):
    hub.add("model", "lab/x", {"weights/old.bin": b"old", "NOTES.md": b"theirs"}, private=True)
    upload(FILES, "lab/x", "model", message="m", replaces=["weights/*"])
    assert set(hub.repos["model", "lab/x"].files) == {*FILES, "NOTES.md"}


@pytest.mark.parametrize("step", ["create", "validate-yaml", "preupload", "blobs", "commit"])
@pytest.mark.parametrize(
    ("status", "message"), [(401, "token"), (403, "refused access"), (429, "limiting"), (500, "server error")]
)
def test_a_fault_is_explained_commits_nothing_and_can_be_retried(hub, step, status, message):
    hub.fail(status, step, times=10)
    with pytest.raises(UserError, match=message):
        upload(FILES, "lab/x", "model", message="m")
    assert not any(repo.files for repo in hub.repos.values())

    hub.faults.clear()
    upload(FILES, "lab/x", "model", message="m")
    assert hub.repos["model", "lab/x"].commits == ["m"]


def test_a_hub_that_is_down_is_explained(hub):
    hub.shutdown()
    hub.server_close()
    with pytest.raises(UserError, match="Cannot reach the Hub"):
        upload(FILES, "lab/x", "model", message="m")


@pytest.mark.parametrize("name", ["synlse", "a/b/c", "my lab/x"])
def test_a_bad_name_is_refused(name):
    with pytest.raises(UserError, match="NAMESPACE/NAME"):
        upload(FILES, name, "model", message="m", dry_run=True)
