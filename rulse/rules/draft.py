"""A sentence on its way from words to signs: a row of words, and the same words as a tree of phrases."""

from collections.abc import Sequence

from rulse.analysis.sentence import Sentence
from rulse.rules.traits import NO_MORPHOLOGY, Changes, Morphology, Spelling, Traits


class Node:
    """A word or an inserted sign, and the phrase that it heads."""

    # Most words keep these defaults, so they are not set on each.
    rules: tuple[str, ...] = ()
    marks: tuple[str, ...] = ()
    silent = False  # removed or joined to another; it stays in the tree while it has dependents
    inserted = False
    spelled = False
    source: "Node | None" = None
    goal: "Node | None" = None
    parent: "Node"

    def __init__(
        self, gloss: str, spelling: Spelling, morphology: Morphology, index: int, start: int, end: int
    ) -> None:
        self.gloss = gloss
        self.spelling = spelling
        self.morphology = morphology
        self.fits = spelling.fits & morphology.fits  # the signatures of descriptions
        self.index = index  # of its word in the source
        self.start = start
        self.end = end
        self.parts = [self]  # itself and its dependents, in order

    def phrase(self) -> list["Node"]:
        """The signs of its phrase, in order."""
        signs = []
        stack = [(self, iter(self.parts))]
        while stack:
            head, parts = stack[-1]
            for part in parts:
                if part is not head and len(part.parts) > 1:
                    stack.append((part, iter(part.parts)))
                    break
                if not part.silent:
                    signs.append(part)
            else:
                stack.pop()
        return signs

    def ancestors(self) -> list["Node"]:
        found, node = [], self
        while node.parent is not node:
            node = node.parent
            found.append(node)
        return found


class Draft:
    def __init__(self, sentence: Sentence, traits: Traits) -> None:
        self.sentence, self.traits = sentence, traits
        self.top = top = Node("", traits.unspelt, NO_MORPHOLOGY, -1, 0, 0)  # the root's head
        top.parent, top.silent = top, True
        self.nodes: list[Node] = []  # those in the tree, in the order of their making
        self.removed: list[tuple[Node, str]] = []
        self.doubts: list[tuple[Node, str]] = []
        self.fired: list[str] = []
        nodes, words, tagged, met = self.nodes, traits.words, traits.tagged, 0
        for index, word in enumerate(sentence.words):
            form, lemma, upos, xpos, feats, _, deprel, start, end = word
            gloss, spelling = words.get((form, lemma)) or traits.learn_word(word)
            morphology = tagged.get((upos, xpos, feats, deprel)) or traits.learn_tags(word)
            nodes.append(Node(gloss, spelling, morphology, index, start, end))
            met |= morphology.rules | morphology.agrees & spelling.rules
        self.met = met  # the requirements of rules that some word has met
        self.words = nodes.copy()
        self._row: list[Node] | None = nodes.copy()
        for node, word in zip(nodes, sentence.words, strict=True):
            head = word.head - 1
            node.parent = parent = nodes[head] if head >= 0 else top
            if node.index < head:
                parent.parts.insert(-1, node)
            else:
                parent.parts.append(node)

    def row(self) -> list[Node]:
        """The signs in order. Regrouping words moves none; moving a phrase gathers each phrase together."""
        if self._row is None:
            self._row = self.top.phrase()
        return self._row

    def phrases_moved(self) -> None:
        self._row = None

    def row_moved(self) -> None:
        """Order each phrase as the row now is."""
        for node in (self.top, *self.nodes):
            node.parts = [node] if node.silent else []
        for node in self.row():
            node.parts.append(node)
            node.parent.parts.append(node)
            while node.parent.silent and len(node.parent.parts) == 2 and node.parent is not self.top:
                node = node.parent
                node.parent.parts.append(node)

    def change(self, node: Node, changes: Changes) -> None:
        morphology = node.morphology.changed.get(changes) or self.traits.change(node.morphology, changes)
        node.morphology, node.fits = morphology, morphology.fits & node.spelling.fits
        self.met |= morphology.rules | morphology.agrees & node.spelling.rules

    def _respell(self, node: Node, spelling: Spelling) -> None:
        node.spelling = spelling
        self.change(node, ())

    def create(self, gloss: str, changes: Changes, cause: Node, parent: Node) -> Node:
        """A new sign, which the caller puts in place."""
        traits = self.traits
        spelling = traits.unspelt.renamed.get(gloss) or traits.rename(traits.unspelt, gloss)
        node = Node(gloss, spelling, traits.blank, cause.index, cause.start, cause.end)
        node.parent, node.inserted = parent, True
        self.change(node, changes)
        self.nodes.append(node)
        return node

    def remove(self, node: Node, rule: str) -> None:
        if not node.silent:
            self.removed.append((node, rule))
            self._silence(node)

    def _silence(self, node: Node) -> None:
        node.silent = True
        if self._row is not None:
            self._row.remove(node)
        if len(node.parts) > 1:
            self._respell(node, self.traits.unspelt)
        else:
            self._prune(node)

    def _prune(self, node: Node) -> None:
        while node.silent and len(node.parts) == 1 and node is not self.top:
            node.parent.parts.remove(node)
            self.nodes.remove(node)
            node.fits, node.parts = 0, []
            node = node.parent

    def attach(self, node: Node, parent: Node) -> None:
        """Make `node` a dependent of `parent`, placed among the others as in the source."""
        old = node.parent
        if old is parent or node is parent or not parent.parts or node in parent.ancestors():
            return
        old.parts.remove(node)
        node.parent = parent
        parts = parent.parts
        place = len(parts)
        while place and parts[place - 1].index > node.index:
            place -= 1
        parts.insert(place, node)
        self._prune(old)

    def rise(self, node: Node) -> None:
        """Swap `node` with its head, which keeps its other dependents."""
        head = node.parent
        if head is self.top:
            return
        siblings = head.parent.parts
        siblings.insert(siblings.index(head), node)
        head.parts.remove(node)
        node.parent = head.parent
        own, inherited = node.morphology.features.get("rel", ""), head.morphology.features.get("rel", "")
        self.change(node, (("rel", inherited),))
        self.change(head, (("rel", own),))
        self.attach(head, node)
        self._prune(head)

    def join(self, nodes: Sequence[Node], gloss: str) -> Node:
        """Make one sign of several words. The highest in the tree lends it its features."""
        joined = min(nodes, key=lambda node: len(node.ancestors()))
        for node in nodes:
            if node is not joined:
                for part in [part for part in node.parts if part is not node]:
                    self.attach(part, joined)
                joined.start, joined.end = min(joined.start, node.start), max(joined.end, node.end)
                joined.rules += node.rules
                joined.inserted &= node.inserted
                self._silence(node)
        joined.gloss = gloss
        self._respell(joined, self.traits.spelling(gloss, gloss))
        return joined

    def rename(self, node: Node, gloss: str) -> None:
        """Later rules see the new name as its lemma."""
        node.gloss = gloss
        self._respell(node, node.spelling.renamed.get(gloss) or self.traits.rename(node.spelling, gloss))

    def line(self) -> str:
        return " ".join([node.gloss for node in self.row()])

    def release(self) -> None:
        """Break the tree's cycles, which would otherwise keep the garbage collector busy."""
        for node in self.nodes:
            node.parts = []
        self.top.parts = []
        del self.top.parent
