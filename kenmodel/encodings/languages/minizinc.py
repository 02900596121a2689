"""MiniZinc: integer variables and global constraints."""

import re
from collections.abc import Iterable, Iterator, Sequence

from kenmodel.compiler.target import Target
from kenmodel.deadline import NEVER, Deadline
from kenmodel.encodings.encoding import Encoding
from kenmodel.encodings.languages.expressions import Expressions, from_named_values
from kenmodel.encodings.languages.language import Answer, Language
from kenmodel.errors import InputError
from kenmodel.model import Domain, Linear, Model, Predicate, Product, Table, Var
from kenmodel.model.constraints import KINDS
from kenmodel.model.printing import signed_sum

_VALUE = re.compile(r'\b((?:[a-z][0-9]++)++)"?\s*+[=:]\s*+(-?[0-9]{1,10})\b')
_NO_SOLUTION = re.compile(r'(?:=====|"status"\s*+:\s*+")(unsatisfiable|unknown|error|unsator)')
_END_OF_SOLUTION = "----------"


class _MiniZinc(Expressions):
    def joined(self, word: str, parts: Sequence[str]) -> str:
        return "(" + {"and": " /\\ ", "or": " \\/ "}[word].join(parts) + ")"

    def equals(self, v: Var, value: int) -> str:
        return f"{self.names[v]} = {value}"

    def all_different(self, variables: Sequence[Var]) -> str:
        return f"all_different({self.array(variables)})"

    def table(self, table: Table) -> str:
        rows = " | ".join(", ".join(map(str, row)) for row in table.rows)
        return f"table({self.array(table.variables)}, [| {rows} |])"

    def linear(self, constraint: Linear) -> str:
        names = map(self.names.__getitem__, constraint.variables)
        terms = zip(constraint.coefficients, names, strict=True)
        return f"{signed_sum(terms)} {constraint.relation} {constraint.constant}"

    def weighted(self, terms: Sequence[tuple[int, str]], relation: str, constant: int) -> str:
        return f"{signed_sum((n, f'bool2int({test})') for n, test in terms)} {relation} {constant}"

    def product(self, constraint: Product) -> str:
        above = [self.names[v] for v in constraint.numerators] or ["1"]
        below = [str(constraint.target), *[self.names[v] for v in constraint.denominators]]
        risky = [v for v in constraint.denominators if 0 in self.model.domains[v]]
        nonzero = [f"{self.names[v]} != 0" for v in risky]
        return self.all_of([f"{' * '.join(above)} = {' * '.join(below)}", *nonzero])

    def array(self, variables: Iterable[Var]) -> str:
        return f"[{', '.join(self.names[v] for v in variables)}]"


class _MiniZincEncoding(Encoding[_MiniZinc]):
    def target(self) -> Target:
        return Target(KINDS - {Predicate}, self.tighten, 0)

    def encode(self, model: Model, deadline: Deadline = NEVER) -> _MiniZinc:
        return _MiniZinc(model, deadline)


def _write(source: _MiniZinc, comments: Iterable[str]) -> Iterator[str]:
    yield from comments
    yield from ('include "all_different.mzn";', 'include "table.mzn";')
    for name, domain in zip(source.names, source.model.domains, strict=True):
        yield f"var {_set(domain)}: {name};"
    yield from (f"var bool: {name} = {text};" for name, text in source.definitions)
    yield from (f"constraint {condition};" for condition in source.conditions)
    everything = source.array(range(len(source.names)))
    yield f"solve :: int_search({everything}, dom_w_deg, indomain_min) satisfy;"


def _set(domain: Domain) -> str:
    if domain[-1] - domain[0] == len(domain) - 1:
        return f"{domain[0]}..{domain[-1]}"
    return f"{{{', '.join(map(str, domain))}}}"


def _read_answer(lines: list[str], model: Model) -> Answer:
    """A solution as MiniZinc prints it by default, with `--output-mode json` or as a stream."""
    text = "\n".join(line.partition("%")[0] for line in lines).lower().replace("\\n", "\n")
    status, first = _NO_SOLUTION.search(text), _VALUE.search(text)
    end = text.find(_END_OF_SOLUTION, first.end()) if first else -1
    if status and end < 0:
        return Answer("unsatisfiable" if status[1] == "unsatisfiable" else "unknown")
    if first is None:
        raise InputError("no solution or verdict from MiniZinc is in this file.")
    found = _VALUE.finditer(text, first.start(), end if end >= 0 else len(text))
    return from_named_values(((each[1], int(each[2])) for each in found), model)


MINIZINC = Language("minizinc", "MiniZinc", (".mzn",), "%", _MiniZincEncoding, _write, _read_answer)
