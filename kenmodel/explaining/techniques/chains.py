"""XY-chains: chains of cells with two candidates each. The Y-wing is the shortest."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from kenmodel.explaining import phrases
from kenmodel.explaining.board import Board
from kenmodel.explaining.deduction import Deduction, Finding
from kenmodel.explaining.geometry import digits_in, union

Link = tuple[int, int]
"""A cell, and the digit that it is forced to."""


def chain(board: Board) -> Iterator[Finding]:
    """One end of a chain or the other holds a digit, so no cell that sees both can."""
    peers = board.geometry.peers
    pairs = {
        cell: digits_in(digits)
        for cell in board.geometry.cells_in(board.open)
        if (digits := board.domain(cell)).bit_count() == 2
    }
    forced = _implications(board, pairs)
    chains = [
        links
        for cell, (a, b) in pairs.items()
        for first, digit in (((cell, b), a), ((cell, a), b))
        if forced[first] and (links := _shortest_chain(board, forced, first, digit))
    ]
    for links in sorted(chains, key=len):
        (first, _), (last, digit) = links[0], links[-1]
        lost = (peers[first] & peers[last]) << digit
        yield lost, partial(_describe, board, links, lost)


def _implications(board: Board, pairs: dict[int, tuple[int, ...]]) -> dict[Link, list[Link]]:
    """For each digit of a cell with two, what placing it forces in other such cells."""
    peers, cell_bit = board.geometry.peers, board.geometry.cell_bit
    without: list[list[Link]] = [[] for _ in range(board.geometry.size)]
    for cell, (a, b) in pairs.items():
        without[a].append((cell, b))
        without[b].append((cell, a))
    return {
        (cell, digit): [link for link in without[digit] if peers[cell] & cell_bit[link[0]]]
        for cell, digits in pairs.items()
        for digit in digits
    }


def _shortest_chain(
    board: Board, forced: dict[Link, list[Link]], first: Link, digit: int
) -> list[Link] | None:
    """Search breadth first from "the first cell is not the digit" to a useful cell that then is."""
    board.deadline.check()
    peers, start = board.geometry.peers, first[0]
    targets = board.places(digit) & peers[start]
    queue, seen = [[first]], {first, (start, digit)}
    for links in queue:
        cell, held = last = links[-1]
        if held == digit and targets & peers[cell]:
            return links
        for link in forced[last]:
            if link not in seen:
                seen.add(link)
                queue.append([*links, link])
    return None


def _describe(board: Board, links: list[Link], lost: int) -> Deduction:
    geometry = board.geometry
    cells = [geometry.cell_bit[cell] for cell, _ in links]
    absent = union(cells) * geometry.all_digits & ~board.candidates
    apart = (*pairwise(cells), (cells[0] | cells[-1], geometry.mask_of(lost & board.candidates)))
    return Deduction(lost, union(cells), partial(_say_chain, links, lost), absent, apart=apart)


def _say_chain(links: list[Link], candidates: int, board: Board) -> str:
    names, values = board.geometry.names, board.puzzle.digits
    (first, other), (last, digit) = links[0], links[-1]
    forced = phrases.listed(f"{names[cell]} is {values[each]}" for cell, each in links[1:])
    targets = phrases.cells(board, candidates & board.candidates)
    return (
        f"if {names[first]} is not {values[digit]} it is {values[other]}, and then {forced}; "
        f"so {names[first]} or {names[last]} is {values[digit]}, and {targets} cannot be"
    )
