"""Messages as people send them: a greeting first, an emoji last, or two sentences with nothing between them."""

import random
from collections.abc import Iterator
from dataclasses import replace

from .examples import without
from .trees import Node, Tree

OPENERS = ("Hola", "Hola", "Vale", "Gracias", "Perdón", "Ay", "Ok", "Sí", "Bueno")
EMOJI = ("😀", "😂", "❤️", "👍", "🙏", "😢", ":)")


def root_of(tree: Tree) -> int:
    return next(number for number, node in enumerate(tree, 1) if node.head == 0)


def joined(first: Tree, second: Tree) -> Tree:
    first = without(first, {len(first) - 1} if first[-1].form == "." else set())
    rest = [
        replace(node, head=node.head + len(first))
        if node.head
        else replace(node, head=root_of(first), deprel="parataxis")
        for node in second
    ]
    if rest[0].upos != "PROPN":
        rest[0].form = rest[0].form.lower()
    comma = [Node(",", ",", "PUNCT ", root_of(second) + len(first) + 1, "punct")]
    return first + comma + [replace(node, head=node.head + (node.head > len(first))) for node in rest]


def greeted(tree: Tree, opener: str) -> Tree:
    rest = [replace(node, head=node.head and node.head + 2) for node in tree]
    first_word = next((node for node in rest if node.form.isalpha()), rest[0])
    if first_word.upos != "PROPN":
        first_word.form = first_word.form.lower()
    return [
        Node(opener, opener.lower(), "INTJ ", root_of(tree) + 2, "discourse"),
        Node(",", ",", "PUNCT ", 1, "punct"),
        *rest,
    ]


def messages(trees: list[Tree], count: int) -> Iterator[Tree]:
    rng = random.Random(0)
    short = [tree for tree in trees if 2 < len(tree) < 9 and any("Mood" in node.tag for node in tree)]
    statements = [tree for tree in short if tree[-1].form == "."]
    for _ in range(count // 5):
        yield from (joined(rng.choice(statements), rng.choice(short)) for _ in range(3))
        yield greeted(rng.choice(short), rng.choice(OPENERS))
        tree, emoji = rng.choice(short), rng.choice(EMOJI)
        yield [*tree, Node(emoji, emoji, "SYM ", root_of(tree), "discourse")]
