"""Apply one rule to a draft."""

from rulse.rules.conditions import Conditions
from rulse.rules.draft import Draft, Node
from rulse.rules.edits import Edit, change_edit, gloss_edit, is_constant, removal_edit, setting_edit
from rulse.rules.matching import Match, Pattern
from rulse.rules.outputs import INSERTED, NO_SIGN, OWN_GLOSS, PARENT, Item
from rulse.rules.table import Rule
from rulse.rules.traits import Changes

Claims = dict[tuple[str, Node | None], "Rewriter"]  # the first rule to fire in each exclusion group and phrase


class Rewriter:
    """A match has a slot for each input element, then one for the parent, then one for each inserted sign."""

    def __init__(self, rule: Rule, conditions: Conditions) -> None:
        self.rule = rule
        self._name = (rule.name,)
        self.pattern = Pattern(rule.elements, conditions)
        self._size = size = len(rule.elements)
        self._slots = {element.id: slot for slot, element in enumerate(rule.elements)} | {PARENT: size}
        self._cause = next(slot for slot, element in enumerate(rule.elements) if not element.star)
        self._inserts: list[tuple[str, Changes]] = []
        self._joins: list[tuple[list[int], str]] = []
        self._edits: list[tuple[int, list[Edit]]] = []
        self._order: list[int] = []
        for item in rule.items:
            self._compile(item)
        omitted = [slot for slot in range(size) if slot not in self._order]
        self._edits += [(slot, [removal_edit(rule.name)]) for slot in omitted]
        self._moves = bool(self._inserts) or self._order != sorted(self._order)
        self._order += omitted
        # Phrases that are each put first keep their order if the last one goes first.
        self._backwards = any(
            s.key == "place" and s.value in ("first", "after") for i in rule.items for s in i.settings
        )
        self.apply = self._apply_to_words if size == 1 else self._apply_to_phrases if rule.in_phrases else self._apply

    def _compile(self, item: Item) -> None:
        changes = tuple((setting.key, setting.value) for setting in item.settings if is_constant(setting))
        edits = [setting_edit(setting, self._slots) for setting in item.settings if not is_constant(setting)]
        if item.ids == (INSERTED,):
            self._inserts.append((item.gloss, changes))
            slots = [self._size + len(self._inserts)]
        else:
            slots = [self._slots[number] for number in item.ids]
            edits += [change_edit(changes)] if changes else []
            if len(slots) > 1:
                self._joins.append((slots, "" if item.gloss == NO_SIGN else item.gloss))
            if item.gloss and (len(slots) == 1 or item.gloss == NO_SIGN):
                edits.append(gloss_edit(item.gloss, self.rule.name))
        self._order += [slot for slot in slots if slot != self._size]
        if edits or slots[0] >= self._size or not self.rule.elements[slots[0]].star:
            self._edits.append((slots[0], edits))

    def _apply_to_words(self, draft: Draft, claims: Claims) -> bool:
        """A pattern of one element needs no search, and meets each word once."""
        bit, check, _ = self.pattern.key
        nodes = []
        for node in draft.nodes:
            if node.fits & bit and (check is None or check(node, draft)):
                nodes.append(node)
        if not nodes:
            return False
        if self._backwards:
            nodes.reverse()
        fired = False
        for node in nodes:
            # The change to an earlier word may have undone this match.
            if fired and not (node.fits & bit and (check is None or check(node, draft))):
                continue
            if self.rule.in_phrases:
                head = node if self.pattern.key_role == "head" else node.parent
            elif node.silent:
                continue
            else:
                head = None
            if not self.rule.exclusive or self._claim(claims, head):
                match = [[node], [node.parent]]
                if self._moves:
                    self._arrange(draft, match, head)
                self._edit(draft, match, head)
                fired = True
        return fired

    def _apply_to_phrases(self, draft: Draft, claims: Claims) -> bool:
        bit, role = self.pattern.key.bit, self.pattern.key_role
        nodes = [node for node in draft.nodes if node.fits & bit]
        heads = [] if role == "dep" else nodes
        if role != "head":
            heads = [*heads, *[node.parent for node in nodes]]
        fired = False
        for head in dict.fromkeys(heads):
            fired |= self._apply(draft, claims, head)
        return fired

    def _apply(self, draft: Draft, claims: Claims, head: Node | None = None) -> bool:
        matches = self.pattern.find(draft.row() if head is None else head.parts, head, draft)
        if not matches or (self.rule.exclusive and not self._claim(claims, head)):
            return False
        for match in matches:
            match.append([match[self._cause][0].parent])
            if self._moves:
                self._arrange(draft, match, head)
        for match in matches:
            self._edit(draft, match, head)
        return True

    def _claim(self, claims: Claims, head: Node | None) -> bool:
        return claims.setdefault((self.rule.exclusive, head), self) is self

    def _arrange(self, draft: Draft, match: Match, head: Node | None) -> None:
        cause = match[self._cause][0]
        nodes = draft.row() if head is None else head.parts
        start = nodes.index(cause) - sum(map(len, match[: self._cause]))
        end = start + sum(map(len, match)) - 1
        for gloss, changes in self._inserts:
            match.append([draft.create(gloss, changes, cause, head or cause)])
        nodes[start:end] = [node for slot in self._order for node in match[slot]]
        if head is None:
            draft.row_moved()
        else:
            draft.phrases_moved()

    def _edit(self, draft: Draft, match: Match, head: Node | None) -> None:
        for slots, template in self._joins:
            nodes = [node for slot in slots for node in match[slot] if not node.silent]
            gloss = (template or OWN_GLOSS).replace(OWN_GLOSS, "-".join([node.gloss for node in nodes]))
            match[slots[0]] = [draft.join(nodes, gloss)] if nodes else []
        name, top = self._name, draft.top
        for slot, edits in self._edits:
            for node in match[slot]:
                node.rules += name
                for edit in edits:
                    if node.parts and node is not top:
                        edit(draft, node, match, head)
