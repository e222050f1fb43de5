"""A Hugging Face Hub on loopback, for the real clients: datasets, models and Spaces.

from stand_in_hub import hub  # the fixture; it also points this process at the stand-in

hub.repos["dataset", "lab/synlse"].files   # also .private, .commits, .large, .sdk
hub.fail(500, "commit")                    # the next request whose path contains "commit"
hub.python("print(load_dataset(...))")     # a fresh interpreter; other subprocesses inherit os.environ
"""

import base64
import hashlib
import json
import re
import subprocess
import sys
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from urllib.parse import parse_qs, unquote, urlsplit

import pytest
import yaml

TOKEN = "hf_standin"
LARGE_SUFFIXES = (".parquet", ".safetensors", ".bin", ".onnx")
LARGE_BYTES = 1_000_000
API = r"/api/(?P<kind>dataset|model|space)s/(?P<name>[^/]+/[^/]+)"
WEB = r"(?:/(?P<kind>dataset|space)s)?/(?P<name>[^/]+/[^/]+)"


@dataclass
class Repo:
    kind: str
    name: str
    private: bool = False
    sdk: str | None = None
    files: dict[str, bytes] = field(default_factory=dict)
    large: set[str] = field(default_factory=set)  # the paths that came by large-file upload
    commits: list[str] = field(default_factory=list)  # their messages

    @property
    def sha(self):
        return hashlib.sha1(repr([(path, digest(data)) for path, data in self.files.items()]).encode()).hexdigest()

    @property
    def path(self):
        return f"/{self.name}" if self.kind == "model" else f"/{self.kind}s/{self.name}"

    def entries(self):
        folders = {str(parent) for path in self.files for parent in PurePosixPath(path).parents} - {"."}
        return [{"type": "directory", "path": path, "oid": "0" * 40, "size": 0} for path in sorted(folders)] + [
            {"type": "file", "path": path, "oid": digest(data)[:40], "size": len(data)}
            for path, data in self.files.items()
        ]


def digest(data):
    return hashlib.sha256(data).hexdigest()


def front_matter(card):
    match = re.match(r"---\n(.*?)\n---", card, re.DOTALL)
    return yaml.safe_load(match[1]) if match else None


def refusal(status, message, code=None):
    headers = {"X-Error-Message": message} | ({"X-Error-Code": code} if code else {})
    return status, {"error": message}, headers


class StandInHub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.repos = {}
        self.blobs = {}
        self.faults = []
        self.requests = []

    def add(self, kind, name, files, private=False):
        self.repos[kind, name] = Repo(kind, name, private, files=dict(files))

    def fail(self, status, path="", times=1):
        """Answer `status` to the next `times` requests whose path contains `path`."""
        self.faults += [(status, path)] * times

    def environment(self, home):
        return {
            "HF_ENDPOINT": self.url,
            "HF_TOKEN": TOKEN,
            "HF_HOME": str(home),
            "HF_HUB_CACHE": str(home / "hub"),
            "HF_DATASETS_CACHE": str(home / "datasets"),
            "HF_HUB_OFFLINE": "0",
            "HF_DATASETS_OFFLINE": "0",
            # Without these the clients turn to other hosts.
            "HF_HUB_DISABLE_XET": "1",
            "HF_HUB_DISABLE_TELEMETRY": "1",
            "HF_UPDATE_DOWNLOAD_COUNTS": "0",
        }

    def connect(self, monkeypatch, home):
        """Point subprocesses and this process, whose clients read their settings at import, at the stand-in."""
        import datasets.config
        from huggingface_hub import constants, hf_api

        for name, value in self.environment(home).items():
            monkeypatch.setenv(name, value)
        settings = {
            constants: {
                "ENDPOINT": self.url,
                "HUGGINGFACE_CO_URL_TEMPLATE": self.url + "/{repo_id}/resolve/{revision}/{filename}",
                "HF_HUB_CACHE": str(home / "hub"),
                "HF_TOKEN_PATH": str(home / "token"),
                "HF_HUB_OFFLINE": False,
                "HF_HUB_DISABLE_XET": True,
                "HF_HUB_DISABLE_TELEMETRY": True,
            },
            hf_api.api: {"endpoint": self.url},
            datasets.config: {
                "HF_ENDPOINT": self.url,
                "HUB_DATASETS_URL": self.url + "/datasets/{repo_id}/resolve/{revision}/{path}",
                "HF_DATASETS_CACHE": home / "datasets",
                "DOWNLOADED_DATASETS_PATH": home / "datasets" / "downloads",
                "HF_HUB_OFFLINE": False,
                "HF_UPDATE_DOWNLOAD_COUNTS": False,
                "USE_PARQUET_EXPORT": False,
            },
        }
        for owner, values in settings.items():
            for name, value in values.items():
                monkeypatch.setattr(owner, name, value)

    def python(self, code, cwd=None):
        """Run `code` in a fresh interpreter that has `load_dataset`, and return what it prints."""
        prelude = "import datasets; from datasets import load_dataset; datasets.config.USE_PARQUET_EXPORT = False\n"
        done = subprocess.run([sys.executable, "-c", prelude + code], cwd=cwd, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout


class Handler(BaseHTTPRequestHandler):
    ROUTES = (
        ("POST", r"/api/repos/create", "create"),
        ("POST", r"/api/validate-yaml", "validate"),
        ("PUT", r"/blobs/(?P<oid>\w+)", "store_blob"),
        ("GET", API + r"(?:/revision/[^/]+)?", "info"),
        ("GET", API + r"/tree/[^/]+/?(?P<folder>.*)", "tree"),
        ("POST", API + r"/paths-info/[^/]+", "paths_info"),
        ("POST", API + r"/preupload/[^/]+", "preupload"),
        ("POST", API + r"/commit/[^/]+", "commit"),
        ("PUT", API + r"/settings", "settings"),
        ("POST", WEB + r"\.git/info/lfs/objects/batch", "batch"),
        ("GET", WEB + r"/resolve/[^/]+/(?P<path>.+)", "resolve"),
    )
    WRITES = frozenset({"create", "preupload", "commit", "settings", "batch"})

    def respond(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status, content, headers = self.route(unquote(urlsplit(self.path).path))
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(data), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(data)

    do_GET = do_HEAD = do_POST = do_PUT = respond

    def log_message(self, *args):
        pass

    def route(self, path):
        hub = self.server
        hub.requests.append((self.command, path))
        for fault in hub.faults:
            if fault[1] in path:
                hub.faults.remove(fault)
                return refusal(fault[0], "Injected fault")
        signed_in = self.headers.get("Authorization") == f"Bearer {TOKEN}"
        for method, pattern, action in self.ROUTES:
            if method != self.command.replace("HEAD", "GET") or not (match := re.fullmatch(pattern, path)):
                continue
            if action in self.WRITES and not signed_in:
                return refusal(401, "Invalid credentials in Authorization header")
            arguments = match.groupdict()
            if "name" in arguments:
                repo = hub.repos.get((arguments.pop("kind") or "model", arguments.pop("name")))
                if repo is None or (repo.private and not signed_in):
                    return refusal(404, "Repository not found", "RepoNotFound")
                arguments["repo"] = repo
            return getattr(self, action)(**arguments)
        return refusal(404, "No such route")

    def create(self):
        asked = json.loads(self.body)
        name = f"{asked['organization']}/{asked['name']}"
        new = Repo(asked.get("type", "model"), name, asked.get("visibility") == "private", asked.get("sdk"))
        repo = self.server.repos.setdefault((new.kind, name), new)
        return 200 if repo is new else 409, {"url": self.server.url + repo.path}, {}

    def validate(self):
        try:
            front_matter(json.loads(self.body)["content"])
        except yaml.YAMLError as error:
            return 400, {"errors": [{"message": str(error)}]}, {}
        return 200, {}, {}

    def settings(self, repo):
        repo.private = json.loads(self.body)["visibility"] == "private"
        return 200, {}, {}

    def info(self, repo):
        card = front_matter(repo.files.get("README.md", b"").decode())
        siblings = [{"rfilename": path} for path in repo.files]
        info = {"id": repo.name, "sha": repo.sha, "private": repo.private, "siblings": siblings, "cardData": card}
        return 200, info, {}

    def tree(self, repo, folder):
        recursive = "recursive=true" in self.path.lower()
        prefix = folder + "/" if folder else ""
        below = [entry for entry in repo.entries() if entry["path"].startswith(prefix)]
        if folder and not below:
            return refusal(404, "Entry not found", "EntryNotFound")
        return 200, [entry for entry in below if recursive or "/" not in entry["path"].removeprefix(prefix)], {}

    def paths_info(self, repo):
        paths = parse_qs(self.body.decode())["paths"]
        return 200, [entry for entry in repo.entries() if entry["path"] in paths], {}

    def preupload(self, repo):
        def mode(file):
            return "lfs" if file["path"].endswith(LARGE_SUFFIXES) or file["size"] > LARGE_BYTES else "regular"

        files = json.loads(self.body)["files"]
        return 200, {"files": [{"path": f["path"], "uploadMode": mode(f), "shouldIgnore": False} for f in files]}, {}

    def batch(self, repo):
        objects = json.loads(self.body)["objects"]
        for blob in objects:
            if blob["oid"] not in self.server.blobs:
                blob["actions"] = {"upload": {"href": f"{self.server.url}/blobs/{blob['oid']}"}}
        return 200, {"transfer": "basic", "objects": objects}, {}

    def store_blob(self, oid):
        if digest(self.body) != oid:
            return refusal(400, "Wrong digest")
        self.server.blobs[oid] = self.body
        return 200, {}, {}

    def commit(self, repo):
        for operation in map(json.loads, self.body.splitlines()):
            key, value = operation["key"], operation["value"]
            if key == "header":
                repo.commits.append(value["summary"])
            elif key == "file":
                repo.files[value["path"]] = base64.b64decode(value["content"])
            elif key == "lfsFile":
                repo.files[value["path"]] = self.server.blobs[value["oid"]]
                repo.large.add(value["path"])
            else:
                del repo.files[value["path"]]
        return 200, {"commitOid": repo.sha, "commitUrl": f"{self.server.url}{repo.path}/commit/{repo.sha}"}, {}

    def resolve(self, repo, path):
        if path not in repo.files:
            return refusal(404, "Entry not found", "EntryNotFound")
        data = repo.files[path]
        headers = {"ETag": f'"{digest(data)}"', "X-Repo-Commit": repo.sha, "Accept-Ranges": "bytes"}
        if span := re.fullmatch(r"bytes=(\d+)-(\d*)", self.headers.get("Range", "")):
            first, last = int(span[1]), min(int(span[2] or len(data)), len(data) - 1)
            return 206, data[first : last + 1], headers | {"Content-Range": f"bytes {first}-{last}/{len(data)}"}
        return 200, data, headers


@contextmanager
def serving(server):
    """Run an http.server in a thread for the length of the block."""
    with server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@pytest.fixture
def hub(monkeypatch, tmp_path):
    with serving(StandInHub()) as server:
        server.connect(monkeypatch, tmp_path / "hf-home")
        yield server
