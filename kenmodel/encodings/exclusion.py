"""Ruling out a known solution."""

from dataclasses import replace

from kenmodel.model import AnyOf, Linear, Model


def excluding(model: Model, solution: tuple[int, ...]) -> Model:
    """The model in which some output differs from the solution: one clause, or one row.

    Every encoding takes it as it is, so it can follow the rewrites.
    """
    pairs = zip(model.outputs, solution, strict=True)
    differences = tuple([Linear((v,), (1,), "!=", value) for v, value in pairs])
    return replace(model, constraints=(*model.constraints, AnyOf(differences, "the exclusion")))
