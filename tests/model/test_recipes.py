import pytest

from rulse.errors import UserError
from synlse_model.experiments.plan import load_plan
from synlse_model.recipe import load_recipe, parse_changes, recipe_names


@pytest.mark.parametrize("name", recipe_names())
def test_a_built_in_recipe_survives_being_shown_and_read(name, tmp_path, command):
    path = tmp_path / "mine.yaml"
    path.write_text(command("train", name, "--show"), encoding="utf-8")
    assert load_recipe(path) == load_recipe(name)


def test_the_papers_settings():
    training = load_recipe("opus-mt-rulse-3500").training
    assert (training.learning_rate, training.epochs, training.batch_size) == (4.85e-5, 15, 64)
    model = load_recipe("stmc").model
    assert (model.width, model.feed_forward, model.heads, model.encoder_layers) == (512, 2048, 8, 2)


def test_every_table_row_names_a_run_of_its_direction():
    plan = load_plan()
    assert list(plan.tables) == [str(number) for number in range(2, 12)]
    for table in plan.tables.values():
        for row in table.rows:
            if row.system != "shipped" and not row.system.startswith("rulse:"):
                run = plan.runs[row.system]
                assert load_recipe(run.recipe, run.set).direction == table.direction


def test_changes_take_the_type_of_their_key():
    changes = ["training.learning_rate=1e-4", "data.splits=[train, extra]", "data.config=no", "training.patience=null"]
    recipe = load_recipe("compact", parse_changes(changes))
    assert (recipe.training.learning_rate, recipe.training.patience) == (1e-4, None)
    assert (recipe.data.splits, recipe.data.config) == (("train", "extra"), "no")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_recipe_as_windows_saves_it(tmp_path, encoding):
    path = tmp_path / "mine.yaml"
    path.write_bytes("extends: stmc\r\n\r\ndata:\r\n  file: señas.csv\r\n".encode(encoding))
    assert load_recipe(path) == load_recipe("stmc", {"data.file": "señas.csv"})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("training:\n  epoch: 3", "no key 'training.epoch'. Choose from: epochs, minutes"),
        ("trainig: {}", "no key 'trainig'. Choose from: direction"),
        ("direction: up", "'text2gloss' or 'gloss2text'"),
        ("training: {epochs: -1}", "training.epochs is -1"),
        ("training: {learning_rate: '0,001'}", "training.learning_rate is '0,001'"),
        ("model: {width: 30, heads: 4}", "multiple of heads"),
        ("model: {kind: finetune}", "checkpoint"),
        ("extends: nothing", "no recipe 'nothing'. Choose from: compact"),
        ("extends: mine.yaml", "extends itself"),
        ("seed: 1\nseed: 2", "'seed' twice"),
        ("a: [", "not valid YAML"),
        ("", "key: value"),
        ("extends:", "no recipe ''"),
        ("- a", "key: value"),
    ],
)
def test_a_wrong_recipe_is_explained(tmp_path, text, message):
    (tmp_path / "mine.yaml").write_text(text)
    with pytest.raises(UserError, match=message):
        load_recipe(tmp_path / "mine.yaml")
