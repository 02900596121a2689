"""XCSP3-core, the format of the constraint competitions."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from kenmodel.compiler.target import Target
from kenmodel.deadline import NEVER, Deadline
from kenmodel.encodings.encoding import Encoding
from kenmodel.encodings.languages.competition import verdict
from kenmodel.encodings.languages.expressions import Expressions, from_named_values, identifiers
from kenmodel.encodings.languages.language import Answer, Language
from kenmodel.errors import InputError
from kenmodel.model import (
    AllDifferent,
    AnyOf,
    Constraint,
    Domain,
    Linear,
    Model,
    Predicate,
    Table,
    Var,
)
from kenmodel.model.constraints import KINDS, scope
from kenmodel.rewrites.diagrams import Diagram, required_diagram
from kenmodel.rewrites.sums import bounds_of, terms_of
from kenmodel.rewrites.tables import Tabulator, usable_rows

_RELATIONS = {"=": "eq", "<=": "le", "!=": "ne"}
_MOST_ROWS = 2000
_MAX_NUMBER = 2**31 - 2
_INSTANTIATION = re.compile(r"<list>([^<]*+)</list>\s*+<values>([^<]*+)</values>")
_VALUE = re.compile(r"(\*|[-+]?[0-9]{1,10})(?:x([0-9]{1,7}))?")


class _Xcsp3(Expressions):
    """A condition is an XML element. Only inside an any-of is it a functional expression."""

    @cached_property
    def _tabulator(self) -> Tabulator:
        return Tabulator(self.model, self.deadline)

    def requirement(self, constraint: Constraint) -> str:
        self.deadline.check()
        variables, domains = scope(constraint), self.model.domains
        match constraint:
            case _ if len(variables) < 2:
                v = variables[0] if variables else 0
                return self._extension(Table((v,), _rows_of_one(constraint, v, domains[v])))
            case AllDifferent() if variables == constraint.variables:
                return f"<allDifferent> {self._list(variables)} </allDifferent>"
            case Table():
                return self._extension(usable_rows(constraint, domains))
            case Linear() if variables == constraint.variables and self._fits(constraint):
                if all(constraint.coefficients) and constraint.relation != "!=":  # ACE may crash.
                    return self._sum(constraint)
        if table := self._tabulator.small_table(constraint, _MOST_ROWS):
            return self._extension(table)
        if isinstance(constraint, AnyOf):
            if (text := self.condition(constraint)) in ("true", "false"):
                return self.requirement(AnyOf(()) if text == "false" else AllDifferent(()))
            return f"<intension> {text} </intension>"
        return self._mdd(required_diagram(constraint, domains, self.deadline))

    def for_idle_variables(self) -> Iterator[str]:
        """A solver leaves a variable out of its answer unless some constraint names it."""
        texts = [*self.conditions, *(text for _, text in self.definitions)]
        named = {name for text in texts for name in re.findall(r"[a-z]\w*+", text)}
        for v, (name, domain) in enumerate(zip(self.names, self.model.domains, strict=True)):
            if name not in named:
                yield self._extension(Table((v,), tuple(zip(domain))))

    def joined(self, word: str, parts: Sequence[str]) -> str:
        """XCSP3 has no constant conditions, so they are worked out here."""
        neutral, decisive = ("true", "false") if word == "and" else ("false", "true")
        parts = [part for part in dict.fromkeys(parts) if part != neutral]
        if decisive in parts:
            return decisive
        return _call(word, parts) if parts else neutral

    def equals(self, v: Var, value: int) -> str:
        return f"eq({self.names[v]},{value})"

    def all_different(self, variables: Sequence[Var]) -> str:
        names = [self.names[v] for v in variables]
        return self.all_of([f"ne({a},{b})" for at, b in enumerate(names) for a in names[:at]])

    def table(self, table: Table) -> str:
        rows = [self.all_of([*map(self.equals, table.variables, row)]) for row in table.rows]
        return self.any_of(rows)

    def linear(self, constraint: Linear) -> str:
        names = map(self.names.__getitem__, constraint.variables)
        terms = list(zip(constraint.coefficients, names, strict=True))
        return self.weighted(terms, constraint.relation, constraint.constant)

    def weighted(self, terms: Sequence[tuple[int, str]], relation: str, constant: int) -> str:
        total = _call("add", [x if n == 1 else f"mul({x},{n})" for n, x in terms])
        return f"{_RELATIONS[relation]}({total},{constant})"

    def defined(self, name: str) -> str:
        return f"eq({name},1)"

    def _fits(self, constraint: Linear) -> bool:
        numbers = bounds_of(terms_of(constraint, self.model.domains))
        return (
            max(map(abs, (*numbers, constraint.constant, *constraint.coefficients))) < _MAX_NUMBER
        )

    def _list(self, variables: Iterable[Var]) -> str:
        return " ".join(self.names[v] for v in variables)

    def _sum(self, constraint: Linear) -> str:
        factors = " ".join(map(str, constraint.coefficients))
        coefficients = f"<coeffs> {factors} </coeffs> " * (set(constraint.coefficients) != {1})
        return (
            f"<sum> <list> {self._list(constraint.variables)} </list> {coefficients}<condition> "
            f"({_RELATIONS[constraint.relation]},{constraint.constant}) </condition> </sum>"
        )

    def _extension(self, table: Table) -> str:
        if not table.rows:  # Solvers differ on an empty table.
            name = self.names[table.variables[0]]
            return (
                f"<intension> lt({name},{self.model.domains[table.variables[0]][0]}) </intension>"
            )
        rows = [",".join(map(str, row)) for row in sorted(table.rows)]
        listed = "".join(f"({row})" for row in rows) if table.variables[1:] else " ".join(rows)
        return (
            f"<extension> <list> {self._list(table.variables)} </list> "
            f"<supports> {listed} </supports> </extension>"
        )

    def _mdd(self, diagram: Diagram) -> str:
        if not diagram.layers[0]:
            return self._extension(Table(diagram.variables, ()))
        edges = "".join(
            f"(n{depth}_{node},{value},n{depth + 1}_{child})"
            for depth in range(len(diagram.variables))
            for node, value, child in diagram.edges(depth)
        )
        return (
            f"<mdd> <list> {self._list(diagram.variables)} </list> "
            f"<transitions> {edges} </transitions> </mdd>"
        )


def _rows_of_one(constraint: Constraint, v: Var, domain: Domain) -> tuple[tuple[int], ...]:
    return tuple([(value,) for value in domain if constraint.holds({v: value})])


def _call(function: str, arguments: Sequence[str]) -> str:
    return f"{function}({','.join(arguments)})" if arguments[1:] else arguments[0]


class _Xcsp3Encoding(Encoding[_Xcsp3]):
    def target(self) -> Target:
        return Target(KINDS - {Predicate}, self.tighten, 0)

    def encode(self, model: Model, deadline: Deadline = NEVER) -> _Xcsp3:
        return _Xcsp3(model, deadline)


def _write(source: _Xcsp3, comments: Iterable[str]) -> Iterator[str]:
    if listed := list(comments):
        yield from ("<!--", *listed, "-->")
    yield from ('<instance format="XCSP3" type="CSP">', "  <variables>")
    for name, domain in zip(source.names, source.model.domains, strict=True):
        is_range = 0 < domain[-1] - domain[0] == len(domain) - 1
        values = f"{domain[0]}..{domain[-1]}" if is_range else " ".join(map(str, domain))
        yield f'    <var id="{name}"> {values} </var>'
    yield from (f'    <var id="{name}"> 0 1 </var>' for name, _ in source.definitions)
    yield from ("  </variables>", "  <constraints>")
    for name, text in source.definitions:
        yield f"    <intension> or(eq({name},0),{text}) </intension>"
    yield from (f"    {condition}" for condition in source.conditions)
    yield from (f"    {condition}" for condition in source.for_idle_variables())
    yield from ("  </constraints>", "</instance>")


def _read_answer(lines: list[str], model: Model) -> Answer:
    """The competitions' `s` and `v` lines, or a bare `<instantiation>`."""
    status = verdict(lines)
    if status not in (None, "solved"):
        return Answer(status)
    text = " ".join(re.sub(r"^\s*+v(?!\S)", "", line.lower()) for line in lines)
    found = _INSTANTIATION.search(text)
    if found is None:
        raise InputError(
            "no XCSP3 solver's verdict or <instantiation> is in this file, or it is cut off."
        )
    names = found[1].split()
    values: list[str] = []
    for word in found[2].split():
        match = _VALUE.fullmatch(word)
        if match is None or len(values) + int(match[2] or 1) > len(names):
            raise InputError(f"{word[:20]!r} is not a value for one of the listed variables.")
        values += [match[1]] * int(match[2] or 1)
    # A star is any value, for a variable that no constraint minds.
    free = dict(zip(identifiers(model), [domain[0] for domain in model.domains], strict=True))
    pairs = zip(names, values, strict=False)
    return from_named_values([(n, free.get(n, 0) if x == "*" else int(x)) for n, x in pairs], model)


XCSP3 = Language("xcsp3", "XCSP3", (".xml",), "%", _Xcsp3Encoding, _write, _read_answer)
