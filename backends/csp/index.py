"""A constraint's solutions, indexed so that finding a support is one look-up."""

from collections.abc import Sequence

from kenmodel.backends.csp.network import Domains
from kenmodel.backends.csp.partial import Candidates
from kenmodel.backends.csp.tuples import Row


class Index:
    """A set of solutions is an integer here, with one bit for each."""

    def __init__(self, initial: Candidates, rows: Sequence[Row]) -> None:
        self._rows = rows
        self._rows_with = {v: dict.fromkeys(domain, 0) for v, domain in initial.items()}
        for position, rows_with in enumerate(self._rows_with.values()):
            for number, row in enumerate(rows):
                rows_with[row[position]] |= 1 << number

    def support(self, variable: int, value: int, domains: Domains) -> Row | None:
        rows = self._rows_with[variable][value] & self._rows_within(domains, variable)
        return self._rows[rows.bit_length() - 1] if rows else None

    def unsupported(self, variable: int, domains: Domains) -> list[int]:
        rows, rows_with = self._rows_within(domains, variable), self._rows_with[variable]
        return [value for value in domains[variable] if not rows_with[value] & rows]

    def _rows_within(self, domains: Domains, ignored: int) -> int:
        rows = -1
        for v, rows_with in self._rows_with.items():
            if v != ignored:
                rows &= sum(map(rows_with.__getitem__, domains[v]))  # Disjoint, so + is union.
        return rows
