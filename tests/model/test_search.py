import pytest

from synlse_model import search as searching
from synlse_model.recipe import load_recipe


def test_a_stopped_search_resumes_its_trial_and_writes_the_best_recipe(tiny, tmp_path, monkeypatch):
    recipe, tried, train = tiny(data__size=40), [], searching.train

    def stops_once(recipe, out):
        tried.append(recipe)
        if len(tried) == 2:
            raise KeyboardInterrupt
        return train(recipe, out)

    monkeypatch.setattr(searching, "train", stops_once)
    with pytest.raises(KeyboardInterrupt):
        searching.search(recipe, tmp_path, 2)
    best = load_recipe(searching.search(recipe, tmp_path, 2))
    assert tried[0] != tried[1] == tried[2]
    assert best in tried
    searching.search(recipe, tmp_path, 2)
    assert len(tried) == 3
    assert len(list(tmp_path.glob("trial-*/model/model.safetensors"))) == 1
