"""Tables as clauses on which unit propagation removes every value that has no row left."""

from kenmodel.compiler.encodings.cnf.formula import Cnf, Unless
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
