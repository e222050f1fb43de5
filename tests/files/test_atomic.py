import os
import subprocess
import sys
from pathlib import Path

import pytest

from rulse.errors import UserError
from rulse.files.atomic import atomic_file, atomic_folder


def test_a_failure_keeps_the_old_file(tmp_path):
    target = tmp_path / "a.txt"
    target.write_text("old")
    with pytest.raises(KeyboardInterrupt), atomic_file(target) as partial:
        partial.write_text("new")
        raise KeyboardInterrupt
    assert target.read_text() == "old"
    assert list(tmp_path.iterdir()) == [target]


def test_links_and_permissions_survive(tmp_path):
    target, link = tmp_path / "a.txt", tmp_path / "link.txt"
    target.touch(0o600)
    link.symlink_to(target)
    with atomic_file(link) as partial:
        partial.write_text("new")
    assert link.is_symlink()
    assert (target.read_text(), target.stat().st_mode & 0o777) == ("new", 0o600)


def test_a_pipe_is_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with atomic_file(tmp_path / "pipe") as partial:
        assert partial.is_fifo()


def test_a_second_writer_leaves_the_first_alone(tmp_path):
    with atomic_file(tmp_path / "a.txt") as first:
        first.write_text("first")
        with atomic_file(tmp_path / "a.txt") as second:
            second.write_text("second")
    assert (tmp_path / "a.txt").read_text() == "first"


def test_a_folder_is_replaced_whole(tmp_path):
    for name in ("old", "new"):
        with atomic_folder(tmp_path / "deep" / "out") as partial:
            (partial / name).touch()
    assert [path.name for path in sorted(tmp_path.rglob("*"))] == ["deep", "out", "new"]


def test_other_folders_are_not_replaced(tmp_path, monkeypatch):
    (tmp_path / "thesis.txt").touch()
    with pytest.raises(UserError, match="holds other files"), atomic_folder(tmp_path, marker="build.json"):
        pass
    monkeypatch.chdir(tmp_path)
    with pytest.raises(UserError, match="working in"), atomic_folder(Path()):
        pass
    assert (tmp_path / "thesis.txt").exists()


def test_a_folder_comes_back_after_a_kill_between_its_two_moves(tmp_path):
    target = tmp_path / "out"
    target.mkdir()
    (target / "old").touch()
    killed = """
import os, pathlib, sys
from rulse.files.atomic import atomic_folder
with atomic_folder(sys.argv[1]):
    pathlib.Path.rename = lambda source, target: (os.rename(source, target), os._exit(9))
"""
    assert subprocess.run([sys.executable, "-c", killed, target]).returncode == 9
    with pytest.raises(RuntimeError), atomic_folder(target):
        raise RuntimeError
    assert sorted(tmp_path.rglob("*")) == [target, target / "old"]
