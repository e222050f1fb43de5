"""Interpreter review: draw a sample of `main`, and turn the answers into a split of `vallse`."""

import heapq
import re
import shutil
from collections import Counter
from pathlib import Path

from rulse.errors import UserError
from rulse.files.atomic import atomic_folder
from synlse_data.folder import TRAINING_SPLITS, reviewed_splits, split_name, stream_split
from synlse_data.keys import fingerprint
from synlse_data.manifest import MANIFEST, Manifest
from synlse_data.markdown import table
from synlse_data.review_sheet import Judgement, read_sheet, write_sheet
from synlse_data.rows import Row, text_id, write_splits
from synlse_data.sealing import copy_other_files, seal
from synlse_data.splits import HELD_OUT, HeldOut

_OUR_TRAINING_SPLITS = (("main", "train"), ("rulse", "extra"))
_RESERVED_NAMES = (*TRAINING_SPLITS, "uvigo", "authors", "macarena", "all")


def export_sample(folder: Path, sheet: Path, *, size: int = 200, seed: int = 0, split: str = "test") -> int:
    """Write a sheet of rows that are not yet in a reviewed split, and return how many it has."""
    if sheet.suffix.lower() != ".xlsx":
        raise UserError(f"A review sheet is an Excel file: end the name {sheet} in .xlsx.")
    if sheet.exists():
        raise UserError(f"{sheet} exists, and may hold somebody's answers. Choose another name, or delete it.")
    done = {row["id"] for rows in reviewed_splits(folder, Manifest.read(folder).reviews).values() for row in rows}
    candidates = (row for row in stream_split(folder, "main", split) if row["id"] not in done)
    # Ranking by hash, unlike a shuffle, draws much the same sample from a rebuild with more text.
    sample = heapq.nsmallest(size, candidates, key=lambda row: fingerprint(f"{seed} {row['id']}"))
    if not sample:
        raise UserError(f"Every row of the {split} split has been reviewed. Choose another --split.")
    write_sheet(sheet, sample)
    return len(sample)


def import_sheet(folder: Path, sheet: Path, name: str = "reviewed") -> list[Judgement]:
    """Add the accepted and corrected rows to the split `name`. A later answer on a sentence replaces the earlier."""
    if not re.fullmatch(r"[a-z][a-z0-9_]*", name) or name in _RESERVED_NAMES:
        raise UserError(
            f"'{name}' cannot name a reviewed split. Use a-z, digits and _, and none of {', '.join(_RESERVED_NAMES)}."
        )
    manifest = Manifest.read(folder)
    judgements = read_sheet(sheet)
    answered = {text_id(each.text): each for each in judgements if each.verdict != "unreviewed"}
    if not answered:
        raise UserError(f"{sheet} has no verdicts or corrections, so nothing was imported.")
    rows = [row for row in reviewed_splits(folder, manifest.reviews).get(name, []) if row["id"] not in answered]
    rows += [_row(each) for each in answered.values() if each.verdict in ("accepted", "corrected")]

    with atomic_folder(folder, MANIFEST) as new:
        own = manifest.own_files()
        for file in set(manifest.files) - {split_name("vallse", name)}:
            (new / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(folder / file, new / file)
        write_splits(new, "vallse", {name: rows})
        _hold_out(HeldOut(row["text"] for row in rows), folder, new, manifest)
        manifest.reviews = sorted({*manifest.reviews, name} if rows else {*manifest.reviews} - {name})
        seal(new, manifest)
        copy_other_files(folder, new, [*own, *manifest.own_files()])
    return judgements


def _row(judgement: Judgement) -> Row:
    return {
        "id": text_id(judgement.text),
        "text": judgement.text,
        "gloss": judgement.gloss,
        "source": judgement.source,
        "gloss_original": judgement.proposed,
        "verdict": judgement.verdict,
        "note": judgement.note,
    }


def _hold_out(held_out: HeldOut, old: Path, new: Path, manifest: Manifest) -> None:
    """Rewrite those of our training splits that hold a newly reviewed sentence."""
    for config, split in _OUR_TRAINING_SPLITS:
        if split not in manifest.figures.get(config, {}):
            continue
        leaked = {row["id"] for row in stream_split(old, config, split, ["id", "text"]) if held_out.covers(row["text"])}
        if leaked:
            (new / split_name(config, split)).unlink()
            kept = (row for row in stream_split(old, config, split) if row["id"] not in leaked)
            write_splits(new, config, {split: kept})
            dropped = manifest.dropped.setdefault(config, {})
            dropped[HELD_OUT] = dropped.get(HELD_OUT, 0) + len(leaked)


def review_report(judgements: list[Judgement], top: int = 20) -> str:
    """The share accepted, and the rules ranked by how many corrected rows they fired in."""
    counts = Counter(each.verdict for each in judgements)
    judged = counts["accepted"] + counts["corrected"] + counts["rejected"]
    lines = [
        f"Accepted: {counts['accepted']} of {judged} judged rows ({counts['accepted'] / max(judged, 1):.1%}).",
        f"Corrected: {counts['corrected']}.",
        f"Left out of the split: {counts['rejected']} wrong without a correction, {counts['discarded']} discarded, "
        f"{counts['unreviewed']} unreviewed.",
    ]
    corrected, accepted = (
        Counter(rule for each in judgements if each.verdict == verdict for rule in set(each.rules))
        for verdict in ("corrected", "accepted")
    )
    ranked = sorted(corrected, key=lambda rule: (-corrected[rule], accepted[rule], rule))[:top]
    if ranked:
        rows = [[rule, str(corrected[rule]), str(accepted[rule])] for rule in ranked]
        lines += ["", table(["Rule", "Fired in corrected rows", "Fired in accepted rows"], rows, text_columns=1)]
    return "\n".join(lines)
