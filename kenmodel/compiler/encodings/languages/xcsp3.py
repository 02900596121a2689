"""XCSP3-core, the format of the constraint competitions."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from kenmodel.compiler.digits import is_interval
from kenmodel.compiler.encodings.languages.competition import claims_optimum, verdict
from kenmodel.compiler.encodings.languages.expressions import ExpressionEncoding, Expressions
from kenmodel.compiler.encodings.languages.formulas import Term, bounds_of, lex_sides
from kenmodel.compiler.encodings.languages.language import Answer, Language, solved
from kenmodel.compiler.encodings.languages.names import Spelling, keywords
from kenmodel.compiler.encodings.languages.variable_map import Key, VariableMap
from kenmodel.compiler.rewrites.diagrams import Diagram, required_diagram
from kenmodel.compiler.rewrites.tables import Tabulator, usable_rows
from kenmodel.errors import InputError
from kenmodel.model import (
    AllDifferent,
    AnyOf,
    Constraint,
    Domain,
    Linear,
    Table,
    Var,
)
from kenmodel.model.constraints import has_range, scope
from kenmodel.model.formula import Node
from kenmodel.model.operators import COMPARISONS

_KEYWORDS = keywords(
    """
    neg abs add sub mul div mod sqr pow min max dist lt le ge gt ne eq set in notin not and or xor
    iff imp if card union inter diff sdiff hull djoint subset subseq supseq supset convex fdiv fmod
    sqrt nroot exp ln log a?(sin|cos|tan) (sin|cos|tan)h others true false var long par symbol
    special rational decimal infinity (?-i:E|PI)
""",
    re.IGNORECASE,
)
_RELATIONS = {"=": "eq", "==": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}
_FUNCTIONS = _RELATIONS | {"&": "and", "|": "or", "~": "not", "implies": "imp", "abs": "abs"}
_FUNCTIONS |= {"*": "mul", "//": "div", "%": "mod", "minimum": "min", "maximum": "max"}
_MOST_ROWS = 2000
# Solvers try each row of an intension, so one with more terms gets a constraint of its own.
_MOST_TERMS = 3
_MOST_VALUES = 100_000  # ACE lists the values of each variable.
_INSTANTIATION = re.compile(r"<list>([^<]*+)</list>\s*+<values>([^<]*+)</values>", re.IGNORECASE)
_VALUE = re.compile(r"(\*|[-+]?[0-9]{1,10})(?:[xX]([0-9]{1,7}))?")

Addends = Sequence[tuple[int, Term]]


class _Xcsp3(Expressions):
    """A constraint is an XML element. A condition or a term is a functional expression."""

    SPELLING = Spelling(_KEYWORDS)
    GLOBALS = frozenset({"all_different", "circuit", "cumulative", "lex_less", "table"})

    def lines(self, comments: Iterable[str]) -> Iterator[str]:
        if listed := list(comments):
            yield from ("<!--", *listed, "-->")
        yield f'<instance format="XCSP3" type="{"COP" if self.objective else "CSP"}">'
        yield "  <variables>"
        declared = map(_declaration, self.names, self.model.domains)
        yield from (f"    {line}" for line in (*declared, *self.declarations))
        yield from ("  </variables>", "  <constraints>")
        yield from (f"    {line}" for line in (*self.conditions, *self._for_idle_variables()))
        yield "  </constraints>"
        yield from [f"  <objectives> {self.objective} </objectives>"] if self.objective else []
        yield "</instance>"

    def optimized(self, sense: str, term: Term) -> str:
        """Always a sum, since ACE may crash on a lone variable."""
        addends, constant = [*_addends_of(term)], _constant_of(term)
        if constant or not addends:
            addends.append((1, self.constant(constant)))
        return f'<{sense} type="sum"> {self._addends(addends)} </{sense}>'

    def define(self, name: str, term: Term) -> str:
        self.declarations.append(_declaration(name, range(term.bounds[0], term.bounds[1] + 1)))
        if term.node.sign != "number":
            self.conditions.append(self._definition(name, term))
        return f"eq({name},1)" if term.is_condition else name

    def _definition(self, name: str, term: Term) -> str:
        sign, parts = term.node.sign, term.parts
        if sign == "element":
            *items, position = parts
            is_constant = all(item.node.sign == "number" for item in items)
            listed = self._each_once([position] if is_constant else [position, *items]).split()
            values = " ".join([item.text for item in items] if is_constant else listed[1:])
            return _tag(
                "element", _tag("list", values), _tag("index", listed[0]), _tag("value", name)
            )
        if sign == "sum" and len(parts) > _MOST_TERMS:
            return self._sum_is(_addends_of(term), "eq", name, term.node.value[1])
        if sign in ("minimum", "maximum") and len(parts) > 2:
            return _tag(sign, _tag("list", self._each_once(parts)), _condition("eq", name))
        return _tag(
            "intension",
            f"iff(eq({name},1),{term.text})" if term.is_condition else f"eq({name},{term.text})",
        )

    def spelt(self, node: Node, parts: Sequence[Term]) -> str | Term:
        sign, _, value = node
        if sign == "number":
            return str(value)
        if sign == "*" and min(part.bounds[0] for part in parts) < 0:
            # ACE would merge nested products into one, which takes no negative value.
            parts = [self.named(part) if part.node.sign == "*" else part for part in parts]
        parts = [self.named(part) if _is_long(part) else part for part in parts]
        texts = [part.text for part in parts]
        if sign == "sum":
            return _total(zip(value[0], texts, strict=True), value[1])
        text = f"{_FUNCTIONS.get(sign, sign)}({','.join(texts)})"
        if sign == "element":  # It is no function in XCSP3.
            return self.named(Term(text, bounds_of(node, parts), node, tuple(parts)))
        return text

    def required(self, node: Node, parts: Sequence[Term]) -> str:
        match node.sign:
            case "all_different":
                return self._all_different(parts)
            case "table":
                return self._table(parts, node.value)
            case "circuit":
                return self._circuit(parts)
            case "cumulative":
                return self._cumulative(parts)
            case "lex_less":
                first, second, is_strict = lex_sides(node.value, parts)
                if len(first) == 1:
                    return self.required(
                        Node("<" if is_strict else "<=", (0, 1)), [*first, *second]
                    )
                names = self._each_once([*first, *second]).split()
                lists = (_tag("list", *x) for x in (names[: len(first)], names[len(first) :]))
                return _tag("lex", *lists, _tag("operator", "lt" if is_strict else "le"))
            case "!=" if any(x.node.sign == "sum" and x.parts[1:] for x in parts):
                # ACE may crash on a sum that must differ.
                return _tag("intension", f"gt(dist({parts[0].text},{parts[1].text}),0)")
            case "==" if {x.node.sign for x in parts} == {"*", "number"}:
                # And on a product that is a negative number.
                parts = [self.named(x) if not x.parts and x.bounds[0] < 0 else x for x in parts]
            case sign if sign in COMPARISONS and sign != "!=":
                addends = [*_addends_of(parts[0]), *[(-n, x) for n, x in _addends_of(parts[1])]]
                # As an intension, ACE misreads `x + y >= n` on some domains with gaps.
                is_plain = len(addends) > 1 and not any(x.parts for _, x in addends)
                is_sum = "sum" in (parts[0].node.sign, parts[1].node.sign)
                is_long = len(addends) > _MOST_TERMS
                if (is_plain and is_sum) or (
                    is_long and all(_suits_a_variable(x) for _, x in addends)
                ):
                    bound = _constant_of(parts[1]) - _constant_of(parts[0])
                    return self._sum_is(addends, _RELATIONS[sign], str(bound))
        return _tag("intension", super().required(node, parts))

    def _values_of(self, term: Term) -> Domain:
        (low, high), (sign, _, v) = term.bounds, term.node
        is_declared = sign == "variable" and v is not None
        return self.model.domains[v] if is_declared else range(low, high + 1)

    def _all_different(self, items: Sequence[Term]) -> str:
        """ACE may crash on an item that cannot vary, so the others are told to avoid its value."""
        fixed = [low for low, high in (item.bounds for item in items) if low == high]
        free = [self.repeatable(item) for item in items if item.bounds[0] < item.bounds[1]]
        if len(set(fixed)) < len(fixed):
            return self._truth(False)
        for item in free:
            taken = [value for value in fixed if value in self._values_of(item)]
            self.conditions += [_tag("intension", f"ne({item.text},{value})") for value in taken]
        return _tag("allDifferent", self._each_once(free)) if free[1:] else self._truth(True)

    def _table(self, items: Sequence[Term], rows: Sequence[Sequence[int]]) -> str:
        """ACE may crash on a column that cannot vary, and on a value that a variable lacks."""
        for at, values in enumerate(map(self._values_of, items)):
            allowed = values if isinstance(values, range) else set(values)
            rows = [row for row in rows if row[at] in allowed]
        kept = [at for at, item in enumerate(items) if item.bounds[0] < item.bounds[1]]
        if not (rows and kept):
            return self._truth(bool(rows))
        texts = [",".join([str(row[at]) for at in kept]) for row in sorted(map(tuple, rows))]
        listed = "".join(f"({row})" for row in texts) if kept[1:] else " ".join(texts)
        names = self._each_once([items[at] for at in kept])
        return _tag("extension", _tag("list", names), _tag("supports", listed))

    def _circuit(self, successors: Sequence[Term]) -> str:
        """In XCSP3 a node may be its own successor, and is then left out of the tour."""
        count, names = len(successors), []
        for node, term in enumerate(successors):
            if term.node.sign != "variable" or term.bounds != (0, count - 1) or term.text in names:
                term = self._copy(term._replace(bounds=(0, count - 1), node=Node("abs")))
            names.append(term.text)
            self.conditions.append(_tag("intension", f"ne({term.text},{node})"))
        return _tag("circuit", *names)

    def _cumulative(self, parts: Sequence[Term]) -> str:
        if not (tasks := self.tasks(parts)):
            return self._truth(True)
        starts, spans, demands = tasks
        if not all(demand.bounds[0] for demand in demands):  # ACE takes only positive ones.
            *others, last = [self._load_at(time, tasks, parts[-1]) for time in starts]
            self.conditions += others
            return last
        lists = {"origins": starts, "lengths": spans, "heights": demands, "limit": parts[-1:]}
        taken: set[str] = set()
        texts = {
            tag: " ".join(x.text for x in terms)
            if tag != "origins" and all(x.node.sign == "number" for x in terms)
            else self._each_once(terms, taken)
            for tag, terms in lists.items()
        }
        condition = _condition("le", texts.pop("limit"))
        return _tag("cumulative", *map(_tag, texts, texts.values()), condition)

    def _load_at(self, time: Term, tasks: list[Sequence[Term]], capacity: Term) -> str:
        loads = []
        for start, span, demand in zip(*tasks, strict=True):
            end = self.applied(Node("sum", (0, 1), ((1, 1), 0)), start, span)
            runs = self.applied("&", self.applied("<=", start, time), self.applied("<", time, end))
            loads.append((1, self.applied("*", demand, runs)))
        return self._sum_is([*loads, (-1, capacity)], "le", "0")

    def _sum_is(self, addends: Addends, relation: str, bound: str, constant: int = 0) -> str:
        listed = self._addends([*addends, (constant, self.constant(1))] if constant else addends)
        return _tag("sum", listed, _condition(relation, bound))

    def _addends(self, addends: Addends) -> str:
        factors, terms = zip(*addends, strict=True)
        listed = _tag("list", self._each_once(terms))
        return listed if set(factors) == {1} else f"{listed} {_tag('coeffs', *map(str, factors))}"

    def _each_once(self, terms: Sequence[Term], taken: set[str] | None = None) -> str:
        """A variable for each term. ACE wants none twice in one constraint."""
        taken, names = set() if taken is None else taken, []
        for term in terms:
            if term.is_condition:
                term = term._replace(node=Node("abs"))
            if term.node.sign != "variable":
                term = self.named(term)
            names.append(self._copy(term).text if term.text in taken else term.text)
            taken.add(term.text)
        return " ".join(names)

    def _copy(self, term: Term) -> Term:
        return term._replace(
            text=self.define(self.namer.new(f"t{len(self.declarations) + 1}"), term)
        )

    @cached_property
    def _tabulator(self) -> Tabulator:
        return Tabulator(self.model, self.deadline)

    def requirement(self, constraint: Constraint) -> str:
        self.deadline.check()
        variables, domains = scope(constraint), self.model.domains
        match constraint:
            case _ if len(variables) < 2 and not has_range(variables or [0], domains):
                v = variables[0] if variables else 0
                return self._extension(Table((v,), _rows_of_one(constraint, v, domains[v])))
            case _ if not variables:
                return self._truth(constraint.holds(()))
            case AllDifferent() if variables == constraint.variables:
                return self._all_different([*map(self.variable, variables)])
            case Table():
                return self._extension(usable_rows(constraint, domains))
            case Linear(_, factors, relation, constant) if variables == constraint.variables:
                # ACE may crash on others.
                if self.fits(constraint) and all(factors) and relation != "!=":
                    addends = [*zip(factors, map(self.variable, variables), strict=True)]
                    return self._sum_is(addends, _RELATIONS[relation], str(constant))
        if table := self._tabulator.small_table(constraint, _MOST_ROWS):
            return self._extension(table)
        if isinstance(constraint, AnyOf) or has_range(variables, domains):
            text = self.condition(constraint)
            return (
                self._truth(text == "true")
                if text in ("true", "false")
                else _tag("intension", text)
            )
        return self._mdd(required_diagram(constraint, domains, self.deadline))

    def _truth(self, holds: bool) -> str:
        """XCSP3 has no constant conditions, and solvers differ on an empty table."""
        return _tag(
            "intension", f"{'ge' if holds else 'lt'}({self.names[0]},{self.model.domains[0][0]})"
        )

    def _for_idle_variables(self) -> Iterator[str]:
        """A solver leaves a variable out of its answer unless some constraint names it."""
        named = {
            x
            for text in self.conditions
            for x in re.findall(r"\w++", re.sub("<[^>]*+>", " ", text))
        }
        for name, domain in zip(self.names, self.model.domains, strict=True):
            if name not in named:
                yield _tag("extension", _tag("list", name), _tag("supports", _values(domain)))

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
        if len(constraint.variables) == 1 and not has_range(
            constraint.variables, self.model.domains
        ):
            (v,), domains = constraint.variables, self.model.domains
            if len(truths := {constraint.holds({v: x}) for x in domains[v]}) == 1:
                return str(*truths).lower()  # ACE may crash on a choice that holds a constant.
        names = map(self.names.__getitem__, constraint.variables)
        terms = list(zip(constraint.coefficients, names, strict=True))
        return self.weighted(terms, constraint.relation, constraint.constant)

    def weighted(self, terms: Sequence[tuple[int, str]], relation: str, constant: int) -> str:
        return f"{_RELATIONS[relation]}({_total(terms, 0)},{constant})"

    def _list(self, variables: Iterable[Var]) -> str:
        return " ".join(self.names[v] for v in variables)

    def _extension(self, table: Table) -> str:
        return self._table([*map(self.variable, table.variables)], table.rows)

    def _mdd(self, diagram: Diagram) -> str:
        if not diagram.layers[0]:
            return self._truth(False)
        edges = "".join(
            f"(n{depth}_{node},{value},n{depth + 1}_{child})"
            for depth in range(len(diagram.variables))
            for node, value, child in diagram.edges(depth)
        )
        return _tag("mdd", _tag("list", self._list(diagram.variables)), _tag("transitions", edges))


def _tag(name: str, *contents: str) -> str:
    return f"<{name}> {' '.join(contents)} </{name}>"


def _condition(relation: str, bound: str) -> str:
    return _tag("condition", f"({relation},{bound})")


def _declaration(name: str, domain: Domain) -> str:
    return f'<var id="{name}"> {_values(domain)} </var>'


def _values(domain: Domain) -> str:
    is_range = len(domain) > 1 and is_interval(domain)
    return f"{domain[0]}..{domain[-1]}" if is_range else " ".join(map(str, domain))


def _is_long(term: Term) -> bool:
    sign, count = term.node.sign, len(term.parts)
    most = {"sum": _MOST_TERMS, "minimum": 2, "maximum": 2}.get(sign, count)
    return count > most and all(map(_suits_a_variable, (term, *term.parts)))


def _suits_a_variable(term: Term) -> bool:
    return not term.parts or max(map(abs, term.bounds)) <= _MOST_VALUES


def _addends_of(term: Term) -> Addends:
    if term.node.sign == "sum":
        return [*zip(term.node.value[0], term.parts, strict=True)]
    return [] if term.node.sign == "number" else [(1, term)]


def _constant_of(term: Term) -> int:
    sign, _, value = term.node
    return int(value[1] if sign == "sum" else value if sign == "number" else 0)


def _total(multiples: Iterable[tuple[int, str]], constant: int) -> str:
    terms = [x if n == 1 else f"mul({x},{n})" for n, x in multiples]
    return _call("add", [*terms, str(constant)] if constant else terms)


def _rows_of_one(constraint: Constraint, v: Var, domain: Domain) -> tuple[tuple[int], ...]:
    return tuple([(value,) for value in domain if constraint.holds({v: value})])


def _call(function: str, arguments: Sequence[str]) -> str:
    return f"{function}({','.join(arguments)})" if arguments[1:] else arguments[0]


class _Xcsp3Encoding(ExpressionEncoding):
    SYNTAX = _Xcsp3


def _read_answer(lines: list[str], variables: VariableMap) -> Answer:
    """The competitions' `s` and `v` lines, or a bare `<instantiation>`."""
    status = verdict(lines)
    if status not in (None, "solved"):
        return Answer(status)
    text = " ".join(re.sub(r"^\s*+[vV](?!\S)", "", line) for line in lines)
    if _INSTANTIATION.search(text) is None:
        raise InputError(
            "no XCSP3 solver's verdict or <instantiation> is in this file, or it is cut off."
        )
    found = _INSTANTIATION.finditer(text)
    pairs = (pair for each in found for pair in _pairs(each[1].split(), each[2], variables))
    return solved(pairs, variables, claims_optimum(lines))


def _pairs(names: list[str], words: str, variables: VariableMap) -> Iterator[tuple[Key, int]]:
    values: list[str] = []
    for word in words.split():
        match = _VALUE.fullmatch(word)
        if match is None or len(values) + int(match[2] or 1) > len(names):
            raise InputError(f"{word[:20]!r} is not a value for one of the listed variables.")
        values += [match[1]] * int(match[2] or 1)
    for key, value in zip(map(variables.key_named, names), values, strict=False):
        if key is not None:  # A star is any value, for a variable that no constraint minds.
            yield key, variables.keys[key] if value == "*" else int(value)


XCSP3 = Language(
    "xcsp3", "XCSP3", (".xml",), "%", _Xcsp3Encoding, Expressions.document, _read_answer
)
