import itertools
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner
from hypothesis import given, settings, strategies
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from rulse.errors import UserError
from synlse_model import Translator
from synlse_model.cli import cli
from synlse_model.codec import load_codec
from synlse_model.decoding.by_ctranslate2 import converted
from synlse_model.lines import gloss_sentences, join_glosses, text_sentences
from synlse_model.record import Record

LSE = Record(notation="lse")


@pytest.fixture(scope="module")
def translator(learnt):
    return Translator("gloss2text", learnt)


@pytest.fixture(scope="module")
def tokenizer(learnt):
    return AutoTokenizer.from_pretrained(learnt)


@pytest.mark.parametrize("beam", [1, 4])
def test_float32_equals_plain_transformers(learnt, tokenizer, pairs, beam):
    glosses = [pair.gloss for pair in pairs[740:]]
    inputs = tokenizer(glosses, return_tensors="pt", padding=True)
    generated = AutoModelForSeq2SeqLM.from_pretrained(learnt).generate(**inputs, num_beams=beam)
    plain = tokenizer.batch_decode(generated, skip_special_tokens=True)
    assert sum(output == pair.text for output, pair in zip(plain, pairs[740:], strict=True)) >= 55
    for engine in ("ctranslate2", "transformers"):
        assert (
            Translator("gloss2text", learnt, engine=engine, beam=beam, precision="float32").translate_batch(glosses)
            == plain
        )


@settings(derandomize=True, deadline=None, max_examples=200)
@given(strategies.text(strategies.characters(categories=["L", "N", "P", "Sc"]) | strategies.sampled_from("aAñÑé -")))
def test_any_text_or_gloss_round_trips(tokenizer, text):
    text = " ".join(text.split())
    assert tokenizer.decode(tokenizer(text_target=text).input_ids, skip_special_tokens=True) == text
    gloss = f"{text.upper()}-NP PODER-NO LA-PLAZA-PL"
    assert tokenizer.decode(tokenizer(gloss).input_ids, skip_special_tokens=True, use_source_tokenizer=True) == gloss


def test_the_codec_gives_the_tokenizers_ids(learnt, tokenizer):
    codec, lines = load_codec(learnt), ["¿Ñu, 3 O'Brien 😀?", "NIÑO-PL PODER-NO"]
    assert codec.source_ids(codec.split_sources(lines)) == tokenizer(lines).input_ids
    assert codec.target_ids(codec.split_targets(lines)) == tokenizer(text_target=lines).input_ids


def test_lines_stay_aligned_and_sentences_are_translated_one_by_one(translator):
    lines = ["", "nin\u0303o  pan comprar", " \t", "GATO QUESO QUERER NO . PERRO PAN MIRAR."]
    expected = ["", "El niño compra un pan.", "", "El gato no quiere un queso. El perro mira un pan."]
    assert translator.translate_batch(lines) == expected
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(translator.translate, lines * 10)) == expected * 10


def test_a_stream_may_be_endless(translator):
    assert next(translator.stream(itertools.repeat("NIÑO PAN COMPRAR"))) == "El niño compra un pan."


def test_alternatives_differ_from_the_output(translator):
    first, second = translator.sentences("NIÑO PAN COMPRAR . GATO PAN MIRAR", alternatives=5)
    assert (first.source, first.output) == ("NIÑO PAN COMPRAR", "El niño compra un pan.")
    assert 1 <= len(second.alternatives) <= 5
    assert second.output not in second.alternatives


@pytest.mark.parametrize(
    ("line", "sentences"),
    [
        ("YO M+A+R+Í+A", ["YO MARÍA-NP"]),
        ("CARTA(S) ENVIAR.me MES(DOS)", ["CARTA-PL ENVIAR YO MES DOS"]),
        ("sí, ¿tú venir? . año.pasado yo ir.", ["SÍ , TÚ VENIR ?", "AÑO PASADO YO IR"]),
        (
            "POR-FAVOR 3,50 HORA 10:30 EE.UU.-NP LUNES , PODER-NO !",
            ["POR-FAVOR 3,50 HORA 10:30 EE.UU.-NP LUNES , PODER-NO !"],
        ),
        (". .", []),
    ],
)
def test_glosses_are_brought_into_our_notation(line, sentences):
    assert gloss_sentences(line, LSE) == sentences


def test_other_notations_are_left_alone():
    assert gloss_sentences("INDX.DEM . A+B", Record(gloss_case="lower")) == ["indx.dem . a+b"]


def test_text_is_split_and_glosses_joined_as_rulse_does():
    assert text_sentences("El Sr. Gil vino. ¿Y tú? ¡NO LO SÉ!") == ["El Sr. Gil vino.", "¿Y tú?", "¡No lo sé!"]
    assert join_glosses(["TÚ VENIR ?", "", "YO IR"], LSE) == "TÚ VENIR ? . YO IR"


def test_a_long_sentence_is_cut_at_its_commas_and_bare_punctuation_gives_nothing(translator):
    clause = " ".join(["PAN"] * 20)
    assert [part.source for part in translator.sentences(f"{clause} , {clause} , NO")] == [clause, f"{clause} , NO"]
    assert translator.translate("?? 😀") == ""


def test_mistakes_are_explained(translator, learnt, tmp_path):
    with pytest.raises(UserError, match="the model takes 256"):
        translator.translate("PAN " * 300)
    with pytest.raises(UserError, match="is a gloss2text model"):
        Translator("text2gloss", learnt)
    with pytest.raises(UserError, match="Choose from: text2gloss, gloss2text"):
        Translator("both", learnt)
    cut = shutil.copytree(learnt, tmp_path / "cut") / "model.safetensors"
    cut.write_bytes(cut.read_bytes()[:5000])
    for engine in ("ctranslate2", "transformers"):
        with pytest.raises(UserError, match="damaged"):
            Translator("gloss2text", cut.parent, engine=engine)


def test_the_conversion_follows_the_content(learnt, tmp_path):
    copy = shutil.copytree(learnt, tmp_path / "copy")
    assert converted(copy) == converted(learnt)
    model = AutoModelForSeq2SeqLM.from_pretrained(learnt)
    model.final_logits_bias += 1
    model.save_pretrained(copy)
    assert converted(copy) != converted(learnt)


@pytest.mark.usefixtures("translator")
def test_the_command_answers_a_pipe_at_once_without_torch(learnt):
    arguments = ["-X", "importtime", "-m", "synlse_model", "translate", "--direction=gloss2text", "--model", learnt]
    with (learnt.parent / ".imports").open("w+") as imports:
        process = subprocess.Popen([sys.executable, *arguments], stdin=-1, stdout=-1, stderr=imports, encoding="utf-8")
        process.stdin.write("NIÑO PAN COMPRAR\n")
        process.stdin.flush()
        assert process.stdout.readline() == "El niño compra un pan.\n"
        assert process.communicate("\n", timeout=60)[0] == "\n"
        imports.seek(0)
        assert not {"torch", "transformers"} & {line.split("|")[-1].strip() for line in imports}


def test_the_command_never_overwrites_its_input(command, learnt, tmp_path):
    path = tmp_path / "glosses.txt"
    path.write_text("NIÑO PAN COMPRAR\n\n", "cp1252")
    arguments = ["translate", "--direction=gloss2text", "--model", learnt, "-i", path, "-o"]
    command(*arguments, tmp_path / "out.txt")
    assert (tmp_path / "out.txt").read_text("utf-8") == "El niño compra un pan.\n\n"
    with pytest.raises(UserError, match="overwrite"):
        command(*arguments, path)


def test_the_command_takes_loose_words_and_knows_a_file_from_a_text(command, learnt, tmp_path):
    arguments = ["translate", "--direction=gloss2text", "--model", str(learnt)]
    assert command(*arguments, "NIÑO", "PAN", "COMPRAR") == "El niño compra un pan.\n"
    (tmp_path / "glosses.txt").touch()
    assert "is a file" in CliRunner().invoke(cli, [*arguments, str(tmp_path / "glosses.txt")]).output
    assert "plain lines" in CliRunner().invoke(cli, [*arguments, "PAN", "-o", str(tmp_path / "out.xlsx")]).output
