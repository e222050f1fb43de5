"""The configs: their columns, and what the card says of each."""

from dataclasses import dataclass

CONFIG_COLUMNS = ("id", "text", "gloss", "source")


@dataclass(frozen=True)
class Config:
    summary: str
    labels: str  # who or what made the glosses
    notation: str
    defects: tuple[str, ...]
    columns: dict[str, str]  # beyond CONFIG_COLUMNS


CONFIGS = {
    "main": Config(
        summary="Everyday Spanish, glossed by synLSE's grammar.",
        labels="Synthetic: made by rules over an automatic analysis. No signer has checked them.",
        notation="synLSE's: see [Notation](#notation).",
        defects=(
            "A wrong analysis gives a wrong gloss, and a word that no rule knows stays as its lemma.",
            "Glosses are Spanish lemmas; not every one names an attested LSE sign.",
            "A score on `test` measures agreement with the rules, not with LSE.",
        ),
        columns={
            "marks": "non-manual marks (yes/no question, wh-question, negation, condition, command), each with the "
            "`first` and `last` position that it covers in `gloss.split()`",
            "rules": "the rules that fired",
        },
    ),
    "rulse": Config(
        summary="The paper's ruLSE corpus. `train` and `test` are the published splits, and the paper's 1,000 and "
        "3,500 subsets are prefixes of `train`. `validation` and `extra` are ours, from the authors' further pairs.",
        labels="Synthetic: made by the authors' rules over Stanza. They report that an interpreter reviewed a subset.",
        notation="Upper-case lemmas, `-PL` and `-NP`.",
        defects=(
            "The authors' rules lose meaning: *con* and *sin* give one gloss, *o* and *ni* vanish, the imperfect gets "
            "no past marker, and a passive reads as the opposite active.",
            "The text is in lower case without punctuation, and writes *de el* and *a el*, so names and questions "
            "are often missed, in `gloss_lse` too.",
        ),
        columns={"gloss_lse": "synLSE's gloss of the same sentence"},
    ),
    "transphoenix": Config(
        summary="The paper's translation of PHOENIX-2014T (weather forecasts) into Spanish, as published.",
        labels="Machine translation of German Sign Language glosses. They are not LSE.",
        notation="Upper-case Spanish words.",
        defects=(
            "The gloss lines read as translated sentences: they contain articles, English and German.",
            "No validation split was published.",
        ),
        columns={},
    ),
    "vallse": Config(
        summary="Small test sets. `uvigo` is the Uvigo part of the paper's valLSE, and `authors` the 15 pairs that "
        "the authors checked their system on. `macarena` was never published, and is here only if the builder "
        "supplied it. Any other split holds only rows that a reviewer accepted or corrected.",
        labels="`uvigo`: people, at Universidade de Vigo. `authors`: the paper's authors. `macarena`: the authors' "
        "rules, with 10 of 50 seen by an interpreter. Reviewed splits: synLSE's grammar, then a reviewer.",
        notation="ruLSE's. In `uvigo`, as section 4.3 of the paper describes, spelled words become `WORD-NP`, plural "
        "nouns `NOUN-PL`, and punctuation between words a space. Reviewed splits keep the reviewer's notation.",
        defects=(
            "The 15 `authors` pairs and half of Uvigo guided synLSE's grammar, so they flatter it and any model "
            "trained on `main`.",
            "Uvigo's plurals are recognised by their endings, and its Spanish has a few typing errors.",
            "A reviewer who corrects a proposed gloss stays closer to it than one who starts afresh.",
        ),
        columns={
            "gloss_original": "the gloss as published or, in a reviewed split, as the reviewer received it",
            "verdict": "`accepted` or `corrected` in a reviewed split, otherwise empty",
            "note": "the reviewer's note, otherwise empty",
        },
    ),
    "phoenix": Config(
        summary="RWTH-PHOENIX-Weather 2014T: German weather forecasts and German Sign Language glosses. "
        "`validation` is the published dev split.",
        labels="People, at RWTH Aachen, from video.",
        notation="That of dev and test. In `train`, markers (`__ON__`, `loc-`, `cl-`, `-PLUSPLUS`) are removed, "
        "spelled letters are joined by `+`, and a repeated sign is written once.",
        defects=("Neither Spanish nor LSE; it is here to compare with published results.",),
        columns={"gloss_original": "the gloss as published"},
    ),
    "isignos": Config(
        summary="LSE from video with Spanish translations, in McGill's splits. `validation` is the dev split.",
        labels="People, at Universidade de Vigo, from video.",
        notation="iSignos's own, in lower case, with pointing signs such as `indx.pro:1sg`.",
        defects=("The translations are free, many rows are fragments, and some have an empty side or only a dot.",),
        columns={},
    ),
}
