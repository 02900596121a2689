"""SMT-LIB 2, in the logic of linear integer arithmetic."""

import re
from collections.abc import Iterable, Iterator, Sequence

from kenmodel.compiler.target import Target
from kenmodel.deadline import NEVER, Deadline
from kenmodel.encodings.encoding import Encoding
from kenmodel.encodings.languages.expressions import Expressions, from_named_values
from kenmodel.encodings.languages.language import Answer, Language, Status, agreed
from kenmodel.errors import InputError
from kenmodel.model import Linear, Model, Predicate, Table, Var
from kenmodel.model.constraints import KINDS

_TABLE_ROWS = 400
_RELATIONS = {"=": "=", "<=": "<=", "!=": "distinct"}
_VERDICTS: dict[str, Status] = {
    "sat": "solved",
    "unsat": "unsatisfiable",
    "unknown": "unknown",
    "timeout": "unknown",
}
_ERROR = re.compile(r"\(\s*+error")
_VALUE = re.compile(
    r"\(\s*+(?:define-fun\s++)?(\w++)\s*+(?:\(\s*+\)\s*+int\s*+)?"
    r"(?:\(\s*+(-)\s*+)?([0-9]{1,10})\s*+\)"
)


class _Smt(Expressions):
    def joined(self, word: str, parts: Sequence[str]) -> str:
        return f"({word} {' '.join(parts)})"

    def equals(self, v: Var, value: int) -> str:
        return f"(= {self.names[v]} {_number(value)})"

    def all_different(self, variables: Sequence[Var]) -> str:
        domains = self.model.domains
        parts = [self.joined("distinct", [self.names[v] for v in variables])]
        values = sorted({value for v in variables for value in domains[v]})
        if len(values) == len(variables):  # A permutation uses every value.
            for x in values:
                parts.append(self.any_of([self.equals(v, x) for v in variables if x in domains[v]]))
        return self.all_of(parts)

    def table(self, table: Table) -> str:
        rows = [self.all_of([*map(self.equals, table.variables, row)]) for row in table.rows]
        return self.any_of(rows)

    def linear(self, constraint: Linear) -> str:
        names = map(self.names.__getitem__, constraint.variables)
        pairs = zip(constraint.coefficients, names, strict=True)
        terms = [name if n == 1 else f"(* {_number(n)} {name})" for n, name in pairs]
        return self._compared(terms, constraint.relation, constraint.constant)

    def weighted(self, terms: Sequence[tuple[int, str]], relation: str, constant: int) -> str:
        counted = [f"(ite {test} {_number(weight)} 0)" for weight, test in terms]
        return self._compared(counted, relation, constant)

    def _compared(self, terms: Sequence[str], relation: str, constant: int) -> str:
        total = self.joined("+", terms) if len(terms) > 1 else terms[0]
        return f"({_RELATIONS[relation]} {total} {_number(constant)})"


def _number(value: int) -> str:
    return str(value) if value >= 0 else f"(- {-value})"


class _SmtEncoding(Encoding[_Smt]):
    def target(self) -> Target:
        return Target(KINDS - {Predicate}, self.tighten, _TABLE_ROWS)

    def encode(self, model: Model, deadline: Deadline = NEVER) -> _Smt:
        return _Smt(model, deadline)


def _write(source: _Smt, comments: Iterable[str]) -> Iterator[str]:
    yield from comments
    yield from ("(set-option :produce-models true)", "(set-logic QF_LIA)")
    for v, domain in enumerate(source.model.domains):
        yield f"(declare-fun {source.names[v]} () Int)"
        yield f"(assert {source.any_of([source.equals(v, value) for value in domain])})"
    yield from (f"(define-fun {name} () Bool {text})" for name, text in source.definitions)
    yield from (f"(assert {condition})" for condition in source.conditions)
    yield from ("(check-sat)", f"(get-value ({' '.join(source.names)}))")


def _read_answer(lines: list[str], model: Model) -> Answer:
    """The verdict, and the values as `get-value` or `get-model` gives them."""
    lines = [line.partition(";")[0].strip().lower() for line in lines]
    status: Status | None = None
    for number, line in enumerate(lines, 1):
        if line in _VERDICTS:
            status = agreed(status, _VERDICTS[line], number)
        elif status is None and _ERROR.match(line):  # It skipped a command, so it solved less.
            raise InputError("the solver reports an error before its verdict.", line=number)
    if status is None:
        raise InputError("no SMT solver's verdict, `sat` or `unsat`, is in this file.")
    if status != "solved":
        return Answer(status)
    found = (each.groups("") for each in _VALUE.finditer("\n".join(lines)))
    return from_named_values(((name, int(sign + size)) for name, sign, size in found), model)


SMTLIB = Language("smtlib", "SMT-LIB 2", (".smt2", ".smt"), ";", _SmtEncoding, _write, _read_answer)
