"""Start an embedding table from fastText, GloVe or spaCy word vectors."""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from tqdm import tqdm

from rulse.errors import UserError
from rulse.files.text import read_lines

SPACY = "spacy:"
Vector = NDArray[np.float32]


def check_vectors(name: str) -> None:
    if not name.startswith(SPACY) and not Path(name).is_file():
        raise UserError(
            f"There is no vector file '{name}'. Give a fastText .vec or GloVe .txt file, or {SPACY}PACKAGE."
        )


def start_from_vectors(embeddings: torch.Tensor, vocabulary: dict[str, int], name: str) -> dict[str, int]:
    """Overwrite the rows of the words that have a vector. Returns the coverage."""
    words = {index: token.lstrip("▁") for token, index in vocabulary.items() if re.fullmatch(r"▁?\w.*", token)}
    spellings = {index: (word, re.sub(r"-(np|pl)$", "", word.lower())) for index, word in words.items()}
    wanted = {spelling for options in spellings.values() for spelling in options}
    found = dict(_from_spacy(name, wanted) if name.startswith(SPACY) else _from_file(Path(name), wanted))
    rows = {index: found[word] for index, options in spellings.items() for word in options[::-1] if word in found}
    if not rows:
        raise UserError(f"{name} has a vector for none of the {len(words):,} words. Is it for this language?")
    vectors = torch.from_numpy(np.stack(list(rows.values())))
    # An orthogonal map into the model's width keeps the angles between words.
    vectors = (vectors - vectors.mean(0)) @ torch.nn.init.orthogonal_(
        torch.empty(vectors.shape[1], embeddings.shape[1])
    )
    with torch.no_grad():
        embeddings[list(rows)] = torch.nn.functional.normalize(vectors) * embeddings.norm(dim=1).mean()
    return {"words": len(words), "covered": len(rows)}


def _from_file(path: Path, wanted: set[str]) -> Iterator[tuple[str, Vector]]:
    width = 0
    for number, line in enumerate(tqdm(read_lines(path), "Reading vectors", unit=" words", disable=None), 1):
        word, _, values = line.partition(" ")
        is_header = number == 1 and values.strip().isdigit()
        if word not in wanted or is_header:
            continue
        try:
            vector = np.array(values.split(), dtype=np.float32)
        except ValueError as error:
            raise UserError(f"{path}, line {number}: expected a word and numbers, as in .vec files.") from error
        width = width or len(vector)
        if len(vector) != width or not width:
            raise UserError(f"{path}, line {number}: {len(vector)} numbers, where earlier words have {width}.")
        yield word, vector


def _from_spacy(name: str, wanted: set[str]) -> Iterator[tuple[str, Vector]]:
    package = name.removeprefix(SPACY)
    try:
        import spacy

        vocabulary = spacy.load(package, enable=[]).vocab
    except (ImportError, OSError) as error:
        raise UserError(f"Cannot load {name}. Run: pip install spacy && python -m spacy download {package}") from error
    return ((word, np.asarray(vocabulary.get_vector(word))) for word in wanted if vocabulary.has_vector(word))
