"""Find a pattern in a row of words, or among a head and its dependents."""

from collections.abc import Sequence

from rulse.rules.conditions import Conditions
from rulse.rules.descriptions import Element
from rulse.rules.draft import Draft, Node

Match = list[list[Node]]  # the nodes of each element


class Pattern:
    def __init__(self, elements: Sequence[Element], conditions: Conditions) -> None:
        compiled = [conditions.compile(element.description) for element in elements]
        self._steps = [(c.bit, c.check, e.role, e.star) for e, c in zip(elements, compiled, strict=True)]
        words = [(c, e.role) for e, c in zip(elements, compiled, strict=True) if not e.star]
        self.required = [signatures for _, signatures in sorted({need for c, _ in words for need in c.required})]
        # The element that the fewest words fit tells where to look.
        self.key, self.key_role = min(words, key=lambda word: word[0].required[0])

    def find(self, nodes: list[Node], head: Node | None, draft: Draft) -> list[Match]:
        """The matches, left to right and not overlapping. A * never gives words back."""
        matches: list[Match] = []
        first_bit, _, _, opens_with_star = self._steps[0]
        free = 0
        for start, node in enumerate(nodes):
            if start >= free and (opens_with_star or node.fits & first_bit):
                match = self._match_at(start, nodes, head, draft)
                if match is not None:
                    matches.append(match)
                    free = start + sum(map(len, match))
        return matches

    def _match_at(self, place: int, nodes: list[Node], head: Node | None, draft: Draft) -> Match | None:
        match = []
        steps, size = self._steps, len(nodes)
        for index, step in enumerate(steps):
            end = place
            if step[3]:
                stop = index + 1 if index + 1 < len(steps) and not steps[index + 1][3] else None
                while end < size and self._fits(index, nodes[end], head, draft):
                    if stop is not None and self._fits(stop, nodes[end], head, draft):
                        break
                    end += 1
            elif place < size and self._fits(index, nodes[place], head, draft):
                end += 1
            else:
                return None
            match.append(nodes[place:end])
            place = end
        return match

    def _fits(self, index: int, node: Node, head: Node | None, draft: Draft) -> object:
        bit, check, role, _ = self._steps[index]
        return (
            node.fits & bit and (not role or (node is head) == (role == "head")) and (not check or check(node, draft))
        )
