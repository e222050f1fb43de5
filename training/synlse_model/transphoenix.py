"""The paper's first way to a corpus: translate another language's, the text by sentence and the glosses one by one."""

import logging
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from tqdm import tqdm

from rulse.errors import UserError
from rulse.files.tables import read_table, write_table
from synlse_model.decoding.decoder import Decoder
from synlse_model.directions import Pair
from synlse_model.lines import text_sentences

log = logging.getLogger(__name__)
TABLE_FILE = "glosses.csv"
TABLE_COLUMNS = ("gloss", "translation", "count")
COLUMNS = ("id", "text", "gloss", "source", "original_text", "original_gloss")
ARTICLE = re.compile(r"^(?:el|la|los|las|un|una)\s+(?=\w)", re.IGNORECASE)
SPELLED = re.compile(r"\w+(?:\+\w+)+")
BATCH = 512


def translate_corpus(
    splits: Mapping[str, Sequence[Pair]], decoder: Decoder, out: Path, table: Path | None = None
) -> list[Path]:
    """Write a TSV file for each split. A second call keeps the translated text and applies the corrected table."""
    counts = Counter(sign for pairs in splits.values() for pair in pairs for sign in pair.gloss.split())
    signs = _update_table(table or out / TABLE_FILE, counts, decoder)
    files = []
    for name, pairs in splits.items():
        path = out / f"{name}.tsv"
        texts = {row["original_text"]: row["text"] for _, row in read_table(path, COLUMNS)} if path.exists() else {}
        if texts.keys() - {pair.text for pair in pairs}:
            raise UserError(f"{path} holds the translation of another corpus. Choose a new --out.")
        texts |= _translate_texts([pair.text for pair in pairs if pair.text not in texts], decoder, name)
        rows = (
            (f"{name}-{number}", texts[pair.text], _gloss(pair.gloss, signs), f"translated {pair.source}", *pair[:2])
            for number, pair in enumerate(pairs, 1)
        )
        write_table(path, COLUMNS, rows)
        files.append(path)
    return files


def _gloss(line: str, signs: Mapping[str, str]) -> str:
    return " ".join(filter(None, (signs[sign] for sign in line.split())))


def _update_table(path: Path, counts: Counter[str], decoder: Decoder) -> dict[str, str]:
    """Rows already in the table stay as the user left them; glosses that it lacks are translated and added."""
    rows = [row for _, row in read_table(path, TABLE_COLUMNS[:2])] if path.exists() else []
    signs: dict[str, str] = {}
    for row in rows:
        sign = "-".join(row["translation"].upper().split())
        if signs.setdefault(row["gloss"], sign) != sign:
            raise UserError(
                f"{path} gives {row['gloss']} two translations: {signs[row['gloss']]} and {sign}. Keep one."
            )
    if missing := [sign for sign, _ in counts.most_common() if sign not in signs]:
        # Translation models loop on words in capitals.
        words = [sign.lower().replace("-", " ") for sign in missing]
        for sign, output in zip(missing, _decode(words, decoder, "Glosses"), strict=True):
            is_word = re.search(r"[^\W\d]", sign) and not SPELLED.fullmatch(sign)
            signs[sign] = (is_word and _as_sign(output)) or sign
        added = [{"gloss": sign, "translation": signs[sign], "count": str(counts[sign])} for sign in missing]
        columns = list(dict.fromkeys([*TABLE_COLUMNS, *(rows[0] if rows else ())]))
        write_table(path, columns, rows + added)
        log.info(f"Added {len(missing):,} glosses to {path}. Correct its translations, then run this command again.")
    return signs


def _as_sign(translation: str) -> str:
    return "-".join(dict.fromkeys(re.findall(r"\w+", ARTICLE.sub("", translation).upper())))


def _translate_texts(texts: Sequence[str], decoder: Decoder, title: str) -> dict[str, str]:
    split = {text: text_sentences(text) for text in texts}
    outputs = iter(_decode([sentence for sentences in split.values() for sentence in sentences], decoder, title))
    return {text: " ".join(next(outputs) for _ in sentences) for text, sentences in split.items()}


def _decode(sentences: Sequence[str], decoder: Decoder, title: str) -> list[str]:
    starts = tqdm(range(0, len(sentences), BATCH), title, unit=" batches", disable=None)
    return [found[0] for start in starts for found in decoder.decode(sentences[start : start + BATCH])]
