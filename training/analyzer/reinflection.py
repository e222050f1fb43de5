"""New sentences from labelled ones: other persons, tenses, commands, verbs and names under the same tree."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from rulse.analysis.spelling import unaccent

from .clauses import CLITIC_PERSONS, Clause, Inflector, clauses, inflection
from .conventions import PERSONAL_PRONOUNS
from .trees import Node, Tree
from .word_classes import INTRANSITIVE, LIKE_GUSTAR, NEGATIONS, NEVER_COMMANDED, PAST_CUES

REFLEXIVES = {"1s": "me", "2s": "te", "3s": "se", "1p": "nos", "2p": "os", "3p": "se"}
SCARCE_FORMS = {"sentar": "ip1s", "bajar": "ip1s", "dar": "is1s", "parar": "m02s", "nadar": "ip1s", "ser": "m02s"}
STOCK_NAMES = {"Tom", "Tomás", "Mary", "María", "John", "Ken"}
SUBJECTS = {"1s": "yo", "2s": "tú", "1p": "nosotros", "2p": "vosotros"}
STATES = NEVER_COMMANDED | {
    "ser",
    "tener",
    "creer",
    "entender",
    "sentir",
    "ver",
    "oír",
    "ir",
    "acabar",
    "amar",
    "esperar",
}


def rewrite(node: Node, pronoun: str) -> None:
    node.form = pronoun.capitalize() if node.form[0].isupper() else pronoun
    node.lemma, node.tag = PERSONAL_PRONOUNS[pronoun]


def main_clause(tree: Tree) -> Clause | None:
    return next((c for c in clauses(tree) if c.predicate.head == 0 and inflection(c.verb)), None)


def frame(clause: Clause) -> tuple[str, ...]:
    """The complements that another verb must also take to stand in this clause."""
    complements = clause.having("obj", "iobj", "obl", "xcomp", "ccomp", "expl:pv")
    return tuple(sorted({node.deprel + clause.preposition(node) for node in complements}))


def phrase(clause: Clause, node: Node) -> list[Node]:
    inside = [node]
    for member in inside:
        inside += clause.below(member)
    return sorted(inside, key=clause.place)


def reorder(tree: Tree, order: list[Node]) -> None:
    """Put the tree's words, and any new ones, in this order."""
    numbers = {id(node): number for number, node in enumerate(order, 1)}
    for node in order:
        node.head = node.head and numbers[id(tree[node.head - 1])]
    if tree[0].upos != "PROPN":
        tree[0].form = tree[0].form.lower()
    order[0].form = order[0].form[0].upper() + order[0].form[1:]
    tree[:] = order


class Reinflector:
    def __init__(self, inflector: Inflector, trees: list[Tree], treebanks: list[Tree]) -> None:
        self.inflector, self.rng = inflector, random.Random(0)
        frames: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
        other_uses: Counter[str] = Counter()
        for tree in trees:
            other_uses.update(node.form.lower() for node in tree if node.upos not in ("VERB", "AUX", "ADJ"))
            for clause in clauses(tree):
                if clause.predicate.upos == "VERB" and clause.predicate.lemma not in LIKE_GUSTAR | {"haber", "ser"}:
                    frames[frame(clause)][clause.predicate.lemma] += 1
        self.verbs = {key: [lemma for lemma, n in counts.items() if n > 1] for key, counts in frames.items()}
        self.homographs = {form for form, count in other_uses.items() if count > 3} | {"siento", "ve", "ven", "sé"}
        first_names = Counter(
            node.form
            for tree in treebanks
            for node, following in pairwise(tree)
            if node.upos == "PROPN" and node.deprel == "nsubj" and following.deprel == "flat" and node.form.istitle()
        )
        self.names = [name for name, count in first_names.items() for _ in range(min(count, 5))]

    def rename(self, tree: Tree) -> None:
        """Tatoeba calls nearly everyone Tom or Mary."""
        for node in tree:
            if node.form in STOCK_NAMES and node.upos == "PROPN" and self.rng.random() < 0.85:
                node.form = node.lemma = self.rng.choice(self.names)

    def variants(self, tree: Tree) -> Iterator[Tree]:
        """Those whose verb is spelt like another word come several times, since only context can tell them."""
        if len(tree) > 14 or main_clause(tree) is None:
            return
        for change in (
            self._other_person,
            self._other_tense,
            self._other_command,
            self._new_command,
            self._other_verb,
            self._late_subject,
            self._fronted_object,
            self._yesterday,
            self._scarce_form,
        ):
            copy = [replace(node) for node in tree]
            clause = main_clause(copy)
            if clause and change(clause):
                place = clause.place(clause.verb)
                form = clause.verb.form.lower()
                if place + 1 < len(copy) and copy[place + 1].joined and not form.endswith("ír"):
                    clause.verb.form = unaccent(clause.verb.form)
                ambiguous = form in self.homographs or unaccent(form) in self.homographs
                reordered = change in (self._late_subject, self._fronted_object, self._scarce_form)
                if ambiguous or reordered or inflection(clause.verb)[0] == "m" or self.rng.random() < 0.3:
                    yield from [copy] * (6 if change == self._scarce_form else 3 if form in self.homographs else 1)

    def _set_person(self, clause: Clause, code: str) -> bool:
        old, new = inflection(clause.verb)[2:], code[2:]
        for node in clause.tree:
            form = node.form.lower()
            if node.upos == "PRON" and form in CLITIC_PERSONS:
                if form == REFLEXIVES[old]:
                    rewrite(node, REFLEXIVES[new])
                elif form == REFLEXIVES[new] and new[0] != "3":
                    return False
            elif form == SUBJECTS.get(old) and node in clause.having("nsubj"):
                rewrite(node, SUBJECTS.get(new, "usted" if new == "3s" else "ustedes"))
            elif node.lemma == "tú" and node.deprel == "nsubj":
                return False
        agreeing = [node for node in (clause.predicate, *clause.having("xcomp")) if node.upos in ("ADJ", "NOUN")]
        affirmative = code[0] == "m" and not clause.has_word(*NEGATIONS)
        if (old[1] != new[1] and agreeing) or any(inflection(n) for n in clause.having("conj")):
            return False
        return self.inflector.inflect(clause.verb, code, variant=-1 if affirmative and new[0] == "2" else 0)

    def _other_person(self, clause: Clause) -> bool:
        code = inflection(clause.verb)
        if code[0] != "i" or code[2] == "3":
            return False
        sure = code[1] not in "ic" or any(node.form.lower() in SUBJECTS.values() for node in clause.having("nsubj"))
        persons = [person for person in ("1s", "2s", "1p", "2p") if person != code[2:] and (sure or person != "1s")]
        person = self.rng.choice(persons)
        return code[:2] + person != "is1p" and self._set_person(clause, code[:2] + person)

    def _other_tense(self, clause: Clause) -> bool:
        code, words = inflection(clause.verb), clause.sentence_words
        if code[0] != "i" or words & PAST_CUES or "mañana" in words or clause.verb.lemma in ("haber", "ser"):
            return False
        if code[2:] == "1p" or (code[2:] == "3s" and clause.could_be_command()) or code[1] in "ic":
            return False
        tense = "p" if code[1] != "p" else self.rng.choice("ssf")
        return self.inflector.inflect(clause.verb, f"i{tense}{code[2:]}")

    def _other_command(self, clause: Clause) -> bool:
        code = inflection(clause.verb)
        persons = [person for person in ("2s", "2s", "3s", "3s", "3p", "2p") if person != code[2:]]
        return code[0] == "m" and code[2] != "1" and self._set_person(clause, "m0" + self.rng.choice(persons))

    def _new_command(self, clause: Clause) -> bool:
        code, words = inflection(clause.verb), clause.sentence_words
        if code[0] != "i" or code[2] == "3" or clause.verb is not clause.predicate or clause.verb.lemma in STATES:
            return False
        if clause.having("nsubj", "advcl", "ccomp") or words & (PAST_CUES | {"ya", "todavía", "aún"}):
            return False
        if not clause.is_main() or not (clause.could_be_command() or clause.tree[0].form == "No"):
            return False
        return self._set_person(clause, "m0" + self.rng.choice(("2s", "2s", "3s", "3s", "3p", "2p")))

    def _other_verb(self, clause: Clause) -> bool:
        code, verb = inflection(clause.verb), clause.verb
        if verb is not clause.predicate or verb.lemma in LIKE_GUSTAR | {"haber", "ser", "hacer", "estar"}:
            return False
        lemmas = self.verbs.get(frame(clause), [])
        if code == "ip3s" and clause.could_be_command():
            return False
        affirmative = code[:3] == "m02" and not clause.has_word(*NEGATIONS)
        drawn = [
            lemma for lemma in self.rng.sample(lemmas, min(6, len(lemmas))) if code[0] != "m" or lemma not in STATES
        ]
        drawn.sort(key=lambda lemma: self.homographs.isdisjoint(self.inflector.forms(lemma).get(code, ())))
        return bool(drawn) and self.inflector.inflect(verb, code, drawn[0], -affirmative)

    def _opening_subject(self, clause: Clause) -> int:
        """The length of a noun phrase that opens the sentence as its subject, or 0."""
        subjects = [node for node in clause.having("nsubj") if node.upos in ("NOUN", "PROPN")]
        if len(subjects) != 1 or clause.predicate.upos != "VERB":
            return 0
        words = phrase(clause, subjects[0])
        return len(words) if clause.place(words[-1]) == len(words) - 1 < clause.index else 0

    def _late_subject(self, clause: Clause) -> bool:
        """El tren llegó -> Llegó el tren."""
        tree, length, end = clause.tree, self._opening_subject(clause), clause.index + 1
        if (
            not length
            or clause.having("obj", "ccomp", "xcomp")
            or not (clause.predicate.lemma in INTRANSITIVE or clause.clitics)
        ):
            return False
        if tree[length].upos == "PUNCT" or (end < len(tree) and tree[end].joined):
            return False
        reorder(tree, tree[length:end] + tree[:length] + tree[end:])
        return True

    def _fronted_object(self, clause: Clause) -> bool:
        """Mi padre hizo la tarta -> La tarta la hizo mi padre."""
        tree, length, end = clause.tree, self._opening_subject(clause), clause.index + 1
        objects = [node for node in clause.having("obj") if node.upos in ("NOUN", "PROPN")]
        if not length or len(objects) != 1 or clause.clitics or tree[length].upos not in ("VERB", "AUX"):
            return False
        words, feats = phrase(clause, objects[0]), objects[0].feats
        definite = words[0].lemma in ("el", "este", "ese", "mi", "tu", "su", "a")
        if (
            not definite
            or len(words) > 4
            or clause.place(words[0]) != end
            or clause.place(words[-1]) != end + len(words) - 1
        ):
            return False
        form = ("la" if feats.get("Gender") == "Fem" else "lo") + "s" * (feats.get("Number") == "Plur")
        clitic = Node(form, *PERSONAL_PRONOUNS[form], end, "obj")
        reorder(tree, [*words, clitic, *tree[length:end], *tree[:length], *tree[end + len(words) :]])
        return True

    def _yesterday(self, clause: Clause) -> bool:
        """Only such a word tells llegamos, or llego typed for llegó, from the present."""
        tree, code = clause.tree, inflection(clause.verb)
        if code[:2] != "is" or clause.sentence_words & PAST_CUES or tree[-1].form != "." or len(tree) > 9:
            return False
        if code[2] != "3" and self.rng.random() < 0.6 and not self._set_person(clause, "is1p"):
            return False
        word = self.rng.choice(("ayer", "ayer", "anoche"))
        adverb = Node(word, word, "ADV ", clause.index + 1, "advmod")
        first = self.rng.random() < 0.6 and tree[0].form.isalpha()
        reorder(tree, [adverb, *tree] if first else [*tree[:-1], adverb, tree[-1]])
        return True

    def _scarce_form(self, clause: Clause) -> bool:
        """Me siento aquí, Bajo la escalera, Sé amable: readings that a far commoner word hides."""
        code, old = SCARCE_FORMS.get(clause.verb.lemma), inflection(clause.verb)
        if not code or old[0] == "s" or any(node.joined for node in clause.clitics):
            return False
        if clause.verb.lemma == "ser":
            plain = clause.predicate.upos == "ADJ" and clause.place(clause.verb) == 0 and len(clause.tree) < 7
            if not plain or old[2:] not in ("1s", "2s"):
                return False
        elif code[0] == "m" and (clause.clitics or not clause.is_main() or not clause.having("obj")):
            return False
        subjects = clause.having("nsubj")
        if subjects:
            length = len(phrase(clause, subjects[0]))
            if (
                len(subjects) > 1
                or clause.place(phrase(clause, subjects[0])[-1]) != length - 1
                or length > clause.index
            ):
                return False
            reorder(clause.tree, clause.tree[length:])
        rest = main_clause(clause.tree)
        return rest is not None and self._set_person(rest, code)
