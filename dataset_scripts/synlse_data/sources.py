"""Where the published corpora and the known texts come from, and on what terms."""

from dataclasses import dataclass

from rulse.errors import UserError
from synlse_data import everyday


@dataclass(frozen=True)
class Source:
    """What a value of the `source` column stands for."""

    name: str
    origin: str
    licence: str | None  # None where the makers state none
    terms: str = ""  # what else is known about reuse


class SourceError(UserError):
    """A source is out of reach. The build goes on without it, unless it was asked for by name."""


AUTHORS_RULES = "celiabotlop/LSEGloss2SpanishText"
AUTHORS_MODELS = "marinaperea13/huggingface-translationLSE"
YIN_AND_READ = "kayoyin/transformer-slt"
MCGILL = "euan-mcgill/gloss_embeddings"
COMMITS = {
    AUTHORS_RULES: "49f97c5c6f3d80d503484874f539cecc33a3c8b7",
    AUTHORS_MODELS: "d9d824f3e334c2b855c2af3217738dfb2cd88dbc",
    YIN_AND_READ: "97c70da6529f134a4b2f6445c003e8145ba6b9ae",
    MCGILL: "dad908dec704fed2a05af676b9039a026beb2b06",
}
PAPER_TEXT = "PereLluis13/spanish_speech_text"


def _link(repository: str) -> str:
    return f"[{repository}](https://github.com/{repository}/tree/{COMMITS[repository]})"


RULSE = Source("rulse", f"The paper's authors, in {_link(AUTHORS_RULES)}; text from {PAPER_TEXT}", None)
AUTHORS = Source("authors", f"The paper's authors, in {_link(AUTHORS_RULES)}", None)
UVIGO = Source("uvigo", f"LSE_UVIGO (Universidade de Vigo), as published in {_link(AUTHORS_MODELS)}", None)
MACARENA = Source("macarena", "A file supplied by whoever built this dataset; the authors never published it", None)
TRANSPHOENIX = Source(
    "transphoenix",
    f"The paper's authors, in {_link(AUTHORS_MODELS)}",
    None,
    "derived from PHOENIX-2014T, whose terms apply: treat as non-commercial",
)
PHOENIX = Source(
    "phoenix",
    f"RWTH-PHOENIX-Weather 2014T (RWTH Aachen), through {_link(YIN_AND_READ)}",
    None,
    "the repository is Apache 2.0, but the corpus has its own terms: treat as non-commercial",
)
ISIGNOS = Source(
    "isignos",
    f"iSignos (Universidade de Vigo), as split in {_link(MCGILL)}",
    None,
    "the repository is MIT; the corpus's terms are not stated",
)
CORPUS_NAMES = {source.name for source in (RULSE, AUTHORS, UVIGO, MACARENA, TRANSPHOENIX, PHOENIX, ISIGNOS)}

EVERYDAY = Source(everyday.SOURCE, "Model-written everyday sentences that ship with synLSE", "Apache 2.0")
TATOEBA = Source("tatoeba", "The contributors of [Tatoeba](https://tatoeba.org)", "CC BY 2.0 FR")
# Texts that are recognised by the name of their file.
KNOWN_TEXTS = {
    "tatoeba": TATOEBA,
    "spa_sentences": TATOEBA,
    "cowsl2h": Source("cowsl2h", "COWS-L2H (UC Davis): corrected learner essays; some errors remain", "Apache 2.0"),
    "commonvoice": Source("commonvoice", "Mozilla Common Voice", "CC0"),
}
