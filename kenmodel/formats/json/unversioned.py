"""The migration of models from the headers that were written before their form had a version.

There, variables are positions, and each expression stands beside the constraint and the auxiliary
variables that it was flattened to. Both are kept, so an answer is checked against both.
"""

from dataclasses import replace
from operator import index
from typing import Any

from kenmodel.formats.json.values import RecordError
from kenmodel.model import Model


def migrated(data: dict[str, Any]) -> tuple[Model, list[dict[str, Any]]]:
    """A model of all the variables, in order, and its constraints in the form of version 1."""
    try:
        names = dict(enumerate(data["domains"]))
        # Flattening made domains that are past the limits on declared ones.
        domains = tuple(tuple(sorted(map(index, each))) for each in data["domains"].values())
        model = Model.of(dict.fromkeys(names.values(), ()))
        positions = dict(zip(names, model.outputs, strict=True))
        outputs = tuple(positions[v] for v in data["outputs"])
        expressions = [
            {"kind": "Expression", "nodes": [_node(*node) for node in nodes]}
            for _, nodes in data.get("expressions", ())
        ]
        constraints = [_constraint(each, names) for each in data["constraints"]]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise RecordError("the model is damaged or cut off. Export it again.") from None
    return replace(model, domains=domains, outputs=outputs), expressions + constraints


def _constraint(data: dict[str, Any], names: dict[int, str]) -> dict[str, Any]:
    if "parts" in data:
        return data | {"parts": [_constraint(part, names) for part in data["parts"]]}
    keys = data.keys() & {"variables", "numerators", "denominators"}
    return data | {key: [names[v] for v in data[key]] for key in keys}


def _node(sign: str, operands: list[int], value: Any) -> list[Any]:
    match sign:
        case "variable":
            return [sign, value[0]]
        case "number":
            return ["truth" if isinstance(value, bool) else sign, value]
        case "element":
            return [sign, operands, [len(operands) - 1]]
    return [sign, operands]
