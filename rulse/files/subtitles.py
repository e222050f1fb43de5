"""SubRip (SRT) and WebVTT."""

import html
import re
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from rulse.errors import UserError
from rulse.files.limits import MAX_SUBTITLE_CHARACTERS
from rulse.files.streams import name_of, open_output
from rulse.files.text import read_text

SUBTITLE_FORMATS = ("srt", "vtt")

# pysubs2 would take WebVTT's notes and cue names for text, and its word timings for new cues.
_VTT_CUE = re.compile(r"^[\d:. \t]+-->.*\n(?:.+\n)*", re.MULTILINE)
_VTT_WORD_TIME = re.compile(r"<[\d:.]+>")
_TAG = re.compile(r"</?[a-zA-Z][^<>\n]*>")
_SENTENCE_END = re.compile(r"""(?:[?!]|(?<!\.)\.)["»”')\]]*$""")
# After these, a capital is a name rather than a new sentence.
_LEFT_OPEN = re.compile(r"(?:,|\b(?:a|al|de|del|en|con|sin|por|para|que|y|o|el|la|los|las))$")
_MOST_CUES_IN_A_SENTENCE = 12
_PAUSE_MS = 3000  # a longer one ends a sentence


class Cue(NamedTuple):
    start: int  # milliseconds
    end: int
    text: str  # without formatting; may have line breaks


def read_cues(path: str | Path, format: str) -> list[Cue]:
    import pysubs2

    source = read_text(path, MAX_SUBTITLE_CHARACTERS)
    body = "\n".join(_VTT_CUE.findall(_VTT_WORD_TIME.sub("", source))) if format == "vtt" else source
    events = pysubs2.SSAFile.from_string(_TAG.sub("", body), format, keep_html_tags=True).events
    if len(events) < len(re.findall(r"^ *\d+:.*-->", source, re.MULTILINE)) or not events:
        example = "00:00:01,000 --> 00:00:02,500" if format == "srt" else "00:00:01.000 --> 00:00:02.500"
        raise UserError(f"{name_of(path)} has missing or damaged {format.upper()} timings. Write each as {example}.")
    return [Cue(event.start, event.end, _plain(event.plaintext)) for event in events]


def _plain(text: str) -> str:
    return "\n".join(filter(None, (" ".join(line.split()) for line in html.unescape(text).splitlines())))


def group_by_sentence(cues: list[Cue]) -> Iterator[list[Cue]]:
    """Keep together the cues of one sentence. Apart, "No quiero que" and "vengas." say the opposite."""
    run: list[Cue] = []
    for cue, following in zip_longest(cues, cues[1:]):
        run.append(cue)
        if following is None or not _continues(cue, following):
            # A transcript without punctuation gives no sign of where its sentences end.
            punctuated = re.search("[.?!…]", cue.text) and len(run) <= _MOST_CUES_IN_A_SENTENCE
            yield from [run] if punctuated else ([each] for each in run)
            run = []


def _continues(cue: Cue, following: Cue) -> bool:
    if not cue.text or _SENTENCE_END.search(cue.text[-10:]) or not cue.start < following.start <= cue.end + _PAUSE_MS:
        return False
    opening = following.text.lstrip(".… ")[:1]
    return opening.islower() or (opening.isalnum() and bool(_LEFT_OPEN.search(cue.text)))


def joined_text(cues: list[Cue]) -> str:
    """The cues on one line, without the dots that only carry a sentence over to the next cue."""
    text = cues[0].text
    for cue in cues[1:]:
        text = f"{text.rstrip('.… ')} {cue.text.lstrip('.… ')}"
    return " ".join(text.split())


def write_cues(path: str | Path, cues: Iterable[Cue], format: str) -> None:
    import pysubs2

    subtitles = pysubs2.SSAFile()
    for cue in cues:
        # SRT has no escapes of its own, so only what a player would take for a tag is touched.
        text = html.escape(cue.text, quote=False) if format == "vtt" else re.sub("<(?=[/a-zA-Z])", "&lt;", cue.text)
        subtitles.append(pysubs2.SSAEvent(cue.start, cue.end, text.replace("\n", r"\N")))
    with open_output(path) as stream:
        stream.write(subtitles.to_string(format, keep_ssa_tags=True).encode())
