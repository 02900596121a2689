"""Ruling out a known solution."""

from dataclasses import replace

from kenmodel._support.deadline import Deadline
from kenmodel.compiler.pipeline import translated
from kenmodel.compiler.target import Target
from kenmodel.model import AnyOf, Linear, Model


def excluding(model: Model, solution: tuple[int, ...], target: Target, deadline: Deadline) -> Model:
    """The compiled model in which some output differs from the solution.

    On listed values that is one clause, or one row. Wide numbers may need further variables, which
    come last. Every encoding takes the result as it is, so it can follow the rewrites.
    """
    pairs = zip(model.outputs, solution, strict=True)
    differences = tuple([Linear((v,), (1,), "!=", value) for v, value in pairs])
    alone = replace(model, constraints=(AnyOf(differences, "the exclusion"),), objective=None)
    added = translated(alone, target, deadline).model
    return replace(
        model,
        names=added.names,
        domains=(*model.domains, *added.domains[len(model.domains) :]),
        constraints=(*model.constraints, *added.constraints),
    )
