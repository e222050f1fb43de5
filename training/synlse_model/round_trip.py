"""Choose among a model's Spanish outputs by glossing them again: a fluent one may have lost a sign or gained a NO."""

from collections import Counter
from collections.abc import Sequence

from rulse import Glosser
from rulse.grammar.notation import PUNCTUATION
from rulse.grammar.vocabulary import base_sign
from synlse_model.fitting.variation import PRONOUNS

# People leave these out of their glosses, so an output may add them.
OPTIONAL = PRONOUNS | PUNCTUATION


class RoundTrip:
    def __init__(self) -> None:
        self._glosser = Glosser()

    def ranked(self, sources: Sequence[str], outputs: Sequence[list[str]]) -> list[list[str]]:
        """Each source's outputs, the most faithful first. Where that does not decide, the model's order stays."""
        firsts = self._glosser.gloss_batch(found[0] for found in outputs)
        doubted = [index for index, gloss in enumerate(firsts) if differences(sources[index], gloss)]
        others = iter(self._glosser.gloss_batch(output for index in doubted for output in outputs[index][1:]))
        ranked = list(outputs)
        for index in doubted:
            glosses = [firsts[index], *(next(others) for _ in outputs[index][1:])]
            counts = [differences(sources[index], gloss) for gloss in glosses]
            ranked[index] = [outputs[index][place] for place in sorted(range(len(counts)), key=counts.__getitem__)]
        return ranked


def differences(source: str, gloss: str) -> int:
    """How many signs were lost or added, in any order."""
    if source == gloss:
        return 0
    given, returned = _signs(source), _signs(gloss)
    return (given - returned).total() + sum(count for sign, count in (returned - given).items() if sign not in OPTIONAL)


def _signs(line: str) -> Counter[str]:
    return Counter(part for sign in line.split() for part in base_sign(sign).split("-") if part not in ",.")
