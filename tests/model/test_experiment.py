import re

import pytest

from rulse.errors import UserError


def test_tables_show_mean_spread_paper_and_gaps_and_finished_runs_are_skipped(command, dataset, tiny_options, tmp_path):
    arguments = [
        "experiment",
        "5",
        "--dataset",
        dataset,
        "--out",
        tmp_path,
        "--seeds=2",
        "--only=stmc-*",
        *tiny_options,
    ]
    command(*arguments)
    report = (tmp_path / "tables.md").read_text("utf-8")
    assert re.search(r"\| STMC +\| 2 +\|.* \d+\.\d\d ± \d+\.\d\d \[18\.31\]", report)
    assert re.search(r"\| MarianMT +\| 0 .* not run \[19\.27\]", report)
    assert "--vectors ft-suc=FILE" in report
    assert "model.width=48" in report
    assert all((tmp_path / f"figure-{number}.png").stat().st_size for number in (4, 5))

    written = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("seed-*.json")}
    command(*arguments)
    assert written == {path: path.stat().st_mtime_ns for path in tmp_path.rglob("seed-*.json")}
    with pytest.raises(UserError, match="other --set"):
        command(*arguments, "--set=training.epochs=2")


def test_examples_times_and_another_marian(command, dataset, learnt, tiny_options, tmp_path):
    only = ["--only=marian-rulse-7500", "--only=rulse:*"]
    command(
        "experiment",
        7,
        8,
        11,
        "--dataset",
        dataset,
        "--out",
        tmp_path,
        "--seeds=1",
        *only,
        "--marian",
        learnt,
        *tiny_options,
    )
    report = (tmp_path / "tables.md").read_text("utf-8")
    assert re.search(r"\| (El .*?\.) +\| not run +\| not run +\| \1", report)
    assert re.search(r"ruLSE \(paper grammar\) † +\| 1 .* \d+\.\d\d \[0\.30\]", report)
    assert "Macarena pairs were never published" in report


def test_a_wrong_table_lists_the_valid_ones(command):
    with pytest.raises(UserError, match="Choose from: 2, 3"):
        command("experiment", "1")
