"""XY-chains: chains of cells with two candidates each. The Y-wing is the shortest."""

from collections import deque
from functools import partial

from kenmodel.explaining import phrases
from kenmodel.explaining.board import Board
from kenmodel.explaining.deduction import Deduction
from kenmodel.explaining.geometry import members, union

Link = tuple[int, int]
"""A cell, and the digit that it is forced to."""


def chain(board: Board) -> Deduction | None:
    """One end of a chain or the other holds a digit, so no cell that sees both can."""
    geometry = board.geometry
    pairs = [cell for cell, digits in enumerate(board.domains) if digits.bit_count() == 2]
    near = {a: [b for b in pairs if geometry.peers[a] & geometry.cell_bit[b]] for a in pairs}
    found = [
        links
        for cell in pairs
        for digit in members(board.domains[cell])
        if (links := _shortest_chain(board, near, cell, digit))
    ]
    if not found:
        return None
    links = min(found, key=len)
    (first, _), (last, digit) = links[0], links[-1]
    candidates = (geometry.peers[first] & geometry.peers[last]) << digit
    mask = geometry.mask(cell for cell, _ in links)
    absent = (
        union(geometry.cell_bit[cell] * geometry.all_digits for cell, _ in links)
        & ~board.candidates
    )
    return Deduction(candidates, mask, partial(_say_chain, links, candidates), absent)


def _shortest_chain(
    board: Board, near: dict[int, list[int]], start: int, digit: int
) -> list[Link] | None:
    """Search breadth first from "the start is not the digit" to a useful cell that then is."""
    board.deadline.check()
    peers, domains = board.geometry.peers, board.domains
    targets = board.places(digit) & peers[start]
    first = start, (domains[start] ^ 1 << digit).bit_length() - 1
    queue, seen = deque([[first]]), {first}
    while queue:
        links = queue.popleft()
        cell, forced = links[-1]
        if forced == digit and targets & peers[cell]:
            return links
        for other in near[cell]:
            if other != start and domains[other] >> forced & 1:
                link = other, (domains[other] ^ 1 << forced).bit_length() - 1
                if link not in seen:
                    seen.add(link)
                    queue.append([*links, link])
    return None


def _say_chain(links: list[Link], candidates: int, board: Board) -> str:
    names, values = board.geometry.names, board.puzzle.digits
    (first, other), (last, digit) = links[0], links[-1]
    forced = phrases.listed(f"{names[cell]} is {values[each]}" for cell, each in links[1:])
    targets = phrases.cells(board, candidates & board.candidates)
    return (
        f"if {names[first]} is not {values[digit]} it is {values[other]}, and then {forced}; "
        f"so {names[first]} or {names[last]} is {values[digit]}, and {targets} cannot be"
    )
