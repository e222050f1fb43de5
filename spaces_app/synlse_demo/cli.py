"""The `synlse-demo` command."""

import logging
import time
from pathlib import Path
from typing import NoReturn

import click

from rulse.cli.running import run
from rulse.errors import needs_extra

_MODEL_HELP = "A checkpoint folder or Hub id, in place of the shipped model."


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--port", type=click.IntRange(1, 65535), metavar="N", help="By default, the first free one from 7860.")
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    envvar="SYNLSE_DEMO_HOST",
    metavar="ADDRESS",
    help="0.0.0.0 opens the demo to other machines.",
)
@click.option("--text2gloss", envvar="SYNLSE_DEMO_TEXT2GLOSS", metavar="MODEL", help=_MODEL_HELP)
@click.option("--gloss2text", envvar="SYNLSE_DEMO_GLOSS2TEXT", metavar="MODEL", help=_MODEL_HELP)
@click.option(
    "--dataset",
    type=click.Path(path_type=Path),
    envvar="SYNLSE_DEMO_DATASET",
    metavar="DIR",
    help="The built dataset to search. By default ./synlse, or else the packaged sentences.",
)
@click.pass_context
def synlse_demo(
    context: click.Context,
    port: int | None,
    host: str,
    text2gloss: str | None,
    gloss2text: str | None,
    dataset: Path | None,
) -> None:
    """Serve the demo: ruLSE and MarianMT side by side. Stop it with Ctrl-C."""
    if context.invoked_subcommand:
        for name in context.params:
            if context.get_parameter_source(name) is click.core.ParameterSource.COMMANDLINE:
                raise click.UsageError(f"--{name} is for serving. A Space takes its models from its variables.")
        return
    for package in ("synlse_demo", "synlse_model"):
        logging.getLogger(package).setLevel(logging.INFO)
        logging.getLogger(package).addHandler(logging.StreamHandler())
    click.echo("Loading the rules and the models…", err=True)
    with needs_extra("demo"):
        from synlse_demo.catalogue import Catalogue
        from synlse_demo.models import load_model
        from synlse_demo.server import serving

    catalogue = Catalogue.find(dataset)
    models = load_model("text2gloss", text2gloss), load_model("gloss2text", gloss2text)
    with serving(*models, catalogue, host=host, port=port) as url:
        click.echo(f"The demo is at {url}")
        while True:
            time.sleep(3600)


@synlse_demo.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
def space(folder: Path) -> None:
    """Write a self-contained Hugging Face Space."""
    with needs_extra("demo"):
        from synlse_demo.space import write_space

    write_space(folder)
    click.echo(f"Wrote the Space to {folder}. To run it there: pip install -r requirements.txt && python app.py")


@synlse_demo.command()
@click.argument("repo_id", metavar="NAMESPACE/NAME")
@click.option("--public", is_flag=True, help="Make the Space public.")
@click.option("--dry-run", is_flag=True, help="List the files, and upload nothing.")
def push(repo_id: str, public: bool, dry_run: bool) -> None:
    """Upload the Space in one commit, as a private one unless --public."""
    with needs_extra("demo"):
        from synlse_demo.space import push_space

    click.echo(push_space(repo_id, public=public, dry_run=dry_run))


def main() -> NoReturn:
    run(synlse_demo)
