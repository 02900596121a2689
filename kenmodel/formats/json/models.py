"""Models as plain dicts and lists: the one form of saved models and of exports' headers.

`model.schema.json` describes it. Variables are referred to by name.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields, replace
from functools import cached_property, partial
from typing import Any

from kenmodel._support.deadline import NEVER
from kenmodel.compiler.rewrites.diagrams import required_diagram
from kenmodel.compiler.rewrites.tables import Tabulator
from kenmodel.errors import InputError, TooLarge
from kenmodel.formats.json.formulas import formula_to_json, read_expression
from kenmodel.formats.json.numbers import numbers_to_json, read_number, read_numbers
from kenmodel.formats.json.values import (
    Place,
    RecordError,
    check_version,
    expected,
    place_name,
    read_list,
    read_object,
    read_pair,
)
from kenmodel.formats.reading.fields import shown
from kenmodel.model import AllOf, AnyOf, Constraint, Domain, Expression, Fold, Model, Predicate, Var
from kenmodel.model.constraints import KINDS, RELATIONS, Intension
from kenmodel.model.model import Array
from kenmodel.model.validation import checked_domain

VERSION = 1

_REQUIRED_KEYS = ("version", "kind", "variables", "constraints")
_KEYS = (*_REQUIRED_KEYS, "arrays", "outputs", "objective", "$schema")
_SENSES = ("minimize", "maximize")
_VARIABLE_LISTS = ("variables", "numerators", "denominators")
_KIND_NAMED = {kind.__name__: kind for kind in KINDS if kind is not Predicate}
_FIELDS = {
    name: tuple(field.name for field in fields(kind) if field.name != "origin")
    for name, kind in sorted(_KIND_NAMED.items())
} | {"Fold": ("variables", "layers"), "Expression": ("nodes",)}


def model_to_json(model: Model) -> dict[str, Any]:
    """The model as data for `json.dumps`.

    Python functions cannot be stored, so a predicate becomes a table and a fold a decision
    diagram. Of origins, only strings are kept.
    """
    writer = _Writer(model)
    data: dict[str, Any] = {
        "version": VERSION,
        "kind": "model",
        "variables": [*map(_variable_record, model.names, model.domains)],
    }
    if model.arrays:
        data["arrays"] = [{"name": name, "variables": writer.names(x)} for name, x in model.arrays]
    if model.outputs != tuple(range(len(model.names))):
        data["outputs"] = writer.names(model.outputs)
    data["constraints"] = [*map(writer.constraint, model.constraints)]
    if model.objective:
        sense, variables, formula = model.objective
        nodes = formula_to_json(formula, writer.names(variables))
        data["objective"] = {"sense": sense, "nodes": nodes}
    return data


def model_text(model: Model) -> str:
    """The model's JSON in ASCII, with a line for each variable and constraint."""

    def spread(value: object) -> str:
        if not (isinstance(value, list) and value and isinstance(value[0], dict)):
            return json.dumps(value)
        return "[\n    " + ",\n    ".join(map(json.dumps, value)) + "\n  ]"

    lines = [f'  "{key}": {spread(value)}' for key, value in model_to_json(model).items()]
    return "{\n" + ",\n".join(lines) + "\n}\n"


def model_from_json(data: object) -> Model:
    """The reverse of `model_to_json`, which also reads the form in old headers.

    Anything else raises InputError.
    """
    if isinstance(data, dict) and "domains" in data and "version" not in data:
        from kenmodel.formats.json.unversioned import migrated

        variables, constraints = migrated(data)
        return _Reader(variables).model({"constraints": constraints})
    return saved_model(data)


def saved_model(data: object) -> Model:
    """The model in the versioned form."""
    if isinstance(data, dict) and "version" in data:
        # First, since a newer version has keys unknown to this.
        check_version(data["version"], VERSION, "model")
    record = read_object(data, (), _REQUIRED_KEYS, _KEYS, "the model")
    check_version(record["version"], VERSION, "model")
    _one_of(("model",), record["kind"], ("kind",))
    try:
        return _Reader(_declared(record["variables"])).model(record)
    except RecursionError:
        raise RecordError("the model's lists are nested too deeply.") from None


def _variable_record(name: str, domain: Domain) -> dict[str, Any]:
    step = domain.step if isinstance(domain, range) else 1
    if len(domain) < 3 or domain[-1] - domain[0] != step * (len(domain) - 1):
        return {"name": name, "values": list(domain)}
    return {"name": name, "from": domain[0], "to": domain[-1]} | (
        {"step": step} if step > 1 else {}
    )


class _Writer:
    def __init__(self, model: Model) -> None:
        self._model = model

    def names(self, array: Array) -> list[Any]:
        return [self.names(x) if isinstance(x, tuple) else self._model.names[x] for x in array]

    def constraint(self, constraint: Constraint) -> dict[str, Any]:
        origin = {"origin": constraint.origin} if isinstance(constraint.origin, str) else {}
        return self._record(constraint) | origin

    @cached_property
    def _tabulator(self) -> Tabulator:
        return Tabulator(self._model)

    def _record(self, constraint: Constraint) -> dict[str, Any]:
        kind = type(constraint).__name__
        match constraint:
            case Intension(variables, formula):
                return {
                    "kind": "Expression",
                    "nodes": formula_to_json(formula, self.names(variables)),
                }
            case AnyOf(parts) | AllOf(parts):
                return {"kind": kind, "parts": [*map(self.constraint, parts)]}
            case Predicate() | Fold():
                try:
                    return self._tabulated(constraint)
                except TooLarge as error:
                    name = self._model.describe(constraint)[:100]
                    raise TooLarge(
                        f"{name} holds a function, and cannot be stored: {error}"
                    ) from None
        return {"kind": kind} | {key: self._field(constraint, key) for key in _FIELDS[kind]}

    def _tabulated(self, constraint: Predicate | Fold) -> dict[str, Any]:
        if isinstance(constraint, Predicate):
            return self._record(self._tabulator.table(constraint))
        diagram = required_diagram(constraint, self._model.domains, NEVER)
        layers = numbers_to_json(diagram.layers)
        return {"kind": "Fold", "variables": self.names(diagram.variables), "layers": layers}

    def _field(self, constraint: Constraint, key: str) -> object:
        value = getattr(constraint, key)
        if key in _VARIABLE_LISTS:
            return self.names(value)
        return value if key == "relation" else numbers_to_json(value)


def _declared(value: object) -> Model:
    """A model of the variables alone."""
    domains: dict[str, Domain] = {}
    for at, (name, domain) in enumerate(read_list(_variable, value, ("variables",))):
        if name in domains:
            raise _name_taken(name, ("variables", at, "name"))
        domains[name] = domain
    return Model.of(domains)


def _variable(value: object, place: Place) -> tuple[str, Domain]:
    is_listed = isinstance(value, dict) and "values" in {str(key).lower() for key in value}
    keys = ("name", "values") if is_listed else ("name", "from", "to")
    record = read_object(value, place, keys, keys if is_listed else (*keys, "step", "values"))
    name = _string(record["name"], (*place, "name"))
    values: Domain
    if is_listed:
        values = read_numbers(record["values"], (*place, "values"))
    else:
        low, high, step = (
            read_number(record.get(k, 1), (*place, k)) for k in ("from", "to", "step")
        )
        if step < 1:
            raise expected("at least 1", step, (*place, "step"))
        if high < low:
            raise expected('at least its "from"', high, (*place, "to"))
        values = range(low, high + 1, step)
    with _placed(place):
        checked_domain(name, values)
    return name, values


class _Reader:
    """Adds the rest of a record to a model of its variables."""

    def __init__(self, variables: Model) -> None:
        self._model = variables
        self._positions = {name: v for v, name in enumerate(variables.names)}
        self._terms: dict[Var, Expression] = {}
        self._readers: dict[str, Callable[[object, Place], Any]] = {
            **dict.fromkeys(_VARIABLE_LISTS, partial(read_list, self._position)),
            "coefficients": read_numbers,
            "relation": partial(_one_of, tuple(RELATIONS)),
            "constant": read_number,
            "target": read_number,
            "weights": partial(read_list, _pairs),
            "rows": partial(read_list, read_numbers),
            "layers": partial(read_list, partial(read_list, _pairs)),
            "parts": partial(read_list, self._constraint),
            "nodes": self._expression,
        }

    def model(self, record: dict[str, object]) -> Model:
        constraints = read_list(self._constraint, record["constraints"], ("constraints",))
        model = self._model
        if "objective" in record:
            keys, place = ("sense", "nodes"), ("objective",)
            objective = read_object(record["objective"], place, keys, keys)
            sense = _one_of(_SENSES, objective["sense"], (*place, "sense"))
            number = self._expression(objective["nodes"], (*place, "nodes"))
            model = model.with_objective(**{sense: number})
        if "outputs" in record:
            outputs = read_list(self._position, record["outputs"], ("outputs",))
            model = replace(model, outputs=tuple(outputs))
        arrays = self._arrays(record.get("arrays", []))
        return replace(model, constraints=tuple(constraints), arrays=arrays)

    def _position(self, name: object, place: Place) -> Var:
        if not isinstance(name, str) or name not in self._positions:
            raise expected("the name of one of the model's variables", name, place)
        return self._positions[name]

    def _term(self, name: object, place: Place) -> Expression:
        if (v := self._position(name, place)) not in self._terms:
            (self._terms[v],) = self._model.terms(self._model.names[v])
        return self._terms[v]

    def _expression(self, value: object, place: Place) -> Expression:
        return read_expression(value, place, self._term)

    def _arrays(self, value: object) -> tuple[tuple[str, Array], ...]:
        arrays: dict[str, Array] = {}
        keys = ("name", "variables")
        records = read_list(lambda x, place: read_object(x, place, keys, keys), value, ("arrays",))
        seen: set[Var] = set()
        for at, record in enumerate(records):
            name = _string(record["name"], ("arrays", at, "name"))
            if name in arrays or name in self._positions:
                raise _name_taken(name, ("arrays", at, "name"))
            arrays[name] = self._array(seen, record["variables"], ("arrays", at, "variables"))
        return tuple(arrays.items())

    def _array(self, seen: set[Var], value: object, place: Place) -> Array:
        def member(item: object, place: Place) -> Var | Array:
            if isinstance(item, list):
                return self._array(seen, item, place)
            if (v := self._position(item, place)) in seen:
                raise expected("a variable that is in no array yet", item, place)
            seen.add(v)
            return v

        return tuple(read_list(member, value, place))

    def _constraint(self, value: object, place: Place) -> Constraint:
        record = read_object(value, place, ("kind",), ("kind", *self._readers, "origin"))
        kind = _one_of(tuple(_FIELDS), record["kind"], (*place, "kind"))
        keys = _FIELDS[kind]
        read_object(value, place, keys, ("kind", *keys, "origin"))
        parts = {key: self._readers[key](record[key], (*place, key)) for key in keys}
        if kind == "Expression" and not parts["nodes"].is_condition:
            cause = "the last node must be a condition, such as ==, and this is a number"
            raise RecordError(f"{place_name(place)}: {cause}.", place)
        make: Any = _KIND_NAMED.get(kind, lambda nodes: nodes)
        stated = _fold(**parts, place=(*place, "layers")) if kind == "Fold" else make(**parts)
        with _placed(place):
            (constraint,) = self._model.with_constraints(stated).constraints
        if "origin" in record:
            return replace(constraint, origin=_string(record["origin"], (*place, "origin")))
        return constraint


Pairs = tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class _Walk:
    """The step of a fold whose state is a layer and a node of a diagram, or None once off it."""

    layers: tuple[tuple[Pairs, ...], ...]

    @cached_property
    def _edges(self) -> list[list[dict[int, int]]]:
        return [[*map(dict, layer)] for layer in self.layers]

    def __call__(self, state: tuple[int, int] | None, value: int) -> tuple[int, int] | None:
        if state is None or not self.layers[0]:
            return None
        depth, node = state
        child = self._edges[depth][node].get(value)
        return None if child is None else (depth + 1, child)


def _fold(variables: list[Var], layers: list[list[Pairs]], place: Place) -> Fold:
    if len(layers) != len(variables) + 1:
        raise expected(
            f"a list of {len(variables) + 1}, one more than the variables", layers, place
        )
    for depth, (layer, following) in enumerate(zip(layers, [*layers[1:], []], strict=True)):
        for at, node in enumerate(layer):
            for edge, (_, child) in enumerate(node):
                if not 0 <= child < len(following):
                    here = (*place, depth, at, edge, 1)
                    raise expected("the position of a node in the next layer", child, here)
    ends = frozenset((len(variables), at) for at in range(len(layers[-1])))
    return Fold(tuple(variables), (0, 0), _Walk(tuple(map(tuple, layers))), ends)


def _pairs(value: object, place: Place) -> Pairs:
    """Values of a variable, each with a weight or a node."""
    pairs = read_list(partial(read_pair, read_number, "a pair of numbers"), value, place)
    if len(dict(pairs)) < len(pairs):
        raise RecordError(f"{place_name(place)} has two pairs for one value.", place)
    return tuple(pairs)


def _string(value: object, place: Place) -> str:
    if not isinstance(value, str):
        raise expected("a string", value, place)
    return value


def _one_of(choices: tuple[str, ...], value: object, place: Place) -> str:
    if value not in choices:
        raise expected(" or ".join(map(json.dumps, choices)), value, place)
    return str(value)


def _name_taken(name: str, place: Place) -> RecordError:
    return RecordError(f"{place_name(place)}: the name {shown(name)} is declared twice.", place)


@contextmanager
def _placed(place: Place) -> Iterator[None]:
    """Give a place to what the model's own checks find."""
    try:
        yield
    except InputError as error:
        raise RecordError(f"{place_name(place)}: {error.cause}", place) from None
