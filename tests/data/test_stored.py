"""What a release wrote must open in every later one. Never change the files in stored/; add new ones."""

import shutil
from pathlib import Path

from synlse_data.folder import load_split

STORED = Path(__file__).with_name("stored")


def test_a_dataset_and_a_review_sheet_of_format_1(cli, mirror, text_file):
    folder = shutil.copytree(STORED / "dataset-v1", Path("synlse"))
    assert "everyday-model-written" in cli("stats").out
    assert "data/vallse/reviewed.parquet" in cli("push", "lab/synlse", "--dry-run", "--allow-missing").out

    cli("review", "import", STORED / "sheet-v1.xlsx")
    reviewed = load_split(folder, "vallse", "reviewed")
    assert reviewed["verdict"].to_pylist() == ["accepted", "accepted", "corrected"]

    cli("build", "--mirror", mirror, "--text", text_file("Hola."))
    assert load_split(folder, "vallse", "reviewed") == reviewed
