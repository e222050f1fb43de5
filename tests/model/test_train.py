import io
import json
import random
import subprocess
import sys
import time

import pytest
import sentencepiece
import torch
from safetensors.torch import load_file
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer, MarianConfig, MarianMTModel, MarianTokenizer

from rulse.errors import UserError
from rulse.files.tables import write_table
from synlse_data.keys import fingerprint
from synlse_model import Translator
from synlse_model.fitting.batches import BatchStream
from synlse_model.fitting.optimizer import rate_factor
from synlse_model.fitting.run_folder import RunFolder, claimed
from synlse_model.fitting.selection import Selector
from synlse_model.fitting.train import train
from synlse_model.fitting.vectors import start_from_vectors
from synlse_model.recipe import Training, load_recipe
from synlse_model.record import read_record


def weights(folder):
    return load_file(folder / "model.safetensors")


def test_a_run_leaves_a_checkpoint_with_its_record_card_and_curve(learnt):
    record = read_record(learnt)
    assert record.history[-1]["eval_loss"] < record.history[0]["eval_loss"]
    assert record.data["train"] == 700
    assert (learnt / "learning_curve.png").read_bytes().startswith(b"\x89PNG")
    assert str(learnt.parent.parent) not in (learnt / "run.json").read_text() + (learnt / "README.md").read_text(
        "utf-8"
    )
    assert not weights(learnt)["model.shared.weight"][-1].any(), "CTranslate2 needs a zero pad embedding"


def test_the_saved_model_is_the_one_that_was_validated(learnt, pairs):
    validation = sorted(pairs[700:740], key=lambda pair: fingerprint(pair.text))[:20]
    texts, glosses, _ = map(list, zip(*validation, strict=True))
    tokenizer = AutoTokenizer.from_pretrained(learnt)
    batch = tokenizer(glosses, text_target=texts, padding=True, return_tensors="pt")
    batch["labels"][batch["labels"] == tokenizer.pad_token_id] = -100
    loss = AutoModelForSeq2SeqLM.from_pretrained(learnt)(**batch).loss.item()
    assert loss == pytest.approx(read_record(learnt).training["validation"]["loss"], abs=1e-4)


def test_token_dropout_hides_tokens_in_training_only(tiny, tmp_path):
    # At this rate nothing is learnt, so both runs validate the same weights.
    recipes = (tiny(training__token_dropout=rate, training__learning_rate=1e-12, data__size=100) for rate in (0, 0.9))
    plain, hidden = (read_record(train(recipe, tmp_path / str(n))).history[-1] for n, recipe in enumerate(recipes))
    assert hidden["eval_loss"] == pytest.approx(plain["eval_loss"])
    assert hidden["loss"] != pytest.approx(plain["loss"], abs=1e-3)


def test_a_killed_run_resumes_to_the_same_weights(tiny, tmp_path):
    recipe = tiny(
        training__epochs=3,
        training__validate_every=5,
        model__dropout=0.1,
        training__token_dropout=0.1,
        augment__glosses=0.5,
    )
    (tmp_path / "recipe.yaml").write_text(recipe.as_yaml())
    run = RunFolder(tmp_path / "killed")
    with subprocess.Popen(
        [sys.executable, "-m", "synlse_model", "train", "recipe.yaml", "--out=killed"], cwd=tmp_path
    ) as process:
        while process.poll() is None and not run.last_checkpoint():
            time.sleep(0.01)
        process.kill()
    assert run.last_checkpoint() and not run.model.exists()
    (run.checkpoints / "checkpoint-999").mkdir()  # as a full disk or a kill leaves one
    resumed, whole = (weights(train(recipe, tmp_path / name)) for name in ("killed", "whole"))
    torch.testing.assert_close(resumed, whole, atol=1e-6, rtol=0)


@pytest.mark.parametrize("most_bytes", [100_000, 350_000])
def test_a_full_disk_is_explained_and_the_same_command_then_succeeds(tiny, tmp_path, most_bytes):
    resource = pytest.importorskip("resource")
    recipe = tiny(data__size=60, training__epochs=2, training__optimizer="adamw")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, limits[1]))
    try:
        with pytest.raises(UserError, match="Cannot write"):
            train(recipe, tmp_path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert not (tmp_path / "model").exists()
    assert read_record(train(recipe, tmp_path)).training["epochs"] == 2


def test_two_processes_under_torchrun(tiny, tmp_path):
    recipe = tiny(training__epochs=2, training__minutes=5, training__select="bleu", direction="text2gloss")
    (tmp_path / "recipe.yaml").write_text(recipe.as_yaml())
    launch = ["-m", "torch.distributed.run", "--nproc-per-node=2", "--rdzv-backend=c10d", "--rdzv-endpoint=127.0.0.1:0"]
    arguments = ["--local-addr=127.0.0.1", "-m", "synlse_model", "train", "recipe.yaml", "--out=run"]
    subprocess.run([sys.executable, *launch, *arguments], cwd=tmp_path, check=True, timeout=300)
    record = read_record(tmp_path / "run" / "model")
    assert record.training["hardware"]["processes"] == 2
    assert record.training["epochs"] == pytest.approx(2, abs=0.2)
    assert record.history[-1]["eval_loss"] < record.history[0]["eval_loss"]


def test_no_run_overwrites_another(tiny, learnt, tmp_path):
    before = (learnt / "model.safetensors").stat().st_mtime_ns
    assert (
        train(
            load_recipe("compact", json.loads((learnt.parent / "settings.json").read_text())["recipe"]), learnt.parent
        )
        == learnt
    )
    with pytest.raises(UserError, match=r"another run, which differs in: .*training\.epochs"):
        train(tiny(), learnt.parent)
    with pytest.raises(UserError, match="holds other files"):
        train(tiny(), learnt)
    with claimed(tmp_path, tiny()), pytest.raises(UserError, match="Another process"):
        train(tiny(), tmp_path)
    assert (learnt / "model.safetensors").stat().st_mtime_ns == before


def test_the_users_file_with_an_over_long_pair_and_a_time_budget(command, tiny_options, pairs, tmp_path):
    rows = [pair[:2] for pair in pairs[:60]] + [("pan " * 200, "PAN")]
    write_table(tmp_path / "mine.xlsx", ["text", "gloss"], rows)
    limits = ["--set=training.epochs=10000", "--set=training.minutes=0.005", "--set=model.store_as=float16"]
    command("train", "compact", "--file", tmp_path / "mine.xlsx", "--out", tmp_path / "run", *tiny_options, *limits)
    record = read_record(tmp_path / "run" / "model")
    assert (record.data["too_long"], record.data["train"] + record.data["validation"]) == (1, 60)
    assert record.training["epochs"] < 1000
    assert weights(tmp_path / "run" / "model")["model.shared.weight"].dtype == torch.float16
    assert AutoModelForSeq2SeqLM.from_pretrained(tmp_path / "run" / "model").dtype == torch.float32


def test_stmc_from_vectors_learns_and_converts(tiny, pairs, tmp_path):
    (tmp_path / "words.vec").write_text("3 2\npan 1 0\nniño 0 1\nausente 1 1\n", "utf-8")
    recipe = tiny(
        "stmc",
        data__config="main",
        model__vectors=str(tmp_path / "words.vec"),
        training__warmup_steps=60,
        training__learning_rate=0.5,
        training__epochs=10,
    )
    folder = train(recipe, tmp_path / "run")
    assert read_record(folder).data["vectors"]["covered"] == 4
    assert AutoTokenizer.from_pretrained(folder).tokenize("NIÑO PAN-PL pan.") == ["▁NIÑO", "<unk>", "▁pan", "."]
    glosses = [pair.gloss for pair in pairs[740:]]
    fast, plain = (
        Translator("gloss2text", folder, engine=engine, precision="float32").translate_batch(glosses)
        for engine in ("ctranslate2", "transformers")
    )
    assert fast == plain
    assert sum(output == pair.text for output, pair in zip(fast, pairs[740:], strict=True)) >= 50


def test_vectors_keep_their_angles(tmp_path):
    (tmp_path / "glove.txt").write_text("gato 1 0 0\nperro 1 0.1 0\nmesa -1 0 1\n")
    table = torch.randn(4, 16)
    coverage = start_from_vectors(
        table, {"▁GATO-PL": 0, "▁perro": 1, "▁mesa": 2, "▁sol": 3}, str(tmp_path / "glove.txt")
    )
    assert coverage == {"words": 4, "covered": 3}
    assert torch.cosine_similarity(table[0], table[1], 0) > 0.9 > 0 > torch.cosine_similarity(table[0], table[2], 0)


@pytest.fixture
def opus_like(tmp_path, pairs):
    """The layout of opus-mt: one vocab.json for two SentencePiece models, neither of which has seen a gloss."""
    folder = tmp_path / "opus"
    folder.mkdir()
    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=(pair.text for pair in pairs),
        model_writer=model,
        vocab_size=50,
        hard_vocab_limit=False,
        eos_id=0,
        unk_id=1,
        bos_id=-1,
        minloglevel=2,
    )
    pieces = sentencepiece.SentencePieceProcessor(model_proto=model.getvalue())
    tokens = [*pieces.id_to_piece(list(range(len(pieces)))), ">>spa<<", "<pad>"]
    (folder / "vocab.json").write_text(json.dumps({token: index for index, token in enumerate(tokens)}))
    for name in ("source.spm", "target.spm"):
        (folder / name).write_bytes(model.getvalue())
    MarianTokenizer(*(str(folder / name) for name in ("source.spm", "target.spm", "vocab.json"))).save_pretrained(
        folder
    )
    pad = len(tokens) - 1
    sizes = {
        f"{side}_{key}": size
        for side in ("encoder", "decoder")
        for key, size in (("layers", 1), ("attention_heads", 2), ("ffn_dim", 32))
    }
    config = MarianConfig(
        vocab_size=pad + 1,
        d_model=32,
        pad_token_id=pad,
        decoder_start_token_id=pad,
        activation_function="swish",
        **sizes,
    )
    config.save_pretrained(folder)
    torch.save(MarianMTModel(config).state_dict(), folder / "pytorch_model.bin")
    return folder


def test_fine_tuning_a_hub_checkpoint_adds_the_pieces_that_glosses_need(tiny, opus_like, hub, tmp_path, pairs):
    hub.add("model", "lab/opus-mt", {path.name: path.read_bytes() for path in opus_like.iterdir()})
    recipe = tiny("opus-mt-rulse", direction="text2gloss", model__checkpoint="lab/opus-mt", model__prefix=">>spa<<")
    folder = train(recipe, tmp_path / "run")
    tokenizer, model = AutoTokenizer.from_pretrained(folder), AutoModelForSeq2SeqLM.from_pretrained(folder)
    assert read_record(folder).data["pieces_added"] > 0
    assert tokenizer.pad_token_id == model.config.pad_token_id == model.config.vocab_size - 1 == len(tokenizer) - 1
    for pair in pairs[:100]:
        assert tokenizer.decode(tokenizer(text_target=pair.gloss).input_ids, skip_special_tokens=True) == pair.gloss
    assert len(Translator("text2gloss", folder).translate_batch(["El niño.", ""])) == 2


def test_a_wrong_model_is_refused_before_any_work(tiny, hub, tmp_path):
    for name in ("lab/missing", "missing"):
        with pytest.raises(UserError, match="A model is 'shipped', a checkpoint folder"):
            train(tiny("finetune", model__checkpoint=name), tmp_path / "run")
    assert not (tmp_path / "run").exists()


def test_pre_training_comes_first(tiny, tmp_path):
    (tmp_path / "synthetic.yaml").write_text(tiny().as_yaml())
    folder = train(tiny(pretrain=str(tmp_path / "synthetic.yaml"), data__config="rulse"), tmp_path / "run")
    record = read_record(folder)
    assert (record.parent["data"]["name"], record.data["name"]) == ("main", "rulse")
    assert record.training["validation"]["loss"] < record.parent["training"]["validation"]["loss"] + 0.1


def test_training_stops_early_and_keeps_the_best_weights(tiny, tmp_path):
    write_table(tmp_path / "other.csv", ["text", "gloss"], [("xyz 123 XYZ 789", "PAN")])
    recipe = tiny(
        data__validation_file=str(tmp_path / "other.csv"),
        training__epochs=50,
        training__validate_every=4,
        training__patience=2,
        training__average=1,
    )
    record = read_record(train(recipe, tmp_path / "run"))
    assert record.training["epochs"] < 25
    assert record.training["selected_steps"] == [record.history[-3]["step"]]


@pytest.mark.parametrize(("loss_of_average", "weight", "steps"), [(0.5, 2.5, [2, 3]), (1.5, 2.0, [2])])
def test_the_best_snapshots_are_averaged_if_that_helps(tmp_path, loss_of_average, weight, steps):
    selector, model, history = Selector(tmp_path, Training(average=2)), torch.nn.Linear(1, 1), []
    for step, loss in enumerate([3, 1, 2, 4], 1):
        torch.nn.init.constant_(model.weight, step)
        history.append({"step": step, "eval_loss": loss})
        selector.keep(model, history)
        selector.prune(history)
    assert selector.choose(model, history, lambda: {"eval_loss": loss_of_average})["selected_steps"] == steps
    assert model.weight.item() == weight


def test_an_epoch_holds_each_pair_once_with_little_padding():
    rng = random.Random(0)
    examples = [([index] * rng.randint(1, 40), [index] * rng.randint(1, 40)) for index in range(3000)]
    stream = BatchStream(lambda _: examples, Training(batch_size=512), seed=1)
    batches = stream.from_position(stream.epoch_length)
    epoch = [next(batches) for _ in range(stream.epoch_length)]
    assert sorted(example for batch in epoch for example in batch) == examples
    padded = [len(batch) * max(len(example[side]) for example in batch) for batch in epoch for side in (0, 1)]
    assert max(padded) <= 512
    assert sum(padded) < 1.3 * sum(len(source) + len(target) for source, target in examples)


def test_schedules():
    noam = Training(schedule="noam", warmup_steps=3000)
    assert rate_factor(noam, 512, 3000, 0) == pytest.approx((512 * 3000) ** -0.5)
    assert rate_factor(noam, 512, 12000, 0) == pytest.approx(rate_factor(noam, 512, 1500, 0))
    linear = Training(warmup_steps=10, decay=0.5)
    assert [rate_factor(linear, 1, step, step / 100) for step in (5, 30, 75, 100)] == [0.5, 1, 0.5, 0]
