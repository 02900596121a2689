"""Decision diagrams as clauses, with one Boolean a node: "the path goes through here"."""

from kenmodel._support.deadline import Deadline
from kenmodel.compiler.encodings.cnf.formula import Cnf, Unless
from kenmodel.compiler.rewrites.diagrams import Diagram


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
