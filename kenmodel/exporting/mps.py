"""Free MPS. Columns are x1, x2, … and rows r1, r2, …"""

from collections.abc import Iterator

from kenmodel.encodings.linear import Program


def write(program: Program) -> Iterator[str]:
    """The lines of the program. Every number is an integer, written in full."""
    entries: list[list[str]] = [[] for _ in range(program.column_count)]
    yield from ("NAME kenmodel FREE", "ROWS", " N nothing")
    for number, row in enumerate(program.rows, 1):
        yield f" {'E' if row.sense == '=' else 'L'} r{number}"
        for column, coefficient in row.coefficients.items():
            entries[column - 1].append(f" x{column} r{number} {coefficient}")
    yield from ("COLUMNS", " m1 'MARKER' 'INTORG'")
    for column_entries in entries:
        yield from column_entries
    yield from (" m2 'MARKER' 'INTEND'", "RHS")
    for number, row in enumerate(program.rows, 1):
        if row.constant:
            yield f" rhs r{number} {row.constant}"
    yield "BOUNDS"
    yield from (f" UP bound x{column} 1" for column in range(1, program.column_count + 1))
    yield "ENDATA"
