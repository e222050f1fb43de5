"""rulse rules check, test and export"""

from dataclasses import replace
from pathlib import Path

import click

from rulse.cli import options
from rulse.errors import UserError
from rulse.files.streams import refuse_overwriting

_table_argument = click.argument("table", metavar="[lse|paper|FILE]", required=False)
_rules_synonym = click.option("--rules", default="lse", hidden=True)


@click.group()
def rules() -> None:
    """Check, test or export a rule table. Each command's default is lse."""


@rules.command()
@_table_argument
@_rules_synonym
@options.lexicon_option
def check(table: str | None, rules: str, lexicon: Path | None) -> None:
    """List every fault, with its row, column and remedy."""
    from rulse.grammar import load_grammar
    from rulse.rules import RuleTableError

    try:
        grammar = load_grammar(table or rules, lexicon)
    except RuleTableError as error:
        click.echo("\n".join(map(str, error.faults)))
        raise UserError(f"Faults found: {len(error.faults)}.") from error
    click.echo(f"{table or rules}: {len(grammar.rules)} rules, no faults.")


@rules.command()
@_table_argument
@_rules_synonym
@options.lexicon_option
@options.with_setup
def test(table: str | None, setup: options.Setup) -> None:
    """Check that each rule fires on its example and gives its gloss."""
    from rulse.grammar.examples import run_examples

    glosser = replace(setup, rules=table or setup.rules).load_glosser()
    results = run_examples(glosser)
    if not results:
        raise UserError(f"{table or setup.rules} has no examples. Add the columns example and gloss.")
    failures = [result for result in results if not result.passed]
    for result in failures:
        rule = result.rule
        click.echo(f"Row {rule.row}, {rule.name}: {'wrong gloss' if result.fired else 'the rule did not fire'}")
        click.echo(f"  example   {rule.example}\n  expected  {rule.gloss}\n  got       {result.got}")
    summary = f"{len(results) - len(failures)} of {len(results)} examples pass."
    if untested := sum(not rule.example for rule in glosser.rules):
        summary += f" Rules without one: {untested}."
    if failures:
        raise UserError(summary)
    click.echo(summary)


@rules.command()
@_table_argument
@_rules_synonym
@click.option("-o", "--output", type=options.FILE, metavar="FILE", required=True, help="An .xlsx or .csv file.")
@click.option("--force", is_flag=True, help="Replace the file if it exists.")
def export(table: str | None, rules: str, output: Path, force: bool) -> None:
    """Write the rules out, to edit in a spreadsheet and use with --rules."""
    from rulse.grammar import export_rules

    refuse_overwriting(output, table or rules)
    if output.exists() and not force:
        raise UserError(f"{output} exists, and may hold your edits. Choose another name, or add --force.")
    export_rules(table or rules, output)
    click.echo(f"Wrote {output}. After editing it, run: rulse rules test {output}", err=True)
