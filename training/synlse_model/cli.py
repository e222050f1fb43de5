"""The `synlse-model` command. Each subcommand imports its libraries when it runs, so that --help is quick."""

import json
import logging
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from rulse.cli.running import run
from rulse.errors import UserError, needs_extra
from synlse_model.directions import DIRECTIONS, Direction

if TYPE_CHECKING:
    from synlse_model.recipe import Recipe

Command = TypeVar("Command", bound=Callable[..., Any])
PATH = click.Path(path_type=Path)
COUNT = click.IntRange(min=1)
DIRECTION = click.Choice(DIRECTIONS)
DIRECTION_HELP = "text2gloss is Spanish in, glosses out."
MODEL_HELP = "A checkpoint folder, a run's folder, a Hub id, or 'shipped'."
DATASET_HELP = "A folder from `synlse-data build`, or a Hub id."


def options(*decorators: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def apply(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


set_option = click.option(
    "--set", "assignments", metavar="KEY=VALUE", multiple=True, help="Change any recipe key, such as training.epochs=5."
)
recipe_options = options(
    click.argument("name", metavar="RECIPE"),
    click.option("--out", type=PATH, help="The run's folder.  [default: runs/RECIPE-DIRECTION]"),
    click.option("--direction", type=DIRECTION, help=f"{DIRECTION_HELP}  [default: the recipe's, or gloss2text]"),
    click.option("--dataset", help=f"{DATASET_HELP}  [default: synlse]"),
    click.option("--config", help="The dataset config to train on."),
    click.option("--file", help="Your own pairs: a table with the columns text and gloss."),
    click.option("--size", type=COUNT, help="Use only the first N training pairs."),
    click.option("--model", help=f"Fine-tune this. {MODEL_HELP}"),
    click.option("--seed", type=int),
    set_option,
)
engine_options = options(
    click.option(
        "--engine", type=click.Choice(["ctranslate2", "transformers"]), default="ctranslate2", show_default=True
    ),
    click.option("--beam", type=COUNT, help="[default: the checkpoint's]"),
    click.option(
        "--precision", type=click.Choice(["auto", "int8", "float32"]), default="auto", help="auto is the fastest."
    ),
    click.option("--threads", type=COUNT, help="[default: one for each core]"),
)
repair_option = click.option(
    "--repair/--no-repair", default=True, help="Mend miscopied names and numbers, and prefer outputs that lose no sign."
)
dataset_option = click.option("--dataset", default="synlse", show_default=True, help=DATASET_HELP)


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        logger = logging.getLogger("synlse_model")
        logger.handlers = [logging.StreamHandler()]
        logger.setLevel(logging.INFO)
        logger.propagate = False
        with needs_extra("train"):
            return super().invoke(ctx)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="synlse")
def cli() -> None:
    """Train, run, score and publish models that translate between Spanish and LSE glosses."""


def _recipe(name: str, assignments: tuple[str, ...], model: str | None, **shortcuts: Any) -> "Recipe":
    from synlse_model.recipe import load_recipe, parse_changes

    if shortcuts["file"] and shortcuts["config"]:
        raise UserError("Give either --file or --config. To train on both, use --set 'data.extra_files=[FILE]'.")
    changes = {
        key if key in ("direction", "seed") else f"data.{key}": value
        for key, value in shortcuts.items()
        if value is not None
    }
    if model:
        changes |= {"model.kind": "finetune", "model.checkpoint": model}
    return load_recipe(name, changes | parse_changes(assignments))


@cli.command()
@recipe_options
@click.option("--show", is_flag=True, help="Print the full recipe, and stop.")
def train(name: str, out: Path | None, show: bool, **settings: Any) -> None:
    """Train a model, or resume its run, and print its folder.

    RECIPE is a YAML file or a built-in name: finetune (the shipped checkpoint on your pairs), compact (from scratch),
    stmc and opus-mt-rulse (the paper's), and more, which a wrong name lists.
    """
    recipe = _recipe(name, **settings)
    if show:
        click.echo(recipe.as_yaml(), nl=False)
        return
    from synlse_model.fitting import train as fitting

    click.echo(fitting.train(recipe, out or Path("runs", f"{Path(name).stem}-{recipe.direction}")))


@cli.command()
@recipe_options
@click.option("--trials", type=COUNT, default=20, show_default=True, help="In all, counting those already run.")
def search(name: str, out: Path | None, trials: int, **settings: Any) -> None:
    """Search learning rate, epochs, batch size and weight decay, and print the best recipe's file."""
    recipe = _recipe(name, **settings)
    from synlse_model import search as searching

    click.echo(searching.search(recipe, out or Path("runs", f"{Path(name).stem}-{recipe.direction}-search"), trials))


@cli.command()
@click.argument("text", nargs=-1)
@click.option("--direction", type=DIRECTION, required=True, help=DIRECTION_HELP)
@click.option("-i", "--input", "source", metavar="FILE", help="[default: standard input]")
@click.option("-o", "--output", metavar="FILE", default="-", help="[default: standard output]")
@click.option("--model", default="shipped", show_default=True, help=MODEL_HELP)
@engine_options
@repair_option
def translate(
    text: tuple[str, ...], direction: str, source: str | None, output: str, model: str, **engine: Any
) -> None:
    """Translate TEXT or a file: one line out for each line in."""
    from rulse.cli.lines import refuse_other_formats, typed_lines
    from rulse.files.streams import open_output, refuse_overwriting
    from rulse.files.text import read_line_blocks
    from rulse.progress import progress_bar
    from synlse_model.translator import Translator

    if text and source:
        raise click.UsageError("Give either TEXT or --input.")
    refuse_other_formats(output, "Name a text file.")
    refuse_overwriting(output, None if text else source or "-")
    blocks = [typed_lines(text)] if text else read_line_blocks(source or "-")
    translator = Translator(direction, model, **engine)
    if not text and not source and sys.stdin.isatty():
        click.echo("Type a line at a time. Ctrl-D ends.", err=True)
    with open_output(output) as stream, progress_bar("lines", enabled=output != "-" or not stream.isatty()) as bar:
        for block in blocks:
            for line in translator.stream(block):
                stream.write(f"{line}\n".encode())
                bar.update()
            stream.flush()


@cli.command()
@click.argument("names", metavar="[SYSTEM]...", nargs=-1)
@click.option("--direction", type=DIRECTION, required=True, help=DIRECTION_HELP)
@dataset_option
@click.option("--config", default="main", show_default=True)
@click.option("--split", "splits", multiple=True, default=["test"], show_default=True, help="Repeat it to join splits.")
@click.option("--file", type=PATH, help="Your own test pairs, in place of a config.")
@click.option("--train-file", help="Your training pairs, for nearest and --copying.")
@click.option("--text-column", default="text", show_default=True)
@click.option("--gloss-column", default="gloss", show_default=True)
@click.option("--size", type=COUNT, help="Score only the first N pairs.")
@click.option("--rules", default="lse", show_default=True, help="The grammar of the rulse system.")
@click.option("--lowercase", is_flag=True, help="Ignore the case of Spanish. That of glosses is always ignored.")
@click.option("--tokenize", help="sacreBLEU's tokeniser.  [default: 13a for text, none for glosses]")
@click.option("--copying", is_flag=True, help="Also check that unseen names and numbers are carried over.")
@click.option("--record", is_flag=True, help="Store the scores in the first system's folder and card.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@engine_options
@repair_option
def evaluate(
    names: tuple[str, ...], direction: Direction, record: bool, as_json: bool, copying: bool, **given: Any
) -> None:
    """Score systems, and test each against the first.

    A SYSTEM is a model (by default the shipped one), a file with one output a line, rulse, or a baseline: copy (the
    input) or nearest (the closest training sentence).
    """
    from synlse_model.evaluation import Evaluation, check_recordable, record_scores
    from synlse_model.recipe import Data
    from synlse_model.report import full_report

    data = Data(
        file=given.pop("train_file"),
        **{key: given.pop(key) for key in ("dataset", "config", "text_column", "gloss_column")},
    )
    evaluation = Evaluation(
        direction, data, *(given.pop(key) for key in ("splits", "file", "size", "lowercase", "tokenize"))
    )
    systems = [evaluation.system(name, **given) for name in names or ["shipped"]]
    folder = check_recordable(systems[0]) if record else None
    rows = evaluation.compare(systems, copying)
    if folder:
        record_scores(folder, rows)
    click.echo(json.dumps(rows, indent=1, ensure_ascii=False) if as_json else full_report(rows))


@cli.command()
@click.argument("tables", metavar="[TABLE]...", nargs=-1)
@click.option("--out", type=PATH, default="runs/paper", show_default=True)
@dataset_option
@click.option("--seeds", type=COUNT, default=5, show_default=True, help="Run seeds 1 to N.")
@click.option("--only", metavar="PATTERN", multiple=True, help="Train only the runs that match, such as 'stmc-*'.")
@click.option("--vectors", metavar="NAME=FILE", multiple=True, help="NAME is ft-suc, glove-sbwc, ft-wiki or spacy.")
@click.option("--marian", metavar="MODEL", help="Fine-tune this model in place of opus-mt.")
@click.option("--report-only", is_flag=True, help="Write the tables from the runs that are finished.")
@set_option
def experiment(
    tables: tuple[str, ...], vectors: tuple[str, ...], assignments: tuple[str, ...], report_only: bool, **given: Any
) -> None:
    """Rerun the paper's tables 2 to 11 and figures 4 and 5. Finished runs are skipped."""
    from synlse_model.experiments.grid import Grid
    from synlse_model.experiments.plan import load_plan
    from synlse_model.experiments.tables import write_report
    from synlse_model.recipe import parse_changes

    plan = load_plan()
    chosen = plan.choose(tables)
    files = {name: file for name, _, file in (item.partition("=") for item in vectors)}
    grid = Grid(plan, vectors=files, changes=parse_changes(assignments), **given)
    failures = [] if report_only else grid.run(chosen)
    click.echo(write_report(grid))
    if failures:
        raise UserError(f"{len(failures)} runs failed, and their cells say so. The first: {failures[0]}")


@cli.command()
@click.option(
    "--model", required=True, help="A checkpoint that translates into Spanish, such as Helsinki-NLP/opus-mt-de-es."
)
@click.option("--out", type=PATH, default="transphoenix", show_default=True)
@dataset_option
@click.option("--config", default="phoenix", show_default=True)
@click.option(
    "--file",
    "files",
    type=PATH,
    multiple=True,
    help="A table of your own pairs, in place of a config. Repeat it for each split.",
)
@click.option("--table", type=PATH, help="The gloss table to use and extend.  [default: OUT/glosses.csv]")
@click.option("--prefix", default="", help="What the model needs before each input, such as '>>spa<<'.")
@engine_options
def transphoenix(
    model: str, out: Path, dataset: str, config: str, files: tuple[Path, ...], table: Path | None, **engine: Any
) -> None:
    """Translate a gloss corpus into Spanish: the text by sentence, each gloss once, through a table you can correct."""
    from synlse_model.checkpoint import find_checkpoint
    from synlse_model.corpus import read_pairs, read_split, splits_of
    from synlse_model.decoding.decoder import Decoder
    from synlse_model.recipe import Data
    from synlse_model.transphoenix import translate_corpus

    data = Data(dataset=dataset, config=config)
    splits = {file.stem: read_pairs(file, data) for file in files}
    if len(splits) < len(files):
        raise UserError("Each --file names its output, so their names must differ.")
    splits = splits or {split: read_split(data, split) for split in splits_of(data)}
    for path in translate_corpus(splits, Decoder(find_checkpoint(model), **engine), out, table):
        click.echo(path)


@cli.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=PATH)
@click.option("--rules", default="paper", show_default=True, help="A grammar, or the authors' rules.csv.")
@click.option("--out", type=PATH, default="imitation.tsv", show_default=True)
@click.option("--size", type=COUNT, default=120_000, show_default=True, help="The most pairs to write.")
@dataset_option
def imitate(files: tuple[Path, ...], rules: str, out: Path, size: int, dataset: str) -> None:
    """Make pairs like those of the paper's ruLSE corpus from Spanish text, to pre-train on."""
    from rulse.corpus import read_texts
    from rulse.files.streams import refuse_overwriting
    from rulse.files.tables import write_table
    from synlse_model import imitation
    from synlse_model.corpus import read_split
    from synlse_model.directions import Pair
    from synlse_model.recipe import Data

    refuse_overwriting(out, rules, *files)
    models = [pair.text for pair in read_split(Data(dataset=dataset, config="rulse"), "train")]
    texts = (text for file in files for text in read_texts(file))
    write_table(out, Pair._fields, imitation.imitate(texts, models, rules, size))
    click.echo(out)


@cli.command()
@click.argument("repo_id", metavar="NAMESPACE/NAME")
@click.option("--model", help=f"{MODEL_HELP}  [default: shipped]")
@click.option("--direction", type=DIRECTION, help="Which shipped checkpoint.")
@click.option("--public", is_flag=True, help="Without it, the repository is private.")
@click.option("--dry-run", is_flag=True, help="List the files, and upload nothing.")
def push(repo_id: str, model: str | None, direction: Direction | None, public: bool, dry_run: bool) -> None:
    """Upload a checkpoint and its generated card to the Hugging Face Hub."""
    from synlse_model import push as pushing
    from synlse_model.checkpoint import SHIPPED_NAME, find_checkpoint

    if model in (None, SHIPPED_NAME) and not direction:
        raise click.UsageError("Give --model, or --direction for a shipped checkpoint.")
    click.echo(pushing.push(find_checkpoint(model, direction), repo_id, public=public, dry_run=dry_run))


def main() -> None:
    run(cli)
