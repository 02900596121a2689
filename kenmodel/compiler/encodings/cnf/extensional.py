"""Tables and decision diagrams as clauses, on which unit propagation is arc consistent.

A table has Gent's support encoding, as Bacchus extends it in "GAC via unit propagation" (2007). A
diagram has one Boolean a node: "the path goes through here".
"""

from kenmodel._support.deadline import Deadline
from kenmodel.compiler.encodings.cnf.formula import Cnf, Unless
from kenmodel.compiler.rewrites.diagrams import Diagram
from kenmodel.model import Table


def encode_table(cnf: Cnf, table: Table, unless: Unless) -> None:
    """A value needs a support. The rows must be usable: see `usable_rows`."""
    booleans = [cnf.booleans[v] for v in table.variables]
    if not table.rows:
        cnf.clauses.append(unless)
    elif len(booleans) == 1:
        allowed = {value for (value,) in table.rows}
        cnf.clauses += [(-b, *unless) for value, b in booleans[0].items() if value not in allowed]
    elif len(booleans) == 2:  # Each value of one variable stands for its row in the other.
        first, second = zip(*table.rows, strict=True)
        _require_support(cnf, booleans[0], first, [booleans[1][x] for x in second], unless)
        _require_support(cnf, booleans[1], second, [booleans[0][x] for x in first], unless)
    elif booleans:
        chosen = cnf.fresh(len(table.rows))
        for numbered, column in zip(booleans, zip(*table.rows, strict=True), strict=True):
            cnf.clauses += [(-row, numbered[x]) for row, x in zip(chosen, column, strict=True)]
            _require_support(cnf, numbered, column, list(chosen), unless)


def _require_support(
    cnf: Cnf, numbered: dict[int, int], column: tuple[int, ...], supports: list[int], unless: Unless
) -> None:
    clauses = {value: [-boolean, *unless] for value, boolean in numbered.items()}
    for value, support in zip(column, supports, strict=True):
        clauses[value].append(support)
    cnf.clauses += map(tuple, clauses.values())


def encode_diagram(cnf: Cnf, diagram: Diagram, unless: Unless, deadline: Deadline) -> None:
    """The path starts at the root, and from each node takes the edge of its variable's value."""
    if not diagram.layers[0]:
        cnf.clauses.append(unless)
        return
    nodes = [cnf.fresh(len(layer)) for layer in diagram.layers]
    cnf.clauses += [(nodes[0][0], *unless), (nodes[-1][0], *unless)]
    for depth, v in enumerate(diagram.variables):
        deadline.check()
        numbered, here, below = cnf.booleans[v], nodes[depth], nodes[depth + 1]
        for node, edges in zip(here, diagram.layers[depth], strict=True):
            cnf.clauses += [(-node, -numbered[value], below[child]) for value, child in edges]
            cnf.clauses.append((-node, *[numbered[value] for value, _ in edges]))
            cnf.clauses.append((-node, *dict.fromkeys([below[child] for _, child in edges])))
        _propagate_backwards(cnf, diagram, depth, here, below, unless)


def _propagate_backwards(
    cnf: Cnf, diagram: Diagram, depth: int, here: range, below: range, unless: Unless
) -> None:
    """Implied clauses: a node needs a parent, and a value needs a node that it can leave."""
    numbered = cnf.booleans[diagram.variables[depth]]
    parents: list[dict[int, None]] = [{} for _ in below]
    sources: dict[int, list[int]] = {value: [] for value in numbered}
    for node, value, child in diagram.edges(depth):
        parents[child][here[node]] = None
        sources[value].append(here[node])
    cnf.clauses += [(-child, *above) for child, above in zip(below, parents, strict=True)]
    cnf.clauses += [(-numbered[value], *nodes, *unless) for value, nodes in sources.items()]
