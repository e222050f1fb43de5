"""From a line as a person writes it to the sentences that a model was trained on, and back to one line."""

import re
import unicodedata
from collections.abc import Sequence

from rulse.analysis.markup import without_markup
from rulse.analysis.tokenizer import split_sentences
from synlse_data.notation import uvigo_to_rulse
from synlse_model.record import Record

OBJECTS = {"ME": "YO", "TE": "TÚ", "LE": "ÉL", "NOS": "NOSOTROS", "OS": "VOSOTROS", "LES": "ELLOS"}
# What Uvigo writes and we never do: M+A+R, MENSAJE(S), SEMANA(DOS), AYUDAR.me, AÑO.PASADO
UVIGO_SIGN = re.compile(r"[^\W\d](?:\+[^\W\d])+|[\w-]+\(\w+\)|[^\W\d]{3,}(?:\.(?!(?:COM|ORG|NET|ES)\b)[^\W\d]{2,})+")
ATTACHED_MARK = re.compile(r"(?<=\S)(?=[,?!]+(?:\s|$))|(?<=[^\s.])(?<!\.\w)(?<!\.\w\w)(?=\.(?:\s|$))")
SENTENCE_END = re.compile(r"(?<!\S)\.(?!\S)")
LONG_SENTENCE_WORDS = 36
INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff]")


def _tidy(line: str) -> str:
    if plain := without_markup(line):
        line = plain.text
    return " ".join(INVISIBLE.sub("", unicodedata.normalize("NFC", line)).split())


def text_sentences(line: str) -> list[str]:
    line = _tidy(line)
    sentences = [line[tokens[0][1] : tokens[-1][2]] for tokens in split_sentences(line)]
    # Models have seen almost no text in capitals, and loop on it.
    return [_sentence_case(sentence) if sentence.isupper() and " " in sentence else sentence for sentence in sentences]


def _sentence_case(sentence: str) -> str:
    return re.sub(r"\w", lambda letter: letter[0].upper(), sentence.lower(), count=1)


def gloss_sentences(line: str, record: Record) -> list[str]:
    line = _tidy(line)
    line = {"upper": line.upper(), "lower": line.lower(), "mixed": line}[record.gloss_case]
    sentences = SENTENCE_END.split(in_our_notation(line)) if record.notation == "lse" else [line]
    return [sentence.strip() for sentence in sentences if sentence.strip()]


def in_our_notation(line: str) -> str:
    """Rewrite what is Uvigo's notation, and part punctuation from signs. A line in our notation stays as it is."""
    line = UVIGO_SIGN.sub(lambda sign: uvigo_to_rulse(sign[0]), line.upper().replace("¿", "").replace("¡", ""))
    return " ".join(OBJECTS.get(sign, sign) for sign in ATTACHED_MARK.sub(" ", line).split())


def cut_at_clauses(sentence: str) -> list[str]:
    """A model drops parts of a sentence longer than those it was trained on, so cut one at its commas."""
    if sentence.count(" ") < LONG_SENTENCE_WORDS:
        return [sentence]
    parts = [""]
    for clause in re.split(r"(?<=[,;:] )", sentence):
        if parts[-1] and (parts[-1] + clause).count(" ") > LONG_SENTENCE_WORDS * 2 // 3:
            parts.append("")
        parts[-1] += clause
    return [part.rstrip(",;: ") for part in parts]


def join_glosses(sentences: Sequence[str], record: Record) -> str:
    return (" . " if record.notation == "lse" else " ").join(filter(None, sentences))
