"""A linear program as MPS and LP files have it."""

from collections.abc import Sequence

from kenmodel.compiler.encodings.languages.names import Names, Spelling
from kenmodel.compiler.encodings.languages.variable_map import Column, VariableMap, from_booleans
from kenmodel.compiler.encodings.linear import Program
from kenmodel.errors import Unsupported

_MAX_EXACT = 2**53


class Columns:
    """A program with a name for each column and row, for a solver that works in floating point.

    With no names for its variables, the columns are x1, x2, … and the rows r1, r2, …
    """

    def __init__(self, program: Program, names: Sequence[str], spelling: Spelling) -> None:
        self.program = program
        sense, coefficients, constant = program.objective or ("minimize", {}, 0)
        self.is_maximized = sense == "maximize"
        self.costs = {column: cost for column, cost in coefficients.items() if cost}
        if constant:  # Readers differ on a constant's sign in MPS, and not all take one in LP.
            self.costs[program.integer(1, 1)] = constant
        reach = sum(abs(n) * max(map(abs, self.bounds(x))) for x, n in self.costs.items())
        if reach > _MAX_EXACT:
            raise Unsupported(
                "the objective may pass 2^53, and so be rounded. Export to OPB or SMT-LIB."
            )
        if not program.rows:  # glpsol wants one.
            program.add({}, "<=", 0)
        self.names = Names(names, spelling)
        own = self._of_variables(spelling.longest)
        self.columns = {
            x: own.get(x) or self.names.new(f"x{x}") for x in range(1, program.column_count + 1)
        }
        self.rows = [self.names.new(f"r{n}") for n in range(1, len(program.rows) + 1)]
        self.objective = self.names.new("cost" if program.objective else "nothing")

    def bounds(self, column: int) -> tuple[int, int]:
        return self.program.bounds.get(column, (0, 1))

    def variable_map(self) -> VariableMap:
        readings = [
            from_booleans(numbered) if numbered else Column(self.program.integers[v])
            for v, numbered in enumerate(self.program.booleans)
        ]
        return VariableMap(readings, self.columns)

    def _of_variables(self, longest: int) -> dict[int, str]:
        """An integer column has its variable's name, and a value's Boolean one like `q_3_is_5`."""
        own = {}
        for v, name in enumerate(self.names.variables):
            if v in self.program.integers:
                own[self.program.integers[v]] = name
            for value, column in self.program.booleans[v].items():
                if len(stem := f"{name}_is_{value}".replace("-", "minus_")) <= longest:
                    own[column] = self.names.new(stem)
        return own
