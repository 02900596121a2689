"""MiniZinc: integer variables, expressions and global constraints."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence

from kenmodel.compiler.digits import is_interval
from kenmodel.compiler.encodings.languages.expressions import ExpressionEncoding, Expressions
from kenmodel.compiler.encodings.languages.formulas import Term, lex_sides
from kenmodel.compiler.encodings.languages.language import Answer, Language, solved
from kenmodel.compiler.encodings.languages.names import Spelling, keywords
from kenmodel.compiler.encodings.languages.variable_map import VariableMap
from kenmodel.errors import InputError
from kenmodel.model import Domain, Linear, Product, Table, Var
from kenmodel.model.formula import Node
from kenmodel.model.operators import COMPARISONS
from kenmodel.model.printing import signed_sum

# The language's words, FlatZinc's, and the constants of the standard library and of Gecode's.
_KEYWORDS = keywords("""
    ann annotation any array bool case constraint default diff div else elseif endif enum false
    float function if in include infinity int intersect let list maximize minimize mod not of op
    opt output par predicate record satisfy set solve string subset superset symdiff test then true
    tuple type union var where xor show show_cond variant_record X_INTRODUCED_.* mzn_.*
    (activity|afc)_(size_)?m(in|ax) add_to_output annotated_expression anti_first_fail
    array_check_form bounds (bounds|domain|value)_propagation cache_result complete
    ctx_(mix|neg|pos|root) debug_mode dom_w_deg domain domain_change_constraint empty_annotation
    first_fail impact (in|out)domain(_.*)? input_order is_defined_var is_reverse_map largest
    max_regret maybe_partial most_constrained no_cse no_output occurrence output_only output_var
    promise_.* random restart_none smallest var_is_introduced
""")
_INFIX = {"==": "=", "&": "/\\", "|": "\\/", "implies": "->", "//": "div", "%": "mod"}
_BINDING = dict.fromkeys(COMPARISONS, 2) | {"&": 1, "|": 1, "implies": 1, "~": 2, "sum": 3}
_BINDING |= {"*": 4, "//": 4, "%": 4}
_TIGHTEST = 5
_GLOBAL = re.compile(r"\b(all_different|circuit|cumulative|lex_less|lex_lesseq|table)\(")
# Stepping through a wider objective, one solution after another, would take too long.
_WIDEST_STEPPED = 100_000

_VALUE = re.compile(r'\b([a-z]\w*+)(?:\s*+=|"\s*+:)\s*+(-?[0-9]{1,10})\b', re.IGNORECASE)
_STATUS = re.compile(r"=====(unsatisfiable|unknown|error|unsator)", re.IGNORECASE)
_MESSAGE = re.compile(r'\s*+\{\s*+"type"\s*+:\s*+"')
_END_OF_SOLUTION, _END_OF_SEARCH = "----------", "=========="


class _MiniZinc(Expressions):
    SPELLING = Spelling(_KEYWORDS)
    GLOBALS = frozenset({"all_different", "circuit", "cumulative", "lex_less", "table"})

    def lines(self, comments: Iterable[str]) -> Iterator[str]:
        yield from comments
        used = {
            name
            for text in (*self.conditions, *self.declarations)
            for name in _GLOBAL.findall(text)
        }
        yield from (f'include "{name}.mzn";' for name in sorted(used))
        for name, domain in zip(self.names, self.model.domains, strict=True):
            yield f"var {_set(domain)}: {name};"
        yield from self.declarations
        yield from (f"constraint {condition};" for condition in self.conditions)
        yield self.objective or f"solve :: {self._search()} satisfy;"

    def optimized(self, sense: str, term: Term) -> str:
        search = self._search()
        if term.bounds[1] - term.bounds[0] > _WIDEST_STEPPED:
            term = self.repeatable(term)
            half = "indomain_split" if sense == "minimize" else "indomain_reverse_split"
            search = f"seq_search([int_search([{_number(term)}], input_order, {half}), {search}])"
        return f"solve :: {search} {sense} {_number(term)};"

    def define(self, name: str, term: Term) -> str:
        values = "bool" if term.is_condition else "{}..{}".format(*term.bounds)
        self.declarations.append(f"var {values}: {name} = {term.text};")
        return name

    def spelt(self, node: Node, parts: Sequence[Term]) -> str:
        sign, _, value = node
        match sign:
            case "number":
                return str(value)
            case "sum":
                return _sum(value[0], value[1], parts)
            case "abs":
                return f"abs({_number(parts[0])})"
            case "minimum" | "maximum":
                return f"{sign[:3]}({_array(parts)})"
            case "element":
                return f"{_array(parts[:-1])}[{_from_one(parts[-1])}]"
            case "~":
                return f"not {_within(parts[0], _TIGHTEST)}"
            case "&" | "|" | "implies":
                texts = [_within(part, _BINDING[sign] + 1) for part in parts]
            case _:
                texts = [_number(part, _BINDING[sign] + 1) for part in parts]
        return f" {_INFIX.get(sign, sign)} ".join(texts)

    def required(self, node: Node, parts: Sequence[Term]) -> str:
        match node.sign:
            case "all_different":
                return f"all_different({_array(parts)})"
            case "table":
                return _table(parts, node.value)
            case "circuit":
                return f"circuit([{', '.join(map(_from_one, parts))}])"
            case "cumulative":
                lists = ", ".join(map(_array, self.tasks(parts)))
                return f"cumulative({lists}, {_number(parts[-1])})" if lists else "true"
            case "lex_less":
                first, second, is_strict = lex_sides(node.value, parts)
                return f"lex_less{'' if is_strict else 'eq'}({_array(first)}, {_array(second)})"
        return super().required(node, parts)

    def joined(self, word: str, parts: Sequence[str]) -> str:
        return "(" + {"and": " /\\ ", "or": " \\/ "}[word].join(parts) + ")"

    def equals(self, v: Var, value: int) -> str:
        return f"{self.names[v]} = {value}"

    def all_different(self, variables: Sequence[Var]) -> str:
        return f"all_different({_array(map(self.variable, variables))})"

    def table(self, table: Table) -> str:
        return _table([*map(self.variable, table.variables)], table.rows)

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

    def _search(self) -> str:
        values = "indomain_split" if range in map(type, self.model.domains) else "indomain_min"
        return f"int_search([{', '.join(self.names)}], dom_w_deg, {values})"


def _within(term: Term, binding: int) -> str:
    return term.text if _BINDING.get(term.node.sign, _TIGHTEST) >= binding else f"({term.text})"


def _number(term: Term, binding: int = 0) -> str:
    return f"bool2int({term.text})" if term.is_condition else _within(term, binding)


def _sum(factors: Sequence[int], constant: int, parts: Sequence[Term]) -> str:
    texts = [
        _number(part, _BINDING["*"] if n == 1 else _TIGHTEST)
        for n, part in zip(factors, parts, strict=True)
    ]
    terms = [*zip(factors, texts, strict=True)]
    return signed_sum(
        [*terms, (1 if constant > 0 else -1, str(abs(constant)))] if constant else terms
    )


def _from_one(position: Term) -> str:
    """MiniZinc's arrays count from 1."""
    sign, _, value = position.node
    if sign == "sum":
        return _sum(value[0], value[1] + 1, position.parts)
    return str(value + 1) if sign == "number" else _sum([1], 1, [position])


def _array(terms: Iterable[Term]) -> str:
    return f"[{', '.join(map(_number, terms))}]"


def _table(items: Sequence[Term], rows: Sequence[Sequence[int]]) -> str:
    if len(items) == 1:
        return f"{_number(items[0])} in {_set(sorted(value for (value,) in rows))}"
    return f"table({_array(items)}, [| {' | '.join(', '.join(map(str, row)) for row in rows)} |])"


def _set(domain: Domain) -> str:
    if is_interval(domain):
        return f"{domain[0]}..{domain[-1]}"
    return f"{{{', '.join(map(str, domain))}}}"


class _MiniZincEncoding(ExpressionEncoding):
    SYNTAX = _MiniZinc


def _read_answer(lines: list[str], variables: VariableMap) -> Answer:
    """Solutions as MiniZinc prints them by default, with `--output-mode json` or as a stream."""
    text = "\n".join(_unwrapped(line) if _MESSAGE.match(line) else line for line in lines)
    text = re.sub("%.*", "", text)
    status, first = _STATUS.search(text), _VALUE.search(text)
    end = text.rfind(_END_OF_SOLUTION, first.end()) if first else -1
    if status and end < 0:
        return Answer("unsatisfiable" if status[1].lower() == "unsatisfiable" else "unknown")
    if first is None:
        raise InputError("no solution or verdict from MiniZinc is in this file.")
    found = _VALUE.finditer(text, first.start(), end if end >= 0 else len(text))
    pairs = ((variables.key_named(each[1]), int(each[2])) for each in found)
    return solved(pairs, variables, end >= 0 and _END_OF_SEARCH in text[end:])


def _unwrapped(line: str) -> str:
    """A message of the stream, as MiniZinc prints it by default."""
    try:
        message = json.loads(line)
        if message["type"] == "solution":
            section, *_ = message["output"].values()
            text = section if isinstance(section, str) else json.dumps(section)
            return f"{text}\n{_END_OF_SOLUTION}"
        status = "ERROR" if message["type"] == "error" else message["status"]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return ""
    return _END_OF_SEARCH if status == "OPTIMAL_SOLUTION" else f"====={status}====="


MINIZINC = Language(
    "minizinc", "MiniZinc", (".mzn",), "%", _MiniZincEncoding, Expressions.document, _read_answer
)
