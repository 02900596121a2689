"""Saved models."""

import json
import pickle
from dataclasses import replace
from importlib.resources import files
from itertools import product

import jsonschema
import pytest

import kenmodel
from kenmodel import Model, dumps, load, load_all, loads, save, solve
from kenmodel.errors import InputError, Unsupported
from kenmodel.formats import from_json
from kenmodel.formats.json.formulas import SIGNS
from kenmodel.formats.json.models import model_from_json, model_to_json
from kenmodel.loading import entries
from kenmodel.model import (
    AllDifferent,
    AllOf,
    AnyOf,
    Fold,
    Linear,
    Predicate,
    Product,
    Table,
    WeightedSum,
    all_different,
    circuit,
    count,
    cumulative,
    element,
    lex_less,
    maximum,
    minimum,
    table,
)
from kenmodel.model.operators import OPERATORS


def everything():
    """A model with every sign, every kind that holds no function, and every sort of variable."""
    model = Model.of({"grid": [[range(3)] * 2] * 2, "x": [1, 2, 7], "X é": range(2)})
    model = model.with_variables({"wide": range(0, 10**9, 7), "next": [range(3)] * 3})
    grid, x, flag, wide, after = model.terms("grid", "x", "X é", "wide", "next")
    (a, b), (c, d) = grid
    return model.with_constraints(
        (a + b - c * d // x % 5 >= -abs(a)) & ((a**2 != b) | ~flag) ^ (x > 9),
        flag.implies(x.isin({1, 7})),
        minimum(a, b) <= maximum(c, d, 2),
        count([a, b, c], d) < 3,
        element(grid, flag, 1) == b,
        all_different(a, b + 1),
        table([a, x], [(0, 1), (1, 2), (2, 7)]),
        lex_less([a, b], [c, d]),
        circuit(after),
        cumulative([a, b], [1, 2], [1, 1], 2),
        wide <= 7 * x + 20,
        x < 10**5000,
        True,
        AllDifferent((0, 1), "a label"),
        Linear((0, 1), (1, -(2**60)), "<=", 3),
        WeightedSum((0,), (((1, 5), (2, 6)),), "!=", 6),
        AnyOf((Product((4,), 2, (3,)), AllOf((Table((0,), ((0,), (1,))),), "inner"))),
    ).with_objective(maximize=wide + a)


def test_a_model_loads_as_it_was_saved(tmp_path):
    model, path = everything(), tmp_path / "model.json"
    save(model, path, "json")
    loaded = load(path)
    assert loaded == model == pickle.loads(pickle.dumps(loaded))
    assert dumps(loaded, "json") == path.read_text()
    assert model_from_json(model_to_json(model)) == model
    grid, wide = loaded.terms("grid", "wide")
    assert loaded.with_constraints(grid[0][1] < wide).constraints[-1].variables == (1, 6)


def test_no_number_is_beyond_a_float():
    numbers = []
    json.loads(dumps(everything(), "json"), parse_int=lambda text: numbers.append(int(text)))
    assert max(map(abs, numbers)) < 2**53


@pytest.mark.parametrize("layout", [{}, {"indent": 0}, {"indent": 2, "sort_keys": True}])
def test_a_deep_model_longer_than_any_puzzle_loads(layout, tmp_path):
    model = Model.of({"x": range(3), "y": range(3)})
    x, y = model.terms()
    for _ in range(10_000):
        x = x + y
    model = model.with_constraints(x == 10_002, Table((0,), ((2,),), "long" * 300_000))
    (path := tmp_path / "deep.json").write_text(json.dumps(model_to_json(model), **layout))
    assert load(path) == model


def test_models_and_puzzles_share_a_file(tmp_path):
    problems = [everything(), load("example-6x6"), Model.of({})]
    save(problems, path := tmp_path / "all.json", "json")
    assert list(load_all(path)) == problems
    assert load(f"{path}#3") == problems[2]
    assert "#1: this is a model, and a puzzle is needed" in str(next(entries(path)).puzzle)


@pytest.mark.parametrize("wanted", [0, 1, 9])
def test_functions_are_tabulated(wanted):
    model = Model.of({"v": [range(4)] * 3}).with_constraints(
        Predicate((0, 1), lambda a, b: a * b != 2, "no two"),
        Fold((0, 1, 2, 0), 0, lambda total, value: (total + value) % 3, {wanted}),
    )
    loaded = loads(dumps(model, "json"))
    assert loaded.constraints[0].origin == "no two"
    assert loads(dumps(loaded, "json")) == loaded == pickle.loads(pickle.dumps(loaded))
    allowed = {each for each in product(range(4), repeat=3) if not model.violated(each)}
    assert set(solve(loaded, limit=None).solutions) == allowed


def test_a_function_too_large_to_tabulate_is_refused_by_name(tmp_path):
    def is_lucky(a, b):
        return a == b

    model = Model.of({"a": range(10**6), "b": range(10**6)})
    with pytest.raises(Unsupported, match=r"is_lucky\(a, b\) holds a function"):
        save(model.with_constraints(Predicate((0, 1), is_lucky)), tmp_path / "m.json", "json")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("format", ["grid", "keen", "coords"])
def test_other_formats_refuse_a_model(format):
    with pytest.raises(Unsupported, match="A model is saved as json"):
        dumps(Model.of({}), format)


def test_from_json_says_that_it_needs_a_puzzle():
    with pytest.raises(InputError, match="this is a saved model"):
        from_json(model_to_json(Model.of({})))


@pytest.mark.parametrize(
    ("name", "rest"),
    [("verify", [[[1]]]), ("lower", []), ("explain", []), ("picture", []), ("render", ["a.svg"])],
)
def test_a_function_that_needs_a_puzzle_says_so(name, rest):
    with pytest.raises(TypeError, match="expected a Puzzle, not Model; a model has no grid"):
        getattr(kenmodel, name)(Model.of({}), *rest)


def test_every_operator_that_a_user_can_write_is_saved():
    data = model_to_json(everything())
    signs = {node[0] for each in data["constraints"] for node in each.get("nodes", ())}
    assert signs == set(SIGNS) == {"variable", "number", "truth", *OPERATORS} - {"sum"}


def test_the_writer_keeps_to_the_schema():
    schema = json.loads((files("kenmodel.formats") / "model.schema.json").read_text())
    jsonschema.Draft202012Validator.check_schema(schema)
    validator = jsonschema.Draft202012Validator(schema)
    validator.validate(model_to_json(everything()))
    validator.validate(json.loads(SMALL))
    assert not validator.is_valid(json.loads(SMALL.replace('"<"', '"=<"')))


SMALL = """{
  "version": 1, "kind": "model",
  "variables": [{"name": "x", "from": 0, "to": 5}, {"name": "y", "values": [1, 2]}],
  "constraints": [
    {"kind": "Expression", "nodes": [["variable", "x"], ["number", 2], ["<", [0, 1]]]},
    {"kind": "Linear", "variables": ["y"], "coefficients": [1], "relation": "=", "constant": 1},
    {"kind": "Fold", "variables": ["y"], "layers": [[[[1, 0]]], [[]]]}
  ],
  "objective": {"sense": "maximize", "nodes": [["variable", "x"]]}
}"""


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 2, "new": 0', "2: this model is in version 2"),
        ('"version": 1,', "", "1: the model lacks the key 'version'"),
        ('"<"', '"=<"', "5: constraints[0].nodes[2][0] must be one of variable number"),
        ("[0, 1]]", "[0]]", "5: constraints[0].nodes[2]: < takes 2 operands, not 1"),
        ("[0, 1]]", "[0, 2]]", "5: constraints[0].nodes[2][1][1] must be the position of an"),
        ("[0, 1]]", "[0, -1]]", "earlier node, from 0, not -1"),
        ("[0, 1]]", "[0, 0]]", "5: constraints[0].nodes[1]: no later node uses"),
        ('"<"', '"&"', "& takes conditions, and node 0 is a number"),
        ('"<"', '"+"', "5: constraints[0]: the last node must be a condition"),
        ('"number", 2', '"number", 2.5', "nodes[1][1] must be a whole number, not 2.5"),
        ('"number", 2', '"number", true', "must be a whole number, not true"),
        ('"number", 2', '"number", ' + "9" * 5000, "must be written as a string"),
        ('"number", 2', f'"number", "{"9" * 100_001}"', "past the limit of 100,000 digits"),
        ('["y"], "c', '["z"], "c', "6: constraints[1].variables[0] must be the name of one"),
        ("[1], ", "[1, 2], ", "6: constraints[1]: Linear has 1 variables but 2 coefficients"),
        ('"Linear"', '"Predicate"', '6: constraints[1].kind must be "AllDifferent" or'),
        ("[1, 0]", "[1, 1]", "7: constraints[2].layers[0][0][0][1] must be the position of"),
        ('"name": "y"', '"name": "x"', "3: variables[1].name: the name 'x' is declared twice"),
        ('"to": 5', '"to": 1e10', "3: variables[0]: 'x' has a value past the limit"),
        ('"to": 5', '"to": -5', "3: variables[0].to must be at least"),
        ("maximize", "most", '9: objective.sense must be "minimize" or "maximize"'),
        ('"objective"', '"objectives"', "9: the model has the unknown key 'objectives'"),
        ("]]}\n}", "]]}", "1: the model that starts here has no closing }"),
    ],
    ids=lambda text: text[:20],
)
def test_a_fault_is_named_with_its_file_and_place(old, new, message, tmp_path):
    assert solve(loads(SMALL)).objective == 1
    (path := tmp_path / "m.json").write_text(SMALL.replace(old, new))
    with pytest.raises(InputError) as raised:
        load(path)
    assert str(raised.value).startswith(f"{path}:")
    assert message in str(raised.value)


def test_any_value_may_be_damaged_without_a_crash():
    model = everything()
    model = replace(model, constraints=tuple(c for c in model.constraints if "x < 1" not in str(c)))
    data, refused = model_to_json(model), 0

    def slots(value):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            if isinstance(value[key], dict | list):
                yield from slots(value[key])

    for turn, (holder, key) in enumerate(list(slots(data))):
        kept = holder[key]
        for junk in [None, -1, "x", [], {}, [[]], 99, True][turn % 4 :: 4]:
            holder[key] = junk
            try:
                damaged = model_from_json(data)
            except InputError:
                refused += 1
            else:
                assert str(damaged)
                damaged.violated((1,) * len(damaged.names))
        holder[key] = kept
    assert refused > 500
