import pytest

from rulse.corpus import CorpusOptions, build_corpus
from rulse.errors import UserError
from rulse.files.tables import read_table, write_table
from stand_in_hub import hub  # noqa: F401

datasets = pytest.importorskip("datasets")


@pytest.fixture
def dataset(texts):
    return datasets.Dataset.from_dict({"text": texts, "number": range(len(texts))})


@pytest.fixture
def corpus_of(tmp_path, glosser):
    def build(source, **options):
        build_corpus(source, tmp_path / "out.jsonl", glosser, CorpusOptions(**options))
        return [row for _, row in read_table(tmp_path / "out.jsonl")]

    return build


def test_a_glosser_maps_a_dataset_in_two_processes(dataset, glosser, pairs):
    mapped = dataset.map(glosser, batched=True, batch_size=4, num_proc=2, remove_columns="number")
    assert mapped.to_list() == pairs


def test_dataset_objects(dataset, corpus_of, pairs):
    assert corpus_of(dataset) == pairs
    assert corpus_of(dataset.to_iterable_dataset()) == pairs
    assert corpus_of(dataset.select([2, 0])) == [pairs[2], pairs[0]]


def test_a_saved_dataset_with_splits(tmp_path, dataset, corpus_of, pairs):
    datasets.DatasetDict(train=dataset, test=dataset.select([1])).save_to_disk(tmp_path / "saved")
    assert corpus_of(tmp_path / "saved", split="test") == [pairs[1]]
    with pytest.raises(UserError, match="splits train, test"):
        corpus_of(tmp_path / "saved")


def test_a_folder_of_files_is_read_afresh_and_never_overwritten(hub, tmp_path, glosser, corpus_of, texts, pairs):  # noqa: F811
    file = tmp_path / "folder" / "train.parquet"
    for index in (0, 1):
        write_table(file, ["text"], [[texts[index]]])
        assert corpus_of(file.parent) == [pairs[index]]
    with pytest.raises(UserError, match="overwrite the input"):
        build_corpus(file.parent, file, glosser)


def test_a_dataset_on_the_hub(hub, tmp_path, corpus_of, texts, pairs):  # noqa: F811
    write_table(tmp_path / "train.parquet", ["sentence"], [[text] for text in texts])
    hub.add("dataset", "someone/phrases", {"train.parquet": (tmp_path / "train.parquet").read_bytes()})
    assert corpus_of("hf:someone/phrases") == pairs
    with pytest.raises(UserError, match="Cannot read the dataset someone/absent"):
        corpus_of("hf:someone/absent")
