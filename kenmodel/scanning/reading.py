"""Reads one straightened grid: its puzzle, the player's digits, and what is in doubt."""

from collections.abc import Iterator, Sequence
from math import inf
from statistics import mean
from typing import NamedTuple

from kenmodel._support.deadline import Deadline
from kenmodel.errors import InputError
from kenmodel.puzzle import Cage, Cell, cell_name
from kenmodel.scanning import doubts
from kenmodel.scanning.boards import FEWEST_CAGES, Board
from kenmodel.scanning.clue_costs import ClueCosts
from kenmodel.scanning.clue_reader import readers_of
from kenmodel.scanning.correction import corrected, with_cages
from kenmodel.scanning.entries import likeliest_givens, writing_in
from kenmodel.scanning.lattice import CELL
from kenmodel.scanning.marks import Sighting, marks_on_diagonals, marks_on_edges
from kenmodel.scanning.notes import Notes
from kenmodel.scanning.result import Scan
from kenmodel.scanning.rulesets import Ruleset, likeliest, rulesets
from kenmodel.scanning.surroundings import Surroundings
from kenmodel.scanning.walls import Walls
from kenmodel.solving.checking.check import verdict_of
from kenmodel.solving.portfolio import first_two

_BLURRED = (
    "the clues are too blurred or too small to read. Hold the camera steady and square to the "
    "page, in good light, with the grid filling the picture."
)
_MOST_ILLEGIBLE, _MOST_ILLEGIBLE_IF_UNSOLVABLE = 0.34, 0.15
_LIKE_A_STROKE = [("hidden", 1), ("hidden", 11)]
_MOST_GUESSED = 0.4
_OTHER_LAYOUT = 2.0
_CORRECTION_SECONDS = 6.0


class UnreadRule(InputError):
    """The picture shows a rule that the reading would lack."""

    @staticmethod
    def shown_by(evidence: str) -> "UnreadRule":
        return UnreadRule(
            f"the puzzle has a rule that is not read from pictures: {evidence} "
            "Type it in the grid format instead."
        )

    @staticmethod
    def noted(sentence: str) -> "UnreadRule":
        return UnreadRule.shown_by(f"under the grid it says “{sentence}”")


class _Reading(NamedTuple):
    """A division into cages with a clue chosen for each, and the total cost: inf if unsolvable."""

    cost: float
    clues: Sequence[ClueCosts]
    cages: Sequence[Cage]

    @property
    def is_as_seen(self) -> bool:
        """Whether the clues have a solution just as they look."""
        pairs = zip(self.clues, self.cages, strict=True)
        return self.cost < inf and all(
            clues.is_clear and clues.likeliest == cage.value for clues, cage in pairs
        )

    @property
    def is_guesswork(self) -> bool:
        """Whether too many clues were guessed: given enough freedom, any picture is a puzzle."""
        pairs = zip(self.clues, self.cages, strict=True)
        guessed = sum(clues.is_illegible or clues.likeliest != cage.value for clues, cage in pairs)
        return guessed > max(_MOST_GUESSED * len(self.cages), 2)


def scans_of(
    boards: Sequence[Board], around: Surroundings, timeout: float | None
) -> Iterator[Scan | InputError]:
    """Yield a reading of one grid for each way that its cages may be drawn, the likeliest first.

    There is none if it is no puzzle of ours, such as a Sudoku or a keypad. An error stands for a
    puzzle that is too blurred to read, or has a rule that is not read.
    """
    is_read = is_killer = False
    deadline = Deadline(timeout)
    for board in boards:
        turned, notes = around.turned(board.walls.turns), None
        for reader in readers_of(board):
            notes = notes or turned.notes()
            try:
                _refuse_if_unread(notes, has_regions=True)
                possible = [*rulesets(board.pixels, board.walls, reader, notes)]
                if is_killer and not possible[0].is_killer:
                    continue
                is_killer = possible[0].is_killer and bool(possible[0].boxes)
                rules = likeliest(possible, board.walls, deadline)
                if scan := _scan(board, rules, turned, deadline):
                    is_read = True
                    yield scan
                    if _is_final(scan, board) or not deadline.remaining():
                        return
            except UnreadRule as error:
                yield error
            except InputError as error:
                # Dots pass for blurred clues. It stays a plain error, so another reading may win.
                marks = [*marks_on_edges(board.darkness)]
                is_marked = len(marks) > 2 * len(board.darkness) // CELL
                yield InputError(_marked(marks).cause) if is_marked else error
    if not is_read and (sentence := around.notes().unread(has_regions=False)):
        yield UnreadRule.noted(sentence)


def _is_final(scan: Scan, board: Board) -> bool:
    """Whether no other reading is worth a try. An outline may have spoilt the crops of clues."""
    is_mended = any(doubt.changed for doubt in scan.doubts)
    return scan.verdict == "unique" and not (board.walls.inset and is_mended)


def _scan(board: Board, rules: Ruleset, around: Surroundings, deadline: Deadline) -> Scan | None:
    (straightened, darkness, walls), notes = board, rules.notes
    reading = _reading(rules, walls, deadline)
    is_amiss = rules.boxes and not (reading and reading.is_as_seen)
    if is_amiss and (bare := walls.uncaged(darkness)):
        raise UnreadRule.shown_by(f"{cell_name(bare[0])} is in no cage.")
    if not reading:
        return None
    _refuse_if_unread(notes, has_regions=bool(rules.boxes))
    puzzle = with_cages(rules.blank, reading.cages)
    verdict = verdict_of(first_two(puzzle, deadline.remaining()))
    marks = [*marks_on_edges(darkness), *marks_on_diagonals(darkness), *around.marks()]
    if notes.variant:
        marks.append(Sighting((), f"a note under the grid, “{notes.variant}”"))
    writing = writing_in(rules.reader.locator, puzzle)
    given: Sequence[Cell] = ()
    if notes.are_ours:
        given = writing.in_our_bold
    elif verdict == "ambiguous" and writing.digits:
        given = likeliest_givens(puzzle, writing, board.pixels, deadline)
    if given:
        puzzle = writing.given(puzzle, given)
        verdict = verdict_of(first_two(puzzle, deadline.remaining()))
    is_usual = notes.are_ours or (rules.is_killer and len(given) == len(writing.digits))
    if marks and verdict == "ambiguous" and reading.is_as_seen:
        raise _marked(marks)
    found = (
        *doubts.of_clues(reading.clues, reading.cages, puzzle, deadline),
        *doubts.of_walls(walls, puzzle),
        *doubts.of_rules(rules.doubt, marks),
        *doubts.of_writing(writing),
        *doubts.of_givens(() if is_usual else given),
    )
    return Scan(puzzle, verdict, writing.rows(puzzle.rows), found, _straightened=straightened)


def _marked(marks: Sequence[Sighting]) -> UnreadRule:
    return UnreadRule.shown_by(f"there is {doubts.described(marks)}.")


def _refuse_if_unread(notes: Notes, *, has_regions: bool) -> None:
    if sentence := notes.unread(has_regions=has_regions):
        raise UnreadRule.noted(sentence)


def _reading(rules: Ruleset, walls: Walls, deadline: Deadline) -> _Reading | None:
    """The best reading that has a solution, or else the clues as they look, if they are legible."""
    clues = rules.reader.clues(walls.areas())
    reading = None if _is_unreadable(clues) else _best(rules, walls, deadline)
    if _is_unreadable(clues) or (reading and reading.is_guesswork):
        _refuse_if_blurred(clues)
        return None
    if reading is None and _share_illegible(clues) > _MOST_ILLEGIBLE_IF_UNSOLVABLE:
        _refuse_if_blurred(clues)
    return reading or _Reading(inf, clues, [each.cage(each.likeliest) for each in clues])


def _is_unreadable(cages: Sequence[ClueCosts]) -> bool:
    """Whether too few clues are clear. A 1 does not count, as the edge of a key passes for one."""
    plain = [x for x in cages if x.is_clear and len(x.cells) > 1]
    telling = sum(each.likeliest not in _LIKE_A_STROKE for each in plain)
    return telling < FEWEST_CAGES or _share_illegible(cages) > _MOST_ILLEGIBLE


def _share_illegible(cages: Sequence[ClueCosts]) -> float:
    return mean([each.is_illegible for each in cages if each.blur is not None] or [1])


def _refuse_if_blurred(cages: Sequence[ClueCosts]) -> None:
    if mean([each.blur for each in cages if each.blur is not None] or [0]) > 0.5:
        raise InputError(_BLURRED)


def _best(rules: Ruleset, walls: Walls, deadline: Deadline) -> _Reading | None:
    """The cheapest reading that has a solution, over the likely layouts of walls."""
    allowed = Deadline(min(_CORRECTION_SECONDS, deadline.remaining() / 2))
    best = None
    for number, areas in enumerate(walls.layouts()):
        clues, penalty = rules.reader.clues(areas), _OTHER_LAYOUT * bool(number)
        if best and best.cost <= penalty + sum(each.costs[each.likeliest] for each in clues):
            continue
        if cages := corrected(rules.blank, clues, allowed):
            cost = penalty + sum(x.costs[y.value] for x, y in zip(clues, cages, strict=True))
            if best is None or cost < best.cost:
                best = _Reading(cost, clues, cages)
            if best.is_as_seen:
                break
    return best
