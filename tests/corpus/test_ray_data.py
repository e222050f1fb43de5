import importlib.util
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from rulse.corpus import build_corpus
from rulse.files.tables import read_table
from rulse.files.text import write_lines

ON_RAY = """
import json, pathlib, sys
import ray
from rulse import Glosser
from rulse.corpus.ray_data import gloss_dataset

source, output = map(pathlib.Path, sys.argv[1:])
ray.init(address="local", num_cpus=2, num_gpus=0, include_dashboard=False, object_store_memory=100_000_000)
assert ray.util.get_node_ip_address() == "127.0.0.1"
lines = [{"text": line} for line in source.read_text("utf-8").splitlines()]
glossed = gloss_dataset(ray.data.from_items(lines, override_num_blocks=4), Glosser(), workers=2, batch_size=4)
output.write_text(json.dumps(glossed.take_all()))
ray.shutdown()
"""


@pytest.mark.skipif(not importlib.util.find_spec("ray"), reason="the ray extra is not installed")
def test_ray_gives_the_same_rows(tmp_path, glosser, texts):
    write_lines(tmp_path / "in.txt", ["", "...", " Hola. ", *texts])
    build_corpus(tmp_path / "in.txt", tmp_path / "local.jsonl", glosser)
    with tempfile.TemporaryDirectory() as home:  # a short path, for Ray's sockets
        # Without this file Ray asks cloud metadata services where it runs, even with usage statistics off.
        Path(home, "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
        environment = {name: value for name, value in os.environ.items() if not name.startswith("RAY_")} | {
            "HOME": home,
            "RAY_TMPDIR": home,
            "RAY_USAGE_STATS_ENABLED": "0",
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # loopback only, on Linux too
        }
        command = [sys.executable, "-c", ON_RAY, tmp_path / "in.txt", tmp_path / "ray.json"]
        subprocess.run(command, env=environment, check=True, timeout=300)
    assert json.loads((tmp_path / "ray.json").read_text()) == [row for _, row in read_table(tmp_path / "local.jsonl")]
