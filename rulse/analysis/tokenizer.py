"""Text to sentences of tokens, in linear time."""

import re
from collections.abc import Iterator

from rulse.analysis.markup import without_markup

Token = tuple[str, int, int]  # text, start, end

LONGEST_SENTENCE = 140  # tokens; the parser's work grows with the square of this

_ABBREVIATIONS = "sr|sra|srta|sres|sras|dr|dra|dña|ud|uds|vd|vds|prof|avda|av|pág|págs|núm|tfno|dpto|aprox|sta|ej|vs|mr"
_LETTER = r"[^\W_][\u0300-\u036f]*"
_EMOJI = r"[\u2190-\u2bff\U0001f000-\U0001faff][\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]*"
_INVISIBLE = r"\x00-\x1f\x7f\u00ad\u200b-\u200f\u2060\ufeff"
_TOKEN = re.compile(
    rf"""
      [a-záéíóúñA-ZÁÉÍÓÚÑ]++(?=[ ,?!]|\.?$)(?<!\bUU)             # most words end here
    | (?i:https?://|www\.)[^\s<>"«»]*[^\s<>"«».,;:!?)\]'”]
    | \w[\w.+-]{{0,63}}@[\w-]+(?:\.[\w-]+)+
    | [\w-]{{1,63}}(?:\.[\w-]{{1,63}}){{0,3}}\.(?:com|org|net|edu|gob|gov|info|pdf)\b(?:/[\w/-]*)?
    | (?i:{_ABBREVIATIONS}|[ap]\.\ ?m|EE\.\ ?UU)\.
    | etc\.(?=\s*[,;:)]|\ [a-z])
    | (?:[A-ZÑ]{{1,2}}\.){{2,8}}
    | [A-ZÑ]\.(?=\ [A-ZÁÉÍÓÚÑ])(?<!(?:mina|plan|tipo|rupo|itis|etra)\ .\.)  # an initial, unlike vitamina C.
    | (?:(?<![\w%)])[-−+])?\d+(?:[.,:/'-]\d+){{0,8}}+(?:%|\.?[ºª]|(?![^\W_]|-[^\W_]))
    | \d+(?:[.,:]\d+)++
    | [@\#]?(?:{_LETTER})+(?:[-'’_&\u00ad](?:{_LETTER})+)*
    | [\U0001f1e6-\U0001f1ff]{{2}}
    | {_EMOJI}(?:\u200d{_EMOJI})*
    | (?<!\S)[:;]-?[()DP](?!\S)
    | \.{{2,}} | -{{2,}} | _{{3,}}
    | [^\s_{_INVISIBLE}]\ufe0f?                                   # a loose _ is Markdown's emphasis
    """,
    re.VERBOSE,
)
_MAY_HOLD_A_BREAK = re.compile(r"[.?!…\n].", re.DOTALL)
_CLOSERS = frozenset(".?!…)]»”’")
_GOOD_CUTS = frozenset(("y", "pero", "porque", "aunque", "entonces", "luego", "cuando"))


def split_sentences(text: str) -> list[list[Token]]:
    if (plain := without_markup(text)) is None:
        return _split(text)
    return [
        [(form, plain.spans[start][0], plain.spans[end - 1][1]) for form, start, end in tokens]
        for tokens in _split(plain.text)
    ]


def _split(text: str) -> list[list[Token]]:
    tokens = [(match[0], *match.span()) for match in _TOKEN.finditer(text)]
    if len(tokens) <= LONGEST_SENTENCE and not _MAY_HOLD_A_BREAK.search(text):
        return [tokens] if tokens else []
    return [piece for sentence in _sentences(text, tokens) for piece in _pieces(sentence)]


def _sentences(text: str, tokens: list[Token]) -> Iterator[list[Token]]:
    first, previous_end, stop, has_word = 0, 0, "", False
    for index, (form, start, end) in enumerate(tokens):
        gap = text[previous_end:start]
        previous_end = end
        closing = form in _CLOSERS or (form in "\"'" and not gap)
        if has_word and not closing and _starts_sentence(form, gap, stop, tokens[index - 1][0]):
            yield tokens[first:index]
            first, has_word = index, False
        if form[0] in ".?!…":
            stop = form if has_word else ""
        elif not closing:
            stop = ""
            has_word = has_word or form[0].isalnum()
    if tokens:
        yield tokens[first:]


def _starts_sentence(form: str, gap: str, stop: str, previous: str) -> bool:
    if "\n" in gap and (gap.count("\n") > 1 or not form[0].islower()):
        return True
    if not stop or form in ",;:" or (form in "-–—" and stop != "."):
        return False
    # An ellipsis or a quoted question may sit inside a sentence.
    return not form[0].islower() or (previous in (".", "?", "!"))


def _pieces(tokens: list[Token]) -> Iterator[list[Token]]:
    """Cut an over-long sentence after punctuation or before a conjunction where there is one."""
    first = 0
    while len(tokens) - first > LONGEST_SENTENCE:
        places = range(first + LONGEST_SENTENCE, first + LONGEST_SENTENCE // 3, -1)
        cut = next((place for place in places if tokens[place - 1][0] in ",;:"), None)
        cut = cut or next((place for place in places if tokens[place][0].lower() in _GOOD_CUTS), places[0])
        yield tokens[first:cut]
        first = cut
    yield tokens[first:]
