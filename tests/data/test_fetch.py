import bz2
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from stand_in_hub import serving
from synlse_data import fetch, sources
from synlse_data.folder import list_splits, load_split
from synlse_data.manifest import Manifest

pytestmark = pytest.mark.usefixtures("no_waiting")
VIGO = f"/{sources.AUTHORS_MODELS}/{sources.COMMITS[sources.AUTHORS_MODELS]}/data/dataset_VIGO_test.json"


class Files(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        fault = self.server.faults.pop() if self.path == VIGO and self.server.faults else None
        data = self.server.files[self.path] + (b" " if fault == "altered" else b"")
        self.send_response(fault if isinstance(fault, int) else 200)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data[:10] if fault == "cut" else data)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(upstream, monkeypatch):
    with serving(ThreadingHTTPServer(("127.0.0.1", 0), Files)) as server:
        server.requests, server.faults = [], []
        server.files = {f"/{fetch.TATOEBA_FILE}": bz2.compress('1\tspa\t"Hola", dijo él.\n2\tspa\tCanta.\n'.encode())}
        for name, data in upstream.items():
            repository = "/".join(name.split("/")[:2])
            server.files["/" + name.replace(repository, f"{repository}/{sources.COMMITS[repository]}")] = data
        for name in ("GITHUB_URL", "TATOEBA_URL"):
            monkeypatch.setattr(fetch, name, f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server


def test_sources_come_from_their_commits_once(server, cli):
    cli("build")
    cli("build")
    assert sorted(server.requests) == sorted(server.files)
    assert Manifest.read(Path("synlse")).missing == {}
    assert '"Hola", dijo él.' in load_split(Path("synlse"))["text"].to_pylist()


@pytest.mark.parametrize(
    ("fault", "cause"), [("altered", "wrong SHA-256 digest"), ("cut", "cut short"), (500, "answered 500")]
)
def test_a_bad_download_is_retried_then_refused(server, cli, fault, cause):
    server.faults = [fault] * (fetch.RETRIES + 1) + [fault] * fetch.RETRIES
    assert cause in cli("build", "--config", "vallse", status=1).err
    assert not Path("synlse").exists()

    cli("build", "--config", "vallse")
    assert list_splits(Path("synlse")) == {"vallse": ["authors", "uvigo"]}


def test_a_sign_in_page_is_not_cached_as_tatoeba(server, cli):
    export, server.files[f"/{fetch.TATOEBA_FILE}"] = server.files[f"/{fetch.TATOEBA_FILE}"], b"<html>"
    assert "not a bzip2 file" in cli("build").err
    server.files[f"/{fetch.TATOEBA_FILE}"] = export
    assert "Missing" not in cli("build").err


def test_without_a_network_main_is_built_from_the_packaged_sentences(server, cli):
    server.shutdown()
    server.server_close()
    result = cli("build")

    assert load_split(Path("synlse"))["source"].to_pylist() == ["everyday-model-written"]
    for source in ("tatoeba", "rulse", "transphoenix", "uvigo", "authors", "phoenix", "isignos"):
        assert f"Missing source {source}: cannot reach" in result.err
        assert f"Missing source {source}: cannot reach" in Path("synlse/README.md").read_text()


def test_a_mirror_downloads_nothing_and_names_altered_files(server, cli, mirror, monkeypatch):
    name = f"{sources.AUTHORS_RULES}/Corpus/corpus-test.csv"
    (mirror / name).write_text("Frase;Glosa\r\nAdiós.;ADIÓS\r\n", encoding="cp1252")
    monkeypatch.setenv("SYNLSE_MIRROR", str(mirror))

    assert f"{name} differs from its pin" in cli("build").err
    assert f"{name} differs from its pin" in Path("synlse/README.md").read_text()
    assert load_split(Path("synlse"), "vallse", "authors")["gloss"].to_pylist() == ["ADIÓS"]
    assert server.requests == []
