"""SMT-LIB 2, in linear integer arithmetic unless variables are multiplied or divided."""

import re
from collections.abc import Iterable, Iterator, Sequence

from kenmodel._support.deadline import Deadline
from kenmodel.compiler.digits import is_interval
from kenmodel.compiler.encodings.languages.expressions import ExpressionEncoding, Expressions
from kenmodel.compiler.encodings.languages.formulas import Term, bounds_of
from kenmodel.compiler.encodings.languages.language import Answer, Language, Status, agreed, solved
from kenmodel.compiler.encodings.languages.names import Spelling, keywords
from kenmodel.compiler.encodings.languages.variable_map import VariableMap
from kenmodel.errors import InputError
from kenmodel.model import Linear, Model, Table, Var
from kenmodel.model.constraints import Intension
from kenmodel.model.formula import Node
from kenmodel.model.operators import Interval
from kenmodel.model.spelling import literal

# The standard's words and symbols, and those that z3 adds.
_KEYWORDS = keywords("""
    BINARY DECIMAL HEXADECIMAL NUMERAL STRING as exists forall lambda let match par assert echo
    exit pop push reset Bool Int Real true false not and or xor distinct ite abs div mod divisible
    to_real to_int is_int if iff implies equals equiv rem div0 mod0 rem0 pi euler
""")
_FUNCTIONS = {"==": "=", "!=": "distinct", "&": "and", "|": "or", "~": "not", "implies": "=>"}
_FUNCTIONS |= {"//": "div", "%": "mod", "all_different": "distinct"}
_VERDICTS: dict[str, Status] = {
    "sat": "solved",
    "unsat": "unsatisfiable",
    "unknown": "unknown",
    "timeout": "unknown",
}
_ERROR = re.compile(r"\(\s*+error", re.IGNORECASE)
_VALUE = re.compile(
    r"\(\s*+(?:define-fun\s++)?(\w++)\s*+(?:\(\s*+\)\s*+int\s*+)?"
    r"(?:\(\s*+(-)\s*+)?([0-9]{1,10})\s*+\)",
    re.IGNORECASE,
)
_OBJECTIVES = re.compile(r"\(\s*+objectives\s*+\(", re.IGNORECASE)


class _Smt(Expressions):
    SPELLING = Spelling(_KEYWORDS)
    GLOBALS = frozenset({"all_different"})
    LIMITS = None
    TABLE_ROWS = 400

    def __init__(self, model: Model, deadline: Deadline) -> None:
        self._is_linear = True
        self._divisions: dict[tuple[str, str], tuple[Term, Term]] = {}
        super().__init__(model, deadline)

    def lines(self, comments: Iterable[str]) -> Iterator[str]:
        yield from comments
        yield "(set-option :produce-models true)"
        yield f"(set-logic {'QF_LIA' if self._is_linear else 'QF_NIA'})"
        kinds = [x for x in self.model.constraints if not isinstance(x, Intension | Linear)]
        by_value = {v for each in kinds for v in each.variables}
        for v, (name, domain) in enumerate(zip(self.names, self.model.domains, strict=True)):
            yield f"(declare-fun {name} () Int)"
            if v in by_value or not is_interval(domain):
                yield f"(assert {self.any_of([self.equals(v, value) for value in domain])})"
            else:
                yield _within(name, (domain[0], domain[-1]))
        yield from self.declarations
        yield from (f"(assert {condition})" for condition in self.conditions)
        yield from [self.objective] if self.objective else []
        yield from ("(check-sat)", f"(get-value ({' '.join(self.names)}))")
        yield from ["(get-objectives)"] if self.objective else []

    def optimized(self, sense: str, term: Term) -> str:
        return f"({sense} {_number(term)})"

    def define(self, name: str, term: Term) -> str:
        if term.is_condition:
            self.declarations.append(f"(define-fun {name} () Bool {term.text})")
        else:  # z3 would expand a definition, and is very slow on a deep `ite`.
            self._declare(name, term.bounds)
            self.conditions.append(f"(= {name} {term.text})")
        return name

    def _declare(self, name: str, bounds: Interval) -> str:
        self.declarations.append(f"(declare-fun {name} () Int) {_within(name, bounds)}")
        return name

    def spelt(self, node: Node, parts: Sequence[Term]) -> str | Term:
        sign, _, value = node
        match sign:
            case "number":
                return _literal(value)
            case "sum":
                return _sum(zip(value[0], map(_number, parts), strict=True), value[1])
            case "abs":
                x = _number(self.repeatable(parts[0]))
                return f"(ite (< {x} 0) (- {x}) {x})"
            case "minimum" | "maximum":
                return self._extreme(sign, parts)
            case "element":
                return self._chosen(parts[:-1], _number(self.repeatable(parts[-1])), 0)
            case "*":
                return self._product(*parts)
            case "//" | "%" if parts[1].node.sign == "number" or self.model.objective:
                return self._division(*map(self.repeatable, parts))[sign == "%"]
            case "&" | "|" | "~" | "implies":
                return self.joined(_FUNCTIONS[sign], [part.text for part in parts])
        self._is_linear &= sign not in ("//", "%")
        return self.joined(_FUNCTIONS.get(sign, sign), [*map(_number, parts)])

    def _extreme(self, sign: str, parts: Sequence[Term]) -> str:
        if len(parts) > 2:
            halves = parts[: len(parts) // 2], parts[len(parts) // 2 :]
            parts = [self.applied(sign, *half) if half[1:] else half[0] for half in halves]
        a, b = (_number(self.repeatable(part)) for part in parts)
        return f"(ite ({'<' if sign == 'minimum' else '>'} {a} {b}) {a} {b})"

    def _chosen(self, items: Sequence[Term], position: str, first: int) -> str:
        """A binary search among items whose positions start at `first`."""
        if not (half := len(items) // 2):
            return _number(items[0])
        lower = self._chosen(items[:half], position, first)
        upper = self._chosen(items[half:], position, first + half)
        return f"(ite (< {position} {first + half}) {lower} {upper})"

    def _product(self, a: Term, b: Term) -> str:
        """z3's optimiser stalls on nonlinear arithmetic, so it gets long multiplication."""
        a, b = sorted([a, b], key=lambda x: (not x.is_condition, x.bounds[1] - x.bounds[0]))
        if a.is_condition:
            return f"(ite {a.text} {_number(b)} 0)"
        if a.node.sign == "number":
            return _sum([(a.node.value, _number(b))], 0)
        if not self.model.objective:
            self._is_linear = False
            return f"(* {a.text} {b.text})"
        (low, high), other = a.bounds, self.repeatable(b).text
        bits = [(1 << at, self._bit()) for at in range((high - low).bit_length())]
        self.conditions.append(
            f"(= {a.text} {_sum([(n, f'(ite {x} 1 0)') for n, x in bits], low)})"
        )
        return _sum([(low, other), *[(n, f"(ite {x} {other} 0)") for n, x in bits]], 0)

    def _division(self, a: Term, b: Term) -> tuple[Term, Term]:
        """The quotient, which is a variable since QF_LIA has no `div`, and the remainder."""
        if (a.text, b.text) not in self._divisions:
            bounds = bounds_of(Node("//", (0, 1)), [a, b])
            name = self._declare(self.namer.new("quotient"), bounds)
            quotient = Term(name, bounds, Node("variable"))
            rest = f"(- {_number(a)} {self._product(b, quotient)})"
            remainder = self.named(Term(rest, bounds_of(Node("%", (0, 1)), [a, b]), Node("sum")))
            self.conditions.append(f"(< {remainder.text} {_number(b)})")
            self._divisions[a.text, b.text] = quotient, remainder
        return self._divisions[a.text, b.text]

    def _bit(self) -> str:
        name = self.namer.new("bit")
        self.declarations.append(f"(declare-fun {name} () Bool)")
        return name

    def joined(self, word: str, parts: Sequence[str]) -> str:
        return f"({word} {' '.join(parts)})"

    def equals(self, v: Var, value: int) -> str:
        return f"(= {self.names[v]} {_literal(value)})"

    def all_different(self, variables: Sequence[Var]) -> str:
        domains = self.model.domains
        parts = [self.joined("distinct", [self.names[v] for v in variables])]
        if any(len(domains[v]) > len(variables) for v in variables):
            return parts[0]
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
        total = _sum(zip(constraint.coefficients, names, strict=True), 0)
        return _compared(total, constraint.relation, constraint.constant)

    def weighted(self, terms: Sequence[tuple[int, str]], relation: str, constant: int) -> str:
        total = _sum([(1, f"(ite {test} {_literal(weight)} 0)") for weight, test in terms], 0)
        return _compared(total, relation, constant)


def _within(name: str, bounds: Interval) -> str:
    return f"(assert (<= {_literal(bounds[0])} {name} {_literal(bounds[1])}))"


def _compared(total: str, relation: str, constant: int) -> str:
    return f"({_FUNCTIONS.get(relation, relation)} {total} {_literal(constant)})"


def _sum(multiples: Iterable[tuple[int, str]], constant: int) -> str:
    terms = [x if n == 1 else f"(* {_literal(n)} {x})" for n, x in multiples if n]
    if constant or not terms:
        terms.append(_literal(constant))
    return f"(+ {' '.join(terms)})" if terms[1:] else terms[0]


def _number(term: Term) -> str:
    return f"(ite {term.text} 1 0)" if term.is_condition else term.text


def _literal(value: int) -> str:
    return literal(value) if value >= 0 else f"(- {literal(-value)})"


class _SmtEncoding(ExpressionEncoding):
    SYNTAX = _Smt


def _read_answer(lines: list[str], variables: VariableMap) -> Answer:
    """The verdict, and the values as `get-value` or `get-model` gives them."""
    lines = [line.partition(";")[0].strip() for line in lines]
    status: Status | None = None
    for number, line in enumerate(lines, 1):
        if line.lower() in _VERDICTS:
            status = agreed(status, _VERDICTS[line.lower()], number)
        elif status is None and _ERROR.match(line):  # It skipped a command, so it solved less.
            raise InputError("the solver reports an error before its verdict.", line=number)
    if status is None:
        raise InputError("no SMT solver's verdict, `sat` or `unsat`, is in this file.")
    if status != "solved":
        return Answer(status)
    # A solver that knows no objectives skips them, and prints none.
    values, *objectives = _OBJECTIVES.split("\n".join(lines), maxsplit=1)
    found = (each.groups("") for each in _VALUE.finditer(values))
    pairs = ((variables.key_named(name), int(sign + size)) for name, sign, size in found)
    return solved(pairs, variables, bool(objectives))


SMTLIB = Language(
    "smtlib", "SMT-LIB 2", (".smt2", ".smt"), ";", _SmtEncoding, Expressions.document, _read_answer
)
