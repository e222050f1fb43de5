"""A verb with its dependents, and ways to change its form."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from .conjugation import Conjugation
from .conventions import verb_tag
from .trees import Node, Tree
from .word_classes import NEVER_COMMANDED

CLITIC_PERSONS = {"me": "1s", "nos": "1p", "te": "2s", "os": "2p", "se": "3"}
CLITICS = {*CLITIC_PERSONS, "le", "les", "lo", "la", "los", "las"}
WISHES = ("que", "ojalá", "quizá", "quizás", "tal", "acaso", "probablemente", "posiblemente", "si", "aunque", "cuando")
BEFORE_COMMANDS = {"por", "favor", "y", "pero", "ahora", "solo", "sólo", "simplemente", "luego", "siempre", "primero"}
_TENSE_CODES = {"Pres": "p", "Imp": "i", "Past": "s", "Fut": "f"}


@cache
def _code(tag: str) -> str:
    feats = Node("", tag=tag).feats
    if "Mood" not in feats:
        return ""
    tense = {"Imp": "m0", "Cnd": "ic"}.get(feats["Mood"])
    tense = tense or feats["Mood"][0].lower() + _TENSE_CODES.get(feats.get("Tense", ""), "0")
    return tense + feats.get("Person", "3") + feats.get("Number", "S")[0].lower()


def inflection(node: Node) -> str:
    """Mood, tense, person and number as in an EAGLES tag (is3s, m02p); empty unless the word is a finite verb."""
    return _code(node.tag)


@dataclass
class Clause:
    tree: Tree
    index: int  # of its predicate
    verb: Node  # the predicate, or the auxiliary or copula that is finite in its place
    dependents: list[Node]

    @property
    def predicate(self) -> Node:
        return self.tree[self.index]

    @property
    def clitics(self) -> list[Node]:
        return [node for node in self.dependents if is_clitic(node)]

    @property
    def governor(self) -> Node:
        """The predicate's head; an empty word for a root."""
        return self.tree[self.predicate.head - 1] if self.predicate.head else Node("")

    @property
    def prepositions(self) -> set[str]:
        return {self.preposition(node) for node in self.dependents} - {""}

    @property
    def sentence_words(self) -> set[str]:
        return {node.form.lower() for node in self.tree}

    def is_main(self) -> bool:
        """Whether this is a main clause outside a question. One that follows a comma unmarked counts as main."""
        node = self.predicate
        before = [other.form.lower() for other in self.tree[: self.place(self.verb)] if not is_clitic(other)]
        after_pause = [form for form in before if form not in ("no", "nunca")][-1:] in ([","], [";"], [":"])
        if node.deprel in ("advcl", "ccomp") and (self.index == 0 or (node.head <= self.index and after_pause)):
            node = self.governor
        while node.head and node.deprel in ("conj", "parataxis"):
            node = self.tree[node.head - 1]
        marked = self.having("mark") or self.has_word(*WISHES)
        return node.head == 0 and not marked and not self.sentence_words & {"¿", "?"}

    def could_be_command(self) -> bool:
        """An affirmative command stands first, with no subject and no clitic before it."""
        bare = all(
            node.form.lower() in BEFORE_COMMANDS or node.deprel in ("advcl", "vocative", "discourse", "punct")
            for node in self.dependents
            if self.place(node) < self.place(self.verb)
        )
        return bare and not self.having("nsubj", "csubj") and self.verb.lemma not in NEVER_COMMANDED

    def having(self, *relations: str) -> list[Node]:
        return [node for node in self.dependents if node.deprel in relations]

    def has_word(self, *forms: str) -> bool:
        return any(node.form.lower() in forms for node in self.dependents)

    def place(self, node: Node) -> int:
        return next(index for index, other in enumerate(self.tree) if other is node)

    def below(self, node: Node) -> list[Node]:
        number = self.place(node) + 1
        return [other for other in self.tree if other.head == number]

    def preposition(self, node: Node) -> str:
        return next((other.lemma for other in self.below(node) if other.deprel == "case"), "")


def is_clitic(node: Node) -> bool:
    return node.form.lower() in CLITICS and node.upos == "PRON" and node.deprel != "det"


def clauses(tree: Tree) -> Iterator[Clause]:
    for index, node in enumerate(tree):
        if node.deprel not in ("aux", "cop"):
            dependents = [other for other in tree if other.head == index + 1]
            helpers = [other for other in dependents if other.deprel in ("aux", "cop")]
            if helpers or node.tag.startswith(("VERB", "AUX")):
                verb = next((other for other in (node, *helpers) if inflection(other)), node)
                yield Clause(tree, index, verb, dependents)


class Inflector:
    def __init__(self, verbs: Mapping[str, Conjugation]) -> None:
        self.verbs = verbs
        self.forms = cache(self._forms)

    def _forms(self, lemma: str) -> dict[str, list[str]]:
        forms: dict[str, list[str]] = {}
        for form, eagles in self.verbs.get(lemma, ()):
            forms.setdefault(eagles[2:6], []).append(form)
        return forms

    def may_be(self, node: Node, code: str) -> bool:
        return node.form.lower() in self.forms(node.lemma).get(code, ())

    def retag(self, node: Node, code: str, lemma: str = "") -> bool:
        """Give a verb another reading of its form, if the form has that reading."""
        if possible := node.form.lower() in self.forms(lemma or node.lemma).get(code, ()):
            node.lemma, node.tag = lemma or node.lemma, verb_tag(f"vm{code}0", node.upos)
        return possible

    def inflect(self, node: Node, code: str, lemma: str = "", variant: int = 0) -> bool:
        """Change a verb's form. Of second-person commands, variant 0 is the negative one and -1 the affirmative."""
        if forms := self.forms(lemma or node.lemma).get(code):
            node.form = forms[variant].capitalize() if node.form[0].isupper() else forms[variant]
            return self.retag(node, code, lemma)
        return False
