"""Read through the formatting that comes with text from a web page, a chat, a PDF or a terminal."""

import html
import re
import unicodedata
from html.entities import html5
from typing import NamedTuple

# Only known tags, so that <no> or <nombre> is still read.
_INLINE = "a|b|i|u|em|strong|span|font|small|mark"
_BLOCK = "p|br|div|li|ul|ol|h[1-6]|blockquote"
_ATTRIBUTES = r"""(?:\s+[\w:-]{1,40}=(?:"[^"<>]{0,500}"|'[^'<>]{0,500}'|[^\s"'<>]{1,500})){0,20}\s?/?"""
_MARKUP = re.compile(
    rf"""
      (?P<hidden> </?(?i:{_INLINE}){_ATTRIBUTES}> | \x1b\[[\d;]{{0,40}}m | ^\#{{1,6}}\ (?=[^\W\d]|[¿¡]) )
    | (?P<line> </?(?i:{_BLOCK}){_ATTRIBUTES}> )
    | (?P<entity> &(?:[A-Za-z]{{2,8}}|\#\d{{1,7}}|\#[xX][\da-fA-F]{{1,6}}); )
    | [\ufb00-\ufb06\uff01-\uff5e]  # ligatures and full-width letters
    """,
    re.VERBOSE | re.MULTILINE,
)
_MAY_HOLD_MARKUP = re.compile("[<&#\x1b\ufb00-\ufb06\uff01-\uff5e]")


class PlainText(NamedTuple):
    text: str
    spans: list[tuple[int, int]]  # of each of its characters, in the original


def without_markup(text: str) -> PlainText | None:
    """None for the usual text, which has no markup."""
    if not _MAY_HOLD_MARKUP.search(text):
        return None
    pieces: list[str] = []
    spans: list[tuple[int, int]] = []
    done = 0
    for found in _MARKUP.finditer(text):
        shown = _as_shown(found)
        pieces += text[done : found.start()], shown
        spans += [*_each(done, found.start()), *[found.span()] * len(shown)]
        done = found.end()
    return PlainText("".join(pieces) + text[done:], spans + _each(done, len(text))) if done else None


def _as_shown(found: re.Match[str]) -> str:
    match found.lastgroup:
        case "hidden":
            return ""
        case "line":
            return "\n"
        case "entity":
            return html.unescape(found[0]) if found[0][1] == "#" else html5.get(found[0][1:], found[0])
    return unicodedata.normalize("NFKC", found[0])


def _each(start: int, end: int) -> list[tuple[int, int]]:
    return [(place, place + 1) for place in range(start, end)]
