"""The command as a real process: pipes, signals and a full disk."""

import os
import resource
import select
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from subprocess import PIPE

import psutil
import pytest

from rulse import gloss

RULSE = [sys.executable, "-m", "rulse"]
LINE = "El niño come pan."


@contextmanager
def started(*arguments, **options):
    with subprocess.Popen(
        [*RULSE, *arguments], stdin=PIPE, stdout=PIPE, stderr=PIPE, bufsize=0, start_new_session=True, **options
    ) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


def test_help_loads_nothing_heavy():
    report = subprocess.run([sys.executable, "-X", "importtime", *RULSE[1:], "--help"], capture_output=True, text=True)
    assert "corpus" in report.stdout
    loaded = {line.rsplit("|", 1)[-1].strip() for line in report.stderr.splitlines()}
    assert not loaded & {"numpy", "onnxruntime", "pyarrow", "openpyxl", "tqdm", "torch", "datasets", "pysubs2"}


def test_a_slow_pipe_is_answered_line_by_line_in_any_locale():
    ascii_locale = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    with started("gloss", "--jobs", "2", env=ascii_locale) as process:
        for line, count in ((LINE, 1), ("", 1), ("Sí.", 1100), (LINE, 1)):
            process.stdin.write(f"{line}\n".encode() * count)
            expected = f"{gloss(line)}\n".encode()
            for _ in range(count):
                assert select.select([process.stdout], [], [], 60)[0]
                assert process.stdout.readline() == expected
        assert (*process.communicate(), process.returncode) == (b"", b"", 0)


@pytest.mark.parametrize("command", [("gloss", "-i", "in.txt"), ("corpus", "in.txt", "-q", "-o", "-")])
def test_a_closed_pipe_is_quiet(tmp_path, command):
    (tmp_path / "in.txt").write_text(f"{LINE}\n" * 100_000, "utf-8")
    with started(*command, "--jobs", "2", cwd=tmp_path) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 1)


@pytest.mark.parametrize(
    ("stop", "status", "message"),
    [
        (lambda parent, workers: os.killpg(parent.pid, signal.SIGINT), 130, "Error: Interrupted."),
        (lambda parent, workers: parent.terminate(), 143, ""),
        (lambda parent, workers: parent.kill(), -9, ""),
        (lambda parent, workers: workers[0].kill(), 1, "Error: A worker process died"),
    ],
    ids=["ctrl-c", "terminated", "killed", "dead worker"],
)
def test_a_stopped_run_loses_nothing_and_can_be_repeated(rulse, tmp_path, stop, status, message):
    source, output = tmp_path / "in.txt", tmp_path / "out.tsv"
    source.write_text(f"{LINE}\n" * 200_000, "utf-8")
    output.write_text("earlier")
    command = ["corpus", source, "-o", output, "--jobs", "2", "--quiet"]
    with started(*command) as process:
        wait_for(lambda: any(path.stat().st_size for path in tmp_path.glob(".*/*/out.tsv")))
        stop(process, psutil.Process(process.pid).children())
        messages = process.communicate(timeout=60)[1].decode().strip()  # returns once the workers are gone too
    assert process.returncode == status
    assert messages.startswith(message) and len(messages.splitlines()) == bool(message)
    assert output.read_text() == "earlier"
    if status != -9:
        assert set(tmp_path.iterdir()) == {source, output}

    source.write_text(LINE, "utf-8")
    assert rulse(*command)[0] == 0
    assert output.read_text("utf-8") == f"text\tgloss\n{LINE}\t{gloss(LINE)}\n"
    assert set(tmp_path.iterdir()) == {source, output}


@pytest.mark.parametrize("name", ["out.csv", "out.jsonl.gz", "out.parquet", "out.xlsx"])
def test_a_full_disk(tmp_path, name):
    (tmp_path / "in.txt").write_text("".join(f"Tengo {n} años.\n" for n in range(300)), "utf-8")
    (tmp_path / name).write_text("earlier")
    done = subprocess.run(
        [*RULSE, "corpus", "in.txt", "-o", name, "--quiet"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500)),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr
    assert "Cannot write" in done.stderr
    assert (tmp_path / name).read_text() == "earlier"
    assert len(list(tmp_path.iterdir())) == 2


def test_redirected_input_is_not_overwritten(tmp_path):
    (tmp_path / "in.txt").write_text("Hola.\n")
    with (tmp_path / "in.txt").open() as source:
        done = subprocess.run([*RULSE, "gloss", "-o", tmp_path / "in.txt"], stdin=source, capture_output=True)
    assert b"overwrite the input" in done.stderr
    assert (tmp_path / "in.txt").read_text() == "Hola.\n"
