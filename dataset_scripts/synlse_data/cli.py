"""The `synlse-data` command. Each subcommand imports what it needs when it runs, so that --help is quick."""

import sys
from pathlib import Path
from typing import Any

import click

from rulse.cli.options import Setup, jobs_option, lexicon_option, rules_option, with_setup
from rulse.cli.running import run
from rulse.errors import UserError, needs_extra
from synlse_data import report
from synlse_data.configs import CONFIGS
from synlse_data.manifest import MANIFEST, Manifest
from synlse_data.sources import Source

_PATH = click.Path(path_type=Path, readable=False)
_dataset_option = click.option(
    "--dataset", "--out", "folder", type=_PATH, metavar="DIR", default="synlse", show_default=True, help="The dataset."
)


def main() -> None:
    run(synlse_data)


@click.group("synlse-data", context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="synlse", prog_name="synlse-data")
def synlse_data() -> None:
    """Build, review and publish the synLSE dataset.

    \b
      synlse-data build
      python -c 'from datasets import load_dataset; print(load_dataset("synlse"))'
    """


def _parse_licences(context: click.Context, option: click.Parameter, values: tuple[str, ...]) -> dict[str, str]:
    pairs = [value.partition("=") for value in values]
    if not all(name.strip() and licence.strip() for name, _, licence in pairs):
        raise click.BadParameter("write SOURCE=LICENCE, such as 'letters=CC BY 4.0'.")
    return {name.strip(): licence.strip() for name, _, licence in pairs}


@synlse_data.command()
@click.option("--out", type=_PATH, metavar="DIR", default="synlse", show_default=True, help="The dataset's folder.")
@click.option(
    "--mirror",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    envvar="SYNLSE_MIRROR",
    show_envvar=True,
    help="Read the sources from DIRECTORY/OWNER/REPO/PATH, and download nothing.",
)
@click.option("--text", "texts", metavar="FILE|HUB_ID", multiple=True, help="Text for main, in place of Tatoeba.")
@click.option("--column", metavar="NAME", help="The Spanish column of a --text table or Hub dataset.")
@click.option("--split", metavar="NAME", help="The split of a --text Hub dataset.")
@click.option(
    "--licence", "licences", metavar="SOURCE=LICENCE", multiple=True, callback=_parse_licences, help="Of a --text."
)
@click.option("--config", "configs", type=click.Choice(list(CONFIGS)), multiple=True, help="Build only these.")
@click.option("--macarena", type=_PATH, metavar="FILE", help="Your copy of Macarena: columns text and gloss.")
@rules_option
@lexicon_option
@with_setup
@jobs_option
def build(
    out: Path, column: str | None, split: str | None, licences: dict[str, str], setup: Setup, **options: Any
) -> None:
    """Build the dataset, in place of an earlier build. --text, --licence and --config may be repeated."""
    with needs_extra("data"):
        from synlse_data.build import BuildOptions, build
        from synlse_data.texts import TextOptions

    if setup.analyzer == "conllu":
        raise UserError("The dataset is built from plain sentences. Choose the analyzer builtin or stanza.")
    options["jobs"] = setup.jobs(options["jobs"])
    earlier = list(Manifest.read(out).figures) if (out / MANIFEST).exists() else []
    manifest = build(
        out, BuildOptions(text_options=TextOptions(column, split, licences), **options), setup.load_glosser()
    )
    _show(manifest)
    if gone := [config for config in earlier if config not in manifest.figures]:
        click.echo(f"Warning: this build replaces one that also had {', '.join(gone)}.", err=True)
    click.echo(f"Built {out}", err=True)


@synlse_data.command()
@_dataset_option
@click.option("--json", "as_json", is_flag=True, help="Print the whole manifest as JSON.")
def stats(folder: Path, as_json: bool) -> None:
    """Show the figures of the dataset's card."""
    manifest = Manifest.read(folder)
    if as_json:
        click.echo((folder / MANIFEST).read_text(encoding="utf-8"), nl=False)
    else:
        _show(manifest)


def _show(manifest: Manifest) -> None:
    click.echo(report.summary(manifest))
    for gap in report.gaps(manifest):
        click.echo(f"Warning: {gap}", err=True)


@synlse_data.group()
def review() -> None:
    """Have an interpreter check a sample of main."""


@review.command("export")
@click.argument("sheet", type=_PATH, default="revision.xlsx")
@_dataset_option
@click.option("-n", "--size", type=click.IntRange(1, 50_000), default=200, show_default=True, help="Rows.")
@click.option("--seed", type=int, default=0, show_default=True, help="The same seed draws the same sample.")
@click.option("--split", default="test", show_default=True, help="The split of main to draw from.")
def export_sheet(sheet: Path, folder: Path, size: int, seed: int, split: str) -> None:
    """Write a sample as an XLSX SHEET in Spanish (by default, revision.xlsx)."""
    with needs_extra("data"):
        from synlse_data.review import export_sample

    click.echo(f"Wrote {export_sample(folder, sheet, size=size, seed=seed, split=split):,} rows to {sheet}", err=True)


@review.command("import")
@click.argument("sheet", type=_PATH)
@_dataset_option
@click.option("--name", default="reviewed", show_default=True, help="The split of vallse to add the rows to.")
def import_sheet(sheet: Path, folder: Path, name: str) -> None:
    """Add the accepted and corrected rows of a filled SHEET to vallse, and rank the rules behind the corrections."""
    with needs_extra("data"):
        from synlse_data.review import import_sheet, review_report

    click.echo(review_report(import_sheet(folder, sheet, name)))
    pairs = Manifest.read(folder).figures.get("vallse", {}).get(name, {"pairs": 0})["pairs"]
    click.echo(f"The split {name} of vallse has {pairs:,} rows.", err=True)


@synlse_data.command()
@click.argument("repo_id", metavar="NAMESPACE/NAME")
@_dataset_option
@click.option("--public", is_flag=True, help="Make the repository public.")
@click.option("--dry-run", is_flag=True, help="List the files, and upload nothing.")
@click.option("--allow-missing", is_flag=True, help="Upload a build that lacks some sources.")
@click.option("-y", "--yes", is_flag=True, help="Publish sources that state no licence without asking.")
def push(repo_id: str, folder: Path, public: bool, dry_run: bool, allow_missing: bool, yes: bool) -> None:
    """Upload the dataset to the Hugging Face Hub in one commit, as a private repository unless --public."""
    with needs_extra("data"):
        from synlse_data.push import push

    def confirm(unlicensed: list[Source]) -> bool:
        click.echo("These sources state no licence:", err=True)
        for source in unlicensed:
            click.echo(f"  {source.name}" + (f" ({source.terms})" if source.terms else ""), err=True)
        if yes or dry_run:
            return True
        click.echo("Publish them all the same? [y/N]: ", nl=False, err=True)
        return sys.stdin.readline().strip().lower() in ("y", "yes")  # no answer, as in a script, is no

    click.echo(push(folder, repo_id, public=public, dry_run=dry_run, allow_missing=allow_missing, confirm=confirm))
