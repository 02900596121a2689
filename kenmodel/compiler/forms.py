"""The flattener's intermediate values: linear forms for numbers, and tests for conditions."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from kenmodel.model.constraints import Product, Relation, Var


@dataclass(eq=False)
class Lookup:
    """A tabulated function of a few variables, such as `x * y`, which a form may have as a term."""

    scope: tuple[Var, ...]
    table: Mapping[tuple[int, ...], int]


@dataclass(eq=False)
class Form:
    """A constant, plus multiples of variables and of lookups."""

    constant: int = 0
    terms: dict[Var | Lookup, int] = field(default_factory=dict)

    @cached_property
    def scope(self) -> tuple[Var, ...]:
        scopes = (each.scope if isinstance(each, Lookup) else (each,) for each in self.terms)
        return joint_scope(scopes)

    @property
    def variable(self) -> Var | None:
        """The variable, if the form is nothing else."""
        if len(self.terms) == 1 and not self.constant:
            ((term, factor),) = self.terms.items()
            if factor == 1 and not isinstance(term, Lookup):
                return term
        return None

    def __add__(self, other: "Form | int") -> "Form":
        return combined([(1, self), (1, Form(other) if isinstance(other, int) else other)])

    def __sub__(self, other: "Form | int") -> "Form":
        return combined([(1, self), (-1, Form(other) if isinstance(other, int) else other)])

    def __mul__(self, factor: int) -> "Form":
        return combined([(factor, self)])


def form_of(term: Var | Lookup) -> Form:
    return Form(0, {term: 1})


def combined(multiples: Iterable[tuple[int, Form]]) -> Form:
    constant = 0
    terms: dict[Var | Lookup, int] = {}
    for factor, form in multiples:
        constant += factor * form.constant
        for term, own in form.terms.items():
            terms[term] = terms.get(term, 0) + factor * own
    return Form(constant, {term: factor for term, factor in terms.items() if factor})


def joint_scope(scopes: Iterable[Iterable[Var]]) -> tuple[Var, ...]:
    return tuple(dict.fromkeys([v for scope in scopes for v in scope]))


@dataclass(eq=False)
class SumTest:
    """The form stands in the relation to zero."""

    form: Form
    relation: Relation


@dataclass(eq=False)
class Different:
    """No two of the forms are equal."""

    forms: Sequence[Form]


@dataclass(eq=False)
class Member:
    """The forms' values are one of the rows or, if that is not wanted, none of them."""

    forms: Sequence[Form]
    rows: Sequence[tuple[int, ...]]
    wanted: bool = True


@dataclass(eq=False)
class Multiplies:
    """A product that needs no auxiliary variable, with what it costs to deny put off."""

    product: Product
    denial: Callable[[], "Test"]
    wanted: bool = True


@dataclass(eq=False)
class Junction:
    """Every part holds, or else some part does."""

    every: bool
    parts: Sequence["Test"]

    @cached_property
    def depth(self) -> int:
        return 1 + max((each.depth for each in self.parts if isinstance(each, Junction)), default=0)


Test = SumTest | Different | Member | Multiplies | Junction


def every(parts: Iterable[Test]) -> Test:
    return _joined(True, parts)


def some(parts: Iterable[Test]) -> Test:
    return _joined(False, parts)


def _joined(every: bool, parts: Iterable[Test]) -> Test:
    merged: list[Test] = []
    for part in parts:
        merged += part.parts if isinstance(part, Junction) and part.every == every else [part]
    merged = list(dict.fromkeys(merged))
    return merged[0] if len(merged) == 1 else Junction(every, merged)


def denied(test: Test) -> Test:
    match test:
        case SumTest(form, "<="):
            return SumTest(form * -1 + 1, "<=")
        case SumTest(form, relation):
            return SumTest(form, "!=" if relation == "=" else "=")
        case Different(forms):
            return some(SumTest(each, "=") for each in differences(forms))
        case Member() | Multiplies():
            return replace(test, wanted=not test.wanted)
        case Junction(every, parts):
            return _joined(not every, map(denied, parts))


def differences(forms: Sequence[Form]) -> Iterator[Form]:
    return (earlier - form for at, form in enumerate(forms) for earlier in forms[:at])


def scope_of(test: Test) -> tuple[Var, ...]:
    match test:
        case SumTest(form):
            return form.scope
        case Different(forms) | Member(forms):
            return joint_scope(form.scope for form in forms)
        case Multiplies(product):
            return joint_scope([product.variables])
        case Junction(_, parts):
            return joint_scope(map(scope_of, parts))
