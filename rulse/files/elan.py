"""ELAN annotation documents."""

import re
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from rulse.errors import UserError
from rulse.files.limits import MAX_ELAN_ROWS
from rulse.files.streams import open_output

_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Annotation(NamedTuple):
    start: int  # milliseconds
    end: int
    text: str
    gloss: str


def write_elan(path: str | Path, annotations: Iterable[Annotation]) -> None:
    """Write the tiers `text` and `gloss`. ELAN allows no overlap in a tier, so overlaps go to `text-2` and so on."""
    from pympi import Elan

    ordered = sorted(islice(annotations, MAX_ELAN_ROWS + 1), key=lambda annotation: annotation.start)
    if len(ordered) > MAX_ELAN_ROWS:
        raise UserError(f"An ELAN file is limited to {MAX_ELAN_ROWS:,} annotations. Split the input.")
    document = Elan.Eaf(author="ruLSE")
    document.remove_tier("default")
    free_from: list[int] = []  # for each pair of tiers
    for start, end, text, gloss in ordered:
        level = next((level for level, time in enumerate(free_from) if time <= start), len(free_from))
        tiers = [f"{name}-{level + 1}" if level else name for name in ("text", "gloss")]
        if level == len(free_from):
            free_from.append(0)
            for tier in tiers:
                document.add_tier(tier)
        free_from[level] = max(end, start + 1)
        for tier, value in zip(tiers, (text, gloss), strict=True):
            document.add_annotation(tier, start, free_from[level], _NOT_XML.sub(" ", value))
    # ELAN numbers new annotations from this property; pympi leaves it at 0, under another name.
    document.properties = [("lastUsedAnnotationId", document.maxaid)]
    with open_output(path) as stream:
        stream.write(f'<?xml version="1.0" encoding="UTF-8"?>\n{Elan.to_string(document)}'.encode())
