"""The dashed outline of a cage, which runs just inside its cells."""

from collections.abc import Iterator, Sequence

from kenmodel.puzzle import Cell
from kenmodel.rules.marks import Place

# Each side of a cell: the step out through it, and the step along it.
_SIDES = (((-1, 0), (0, 1)), ((1, 0), (0, 1)), ((0, -1), (1, 0)), ((0, 1), (1, 0)))


def outline(cells: Sequence[Cell], inset: float) -> Iterator[tuple[Place, Place]]:
    """The straight stretches, rightwards or down, of a line so far inside the cells' boundary."""
    inside, reach = set(cells), 0.5 - inset
    for (out_r, out_c), (on_r, on_c) in _SIDES:
        exposed = {(r, c) for r, c in cells if (r + out_r, c + out_c) not in inside}
        for first in sorted(exposed):
            r, c = first
            if (before := (r - on_r, c - on_c)) in exposed:
                continue
            while (after := (r + on_r, c + on_c)) in exposed:
                r, c = after
            # At a concave corner the line runs on into the next cell.
            back, forth = (0.5 + inset if end in inside else reach for end in (before, after))
            yield (
                (first[0] + reach * out_r - back * on_r, first[1] + reach * out_c - back * on_c),
                (r + reach * out_r + forth * on_r, c + reach * out_c + forth * on_c),
            )
