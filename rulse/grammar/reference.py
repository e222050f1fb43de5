"""The grammar reference, written from the built-in tables: python -m rulse.grammar.reference > docs/grammar.md"""

import sys
from collections.abc import Iterator

from rulse.grammar.loading import BUILT_IN, load_grammar

_OPENING = """\
# Grammar reference

The rules of the built-in grammars, in the order in which they run. Each example is glossed by the whole grammar. A rule
with no example mends a kind of faulty parse. `rulse rules export` gives the patterns and the word classes, and
[quality.md](quality.md) the known limits. `python -m rulse.grammar.reference` writes this page.
"""


def _grammar_lines(name: str) -> Iterator[str]:
    yield f"\n## The `{name}` grammar"
    heading = ""
    for row in load_grammar(name).table.rows:
        if not row["input"] and not row["output"]:
            heading = (
                f"\n### {row['name']}\n\n{row['reason']}\n\n| Rule | Reason | Example | Gloss |\n|---|---|---|---|"
            )
        elif row["scope"] in ("sentence", "phrase"):
            if heading:
                yield heading
                heading = ""
            yield f"| `{row['name']}` | {row['reason']} | {row['example']} | {row['gloss']} |"


def reference() -> str:
    return _OPENING + "".join(f"{line}\n" for name in BUILT_IN for line in _grammar_lines(name))


if __name__ == "__main__":
    sys.stdout.write(reference())
