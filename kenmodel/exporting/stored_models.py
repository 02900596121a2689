"""A model as JSON, so that an answer to an exported model can be checked from the file alone."""

from dataclasses import fields, replace
from operator import index
from typing import Any

from kenmodel.deadline import NEVER
from kenmodel.model import AllOf, AnyOf, Constraint, Fold, Model, Predicate
from kenmodel.model.constraints import KINDS
from kenmodel.rewrites.diagrams import required_diagram
from kenmodel.rewrites.tables import Tabulator

_KIND_NAMED = {kind.__name__: kind for kind in KINDS}


def model_to_json(model: Model) -> dict[str, Any]:
    """Python functions cannot be stored, so a predicate becomes a table and a fold a diagram."""
    tabulator = Tabulator(model)

    def stored(constraint: Constraint) -> dict[str, Any]:
        if isinstance(constraint, Predicate):
            constraint = tabulator.table(constraint)
        if isinstance(constraint, Fold):
            diagram = required_diagram(constraint, model.domains, NEVER)
            return {"kind": "Fold", "variables": diagram.variables, "layers": diagram.layers}
        if isinstance(constraint, AnyOf | AllOf):
            return {"kind": type(constraint).__name__, "parts": [*map(stored, constraint.parts)]}
        names = [field.name for field in fields(constraint) if field.name != "origin"]
        return {"kind": type(constraint).__name__} | {n: getattr(constraint, n) for n in names}

    return {
        "domains": dict(zip(model.names, model.domains, strict=True)),
        "constraints": [*map(stored, model.constraints)],
        "outputs": model.outputs,
    }


def model_from_json(data: dict[str, Any]) -> Model:
    """The reverse of `model_to_json`."""
    model = Model.of(data["domains"])
    constraints = [*map(_loaded, data["constraints"])]
    model = model.with_constraints(*constraints)
    return replace(model, outputs=tuple(model.outputs[v] for v in data["outputs"]))


def _loaded(data: dict[str, Any]) -> Constraint:
    kind = _KIND_NAMED[data["kind"]]
    if kind is Fold:
        return _walk(data["variables"], data["layers"])
    arguments = {name: value for name, value in data.items() if name != "kind"}
    if kind in (AnyOf, AllOf):
        arguments["parts"] = tuple(map(_loaded, data["parts"]))
    return kind(**arguments)


def _walk(variables: list[int], layers: list[list[list[list[int]]]]) -> Fold:
    """The fold whose state is a layer and a node of the diagram, or None once off it."""
    moves = {
        ((depth, number), value): (depth + 1, index(child))
        for depth, layer in enumerate(layers)
        for number, node in enumerate(layer)
        for value, child in node
    }
    ends = frozenset((len(variables), number) for number in range(len(layers[-1])))
    return Fold(tuple(variables), (0, 0), lambda state, value: moves.get((state, value)), ends)
