"""Models as releases stored them."""

import json
from pathlib import Path

import pytest

from kenmodel import load, solve
from kenmodel.formats.json.models import model_from_json

HERE = Path(__file__).parent


@pytest.mark.parametrize("with_expressions", [True, False])  # b9c3671 stored none.
def test_the_model_in_an_old_header_keeps_its_variables_and_solutions(with_expressions):
    stored = json.loads((HERE / "36c62ea/models/header.json").read_text("utf-8"))
    if not with_expressions:
        del stored["model"]["expressions"]
    model = model_from_json(stored["model"])
    assert list(model.names) == list(stored["model"]["domains"])
    assert sorted(map(list, solve(model, limit=None).solutions)) == stored["solutions"]


def test_version_1_of_saved_models_opens_whole():
    model = load(HERE / "files/model.json")
    assert f"{model}\n" == (HERE / "files/model.txt").read_text("utf-8")
    result = solve(model, limit=None)
    assert (result.objective, result.count) == (29, 3)
