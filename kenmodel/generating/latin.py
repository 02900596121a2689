"""Random Latin squares of the symbols 0 to n − 1."""

from collections.abc import Iterator, Sequence
from random import Random

Square = list[list[int]]

_FEWEST_MOVES = 32


def latin_square(size: int, random: Random) -> Square:
    """A random Latin square, from a Markov chain that tends to the uniform distribution.

    Jacobson and Matthews, "Generating uniformly distributed random Latin squares", 1996.
    """
    rows, columns, symbols = (random.sample(range(size), size) for _ in range(3))
    walk = _Walk([[symbols[(r + c) % size] for c in columns] for r in rows])
    # Only proper squares are counted: to stop at the first one after so many steps is biased.
    for _ in range(max(size**2, _FEWEST_MOVES)):
        walk.to_next_square(random)
    return walk.symbol


class _Walk:
    """A square as a cube of 0s with one 1 on every line, indexed along each of its three axes."""

    def __init__(self, square: Square) -> None:
        side = range(len(square))
        self.symbol = square
        self.column = [[row.index(s) for s in side] for row in square]
        self.row = [[column.index(s) for s in side] for column in zip(*square, strict=True)]

    def to_next_square(self, random: Random) -> None:
        """Add 1 at (r, c, s), and alternately −1 and 1 around a box, until no −1 is left.

        The far corner, (r1, c1, s1), may fall to −1. Each line through it then has two 1s: the
        next box takes one of them at random, and the other is kept.
        """
        symbol, column, row, size = self.symbol, self.column, self.row, len(self.symbol)
        r, c = divmod(random.randrange(size**2), size)
        s = (symbol[r][c] + random.randrange(1, size)) % size
        r1, c1, s1 = row[c][s], column[r][s], symbol[r][c]
        kept = r, c, s
        while True:
            row[c][s], column[r][s], symbol[r][c] = kept
            symbol[r][c1] = symbol[r1][c] = s1
            column[r][s1] = column[r1][s] = c1
            row[c][s1] = row[c1][s] = r1
            if symbol[r1][c1] == s1:
                row[c1][s1], column[r1][s1], symbol[r1][c1] = r, c, s
                return
            rs, cs, ss = (r, row[c1][s1]), (c, column[r1][s1]), (s, symbol[r1][c1])
            coins = random.getrandbits(3)
            i, j, k = coins & 1, coins >> 1 & 1, coins >> 2
            r, c, s = r1, c1, s1
            r1, c1, s1 = rs[i], cs[j], ss[k]
            kept = rs[1 - i], cs[1 - j], ss[1 - k]


def boxed_square(height: int, width: int, random: Random) -> Square:
    """A square with no repeat in a box: a shuffled pattern, since the walk would break boxes."""
    size = height * width
    symbols = random.sample(range(size), size)
    square = [
        [symbols[(r % height * width + r // height + c) % size] for c in range(size)]
        for r in range(size)
    ]
    for _ in range(2 * size):
        for band_height in (height, width):
            bands = [square[top : top + band_height] for top in range(0, size, band_height)]
            random.shuffle(bands)
            shuffled = [row for band in bands for row in _shuffled(band, random)]
            square = [list(column) for column in zip(*shuffled, strict=True)]
    return square


def _shuffled(band: Square, random: Random) -> Square:
    """Shuffle a band's digits up and down only, so that each stays in its column and its box."""
    random.shuffle(band)
    for upper, lower in zip(band[::2], band[1::2], strict=False):
        for c in random.choice(list(cycles(upper, lower))):
            upper[c], lower[c] = lower[c], upper[c]
    return band


def cycles(one: Sequence[int], other: Sequence[int]) -> Iterator[list[int]]:
    """The smallest sets of places at which two parallel lines hold the same symbols."""
    place_of = {symbol: place for place, symbol in enumerate(one)}
    for start, symbol in enumerate(one):
        places, wanted = [], symbol
        while wanted in place_of:
            places.append(place_of.pop(wanted))
            wanted = other[places[-1]]
        if places and wanted == one[start]:  # The short lines of a rectangle need not close.
            yield places
