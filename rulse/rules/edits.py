"""What the gloss and the settings of one output element do to a word."""

import re
from collections.abc import Callable, Mapping

from rulse.rules.draft import Draft, Node
from rulse.rules.matching import Match
from rulse.rules.outputs import NO_SIGN, OWN_GLOSS, Setting
from rulse.rules.traits import Changes

# The last argument is the head of the phrase that matched, or None in sentence scope.
Edit = Callable[[Draft, Node, Match, Node | None], None]

_OWN = ("pos", "rel", "tag")
_INFLECTION = re.compile(r"(OR)?AS?$|OS$")


def is_constant(setting: Setting) -> bool:
    return setting.reference is None and (setting.key in _OWN or setting.key[0].isupper())


def signs_of(node: Node, head: Node | None) -> list[Node]:
    """A dependent stands for its whole phrase."""
    return [node] if head is None or node is head or len(node.parts) == 1 else node.phrase()


def gloss_edit(template: str, rule: str) -> Edit:
    if template == NO_SIGN:
        return lambda draft, node, _match, _head: draft.remove(node, rule)
    if OWN_GLOSS not in template:
        return lambda draft, node, _match, _head: draft.rename(node, template)
    prefix, _, suffix = template.partition(OWN_GLOSS)

    def affix(_draft: Draft, node: Node, _match: Match, _head: Node | None) -> None:
        node.gloss = prefix + node.gloss + suffix

    return affix


def removal_edit(rule: str) -> Edit:
    def remove(draft: Draft, node: Node, _match: Match, head: Node | None) -> None:
        for sign in signs_of(node, head):
            draft.remove(sign, rule)

    return remove


def change_edit(changes: Changes) -> Edit:
    return lambda draft, node, _match, _head: draft.change(node, changes)


def setting_edit(setting: Setting, slots: Mapping[int, int]) -> Edit:
    if setting.reference is not None:
        return _reference_edit(setting.key, slots[setting.reference])
    value = setting.value

    def mark(_draft: Draft, node: Node, _match: Match, head: Node | None) -> None:
        for sign in signs_of(node, head):
            sign.marks += (value,)

    def doubt(draft: Draft, node: Node, _match: Match, _head: Node | None) -> None:
        draft.doubts.append((node, value))

    def place(draft: Draft, node: Node, _match: Match, _head: Node | None) -> None:
        parts = node.parent.parts
        parts.remove(node)
        if value == "last":
            parts.append(node)
        else:
            parts.insert(0 if value == "first" else parts.index(node.parent) + (value == "after"), node)
        draft.phrases_moved()

    def ending(_draft: Draft, node: Node, _match: Match, _head: Node | None) -> None:
        old, _, new = value.partition(">")
        if node.gloss.endswith(old):
            node.gloss = node.gloss.removesuffix(old) + new

    edits: dict[str, Edit] = {"ending": ending, "mark": mark, "doubt": doubt, "place": place, **_FLAGS}
    return edits[setting.key]


def _spell(_draft: Draft, node: Node, _match: Match, _head: Node | None) -> None:
    node.spelled = True


def _open(draft: Draft, node: Node, _match: Match, _head: Node | None) -> None:
    for part in [part for part in node.parts if part is not node]:
        draft.attach(part, node.parent)


def _written(draft: Draft, node: Node, _match: Match, _head: Node | None) -> None:
    if not node.inserted:
        node.gloss = draft.sentence.words[node.index].form.upper()


def _masculine(_draft: Draft, node: Node, _match: Match, _head: Node | None) -> None:
    node.gloss = _INFLECTION.sub(lambda found: "OR" if found[1] else "O", node.gloss)


_FLAGS: dict[str, Edit] = {
    "written": _written,
    "masculine": _masculine,
    "spell": _spell,
    "open": _open,
    "rise": lambda draft, node, _match, _head: draft.rise(node),
    "up": lambda draft, node, _match, _head: draft.attach(node, node.parent.parent),
}


def _reference_edit(key: str, slot: int) -> Edit:
    def edit(draft: Draft, node: Node, match: Match, _head: Node | None) -> None:
        if not match[slot]:
            return
        other = match[slot][0]
        features = other.morphology.features
        if key == "into":
            draft.attach(node, other)
        elif key == "from":
            draft.change(node, tuple([pair for pair in features.items() if pair[0] not in _OWN]))
        elif key in ("source", "goal"):
            setattr(node, key, other)
        else:
            draft.change(node, ((key, features.get(key, "")),))

    return edit
