"""Run a table's rules on a sentence, in order, skipping those that cannot match."""

from collections.abc import Callable

from rulse.analysis.sentence import Sentence
from rulse.errors import UserError
from rulse.rules.conditions import Conditions
from rulse.rules.draft import Draft
from rulse.rules.rewriting import Claims, Rewriter
from rulse.rules.table import Rule, RuleTable
from rulse.rules.traits import REQUIREMENTS, Traits

MAX_WORDS = 1_000  # some tests look at the whole sentence for each word
MAX_SIGNS_PER_WORD = 10


class Engine:
    def __init__(self, table: RuleTable) -> None:
        conditions = Conditions()
        rewriters = [Rewriter(rule, conditions) for rule in table.rules]
        requirements = [rewriter.pattern.required for rewriter in rewriters]
        self._traits = Traits(list(conditions.signatures), requirements, table.classes, conditions.compared)
        # The first rule has the highest bit, which bit_length finds at once.
        self._by_bit = [(rewriter, (1 << bit) - 1) for bit, rewriter in enumerate(reversed(rewriters))]
        self._shifts = [slot * len(rewriters) for slot in range(1, REQUIREMENTS)]

    def draft(self, sentence: Sentence) -> Draft:
        if len(sentence.words) > MAX_WORDS:
            raise UserError(
                f"The sentence '{sentence.text[:40]}…' has more than {MAX_WORDS:,} words. Split it, or use the"
                " built-in analyzer, which cuts long sentences."
            )
        return Draft(sentence, self._traits)

    def run(self, draft: Draft, after_rule: Callable[[Rule], None] | None = None) -> None:
        claims: Claims = {}
        by_bit, (second, third, fourth) = self._by_bit, self._shifts
        limit = MAX_SIGNS_PER_WORD * (len(draft.words) + 1)
        pending = later = (1 << len(by_bit)) - 1
        met = None
        while True:
            if draft.met != met:
                met = draft.met
                pending = later & met & met >> second & met >> third & met >> fourth
            if not pending:
                return
            rewriter, later = by_bit[pending.bit_length() - 1]
            pending &= later
            if rewriter.apply(draft, claims):
                rule = rewriter.rule
                draft.fired.append(rule.name)
                if len(draft.nodes) > limit:
                    raise UserError(
                        f"Rule '{rule.name}' (row {rule.row}) leaves more than {MAX_SIGNS_PER_WORD} signs for each"
                        " word. Make the rules that insert signs match fewer words."
                    )
                if after_rule:
                    after_rule(rule)
