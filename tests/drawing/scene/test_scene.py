import ast
import json
from dataclasses import replace
from pathlib import Path

import pytest
from marked import CAGED, MIXTURE, Even, Thermometer, drawing, unregistered

import kenmodel
from kenmodel import Cage, InputError, Puzzle, boxes
from kenmodel.drawing.scene import CornerClue, scene_of
from kenmodel.drawing.scene.record import record_of
from kenmodel.rules import Corner, Disc, Kropki, Label, Line, Pointer, Rule, Shade, Skyscrapers
from kenmodel.rules.rule import registered_rules

PAIR = ((1, 1), (1, 2))


def scene(*rules, size=3, **keywords):
    return scene_of(Puzzle(size, size, rules=rules, **keywords))


def test_a_classic_puzzle_is_walls_and_clues():
    found = scene_of(CAGED)
    (layout,) = found.layouts
    assert layout.areas == [cage.cells for cage in CAGED.cages]
    assert [(c.cell, str(c)) for c in layout.clues] == [(c.cells[0], c.clue) for c in CAGED.cages]
    assert not (found.marks or found.tags or found.notes or any(found.margins))


def test_marks_run_from_the_back_to_the_front_with_one_note_a_kind():
    found = scene(
        Skyscrapers([(1, 3), (1, 2), (1, 1)], 2),
        Kropki(PAIR, "black"),
        Kropki([(2, 1), (2, 2)], "black"),
        Thermometer([(3, 1), (3, 2)]),
        less_than=[((3, 3), (2, 3))],
    )
    assert found.marks == [
        Line(((3, 1), (3, 2))),
        Disc((1, 1.5)),
        Disc((2, 1.5)),
        Disc((3, 1)),
        Pointer((2.5, 3), (3, 3)),
        Label((1, 4), "2"),
    ]
    assert found.margins == (False, True, False, False)
    assert len(found.notes) == 5 and "Digits rise from the bulb." in found.notes


def test_absent_dots_are_a_note_after_the_others():
    found = scene(Kropki((), "all"), Kropki(PAIR, "white"))
    assert len(found.marks) == 1 and not found.tags
    assert [note.split()[:2] for note in found.notes] == [["A", "white"], ["Every", "dot"]]


@pytest.mark.parametrize(
    ("dots", "complete", "words"),
    [
        (["white"], [], "Not every dot"),
        (["white", "black"], [], "Not every dot"),
        (["white", "black"], ["all white"], "Not every black dot"),
        (["white"], ["all black"], "Not every white dot"),
        (["white"], ["all white"], None),
        (["white", "black"], ["all white", "all black"], None),
        (["none"], [], None),
    ],
)
def test_dots_that_may_be_left_out_are_said_to_be(dots, complete, words):
    rules = [Kropki([(r, 1), (r, 2)], colour) for r, colour in enumerate(dots, 1)]
    notes = scene(*rules, *(Kropki((), each) for each in complete)).notes
    said = [note.partition(" is shown")[0] for note in notes if note.startswith("Not")]
    assert said == [words] * bool(words)


def test_a_rule_with_no_wording_of_its_own():
    rule = Even(PAIR, 7)
    assert rule.mistake([1, 2]) == (
        "the even rule, with the clue 7, must hold for r1c1 r1c2, which is not so with 1, 2"
    )
    assert rule.spoken_at((1, 2)) == "even rule, clue 7, cell 2 of 2, with row 1, column 1"
    assert Even([(1, 1)]).spoken_at((1, 1)) == "even rule"
    assert scene(drawing(Disc((1, 1)))).notes == [
        "The drawing rule must hold wherever it is marked."
    ]


def test_a_rule_of_the_whole_grid_is_stated_with_its_value():
    @unregistered("apart")
    class Apart(Rule):
        everywhere = True

        def parts(self, stated, rows, columns):
            return [Even(PAIR)]

    assert scene(Apart()).notes == ["The apart rule must hold everywhere."]
    Apart.__doc__ = """Neighbours are
        far apart.

        This is not for solvers."""
    assert scene(Apart()).notes == ["Neighbours are far apart."]
    found = scene(Apart((), 2))
    assert "clue 2" in found.notes[1] and not (found.marks or found.tags)


def test_a_rule_with_no_marks_is_lettered():
    found = scene(Even(PAIR), Even([(1, 2), (3, 3)]), regions=[[(1, 1), (2, 2)]])
    assert found.tags == {(1, 1): "aA", (1, 2): "AB", (2, 2): "a", (3, 3): "B"}
    assert "same small letter" in found.notes[0]
    assert found.notes[1:] == [
        "A: The even rule must hold for r1c1 r1c2.",
        "B: The even rule must hold for r1c2 r3c3.",
    ]


def test_rules_past_the_letters_still_name_their_cells():
    @unregistered("vague")
    class Vague(Even):
        def sentence(self):
            return "an even sum"

    found = scene(*(Vague([cell]) for cell in CAGED.cells), size=6)
    assert len(set(found.tags.values())) == len(found.tags) == 24
    assert found.notes[-1] == "r6c6: An even sum."


def test_a_rule_on_the_whole_grid_needs_no_letters():
    assert not scene(Even(CAGED.cells), size=6).tags


def test_marks_that_would_hide_each_other_become_words():
    found = scene(Kropki(PAIR, "white"), less_than=[PAIR])
    assert found.marks == [Disc((1, 1.5), filled=False)]
    assert found.notes[-1] == "Row 1, column 1 is less than row 1, column 2."
    found = scene(Kropki(PAIR, "white"), Kropki(PAIR, "black"))
    assert not found.marks and found.tags == dict.fromkeys(PAIR, "AB")


def test_thermometers_may_share_a_bulb_but_not_jump():
    assert not scene(Thermometer(PAIR), Thermometer([(1, 1), (2, 1)])).tags
    found = scene(Thermometer([(1, 1), (1, 3)]))
    assert not found.marks and found.tags == {(1, 1): "A", (1, 3): "A"}


def test_text_in_a_cell_keeps_clear_of_clues_and_digits():
    rule = drawing(Corner((1, 1), "p"), Corner((1, 2), 7), Label([2, 2], "E\x1b"))
    found = scene_of(replace(CAGED, rules=[rule]))
    assert found.tags == {(1, 1): "p", (2, 2): "E"} and not found.marks
    assert CornerClue((1, 2), "7") in found.layouts[0].clues
    assert found.layouts[0].clues[0].span == 1


def test_regions_give_up_shading_to_a_rule():
    boxed = replace(CAGED, regions=boxes(6, 6, 2, 3)[:1])
    assert not scene_of(boxed).tags
    found = scene_of(replace(boxed, rules=[drawing(Shade([(1, 1)]))]))
    assert found.marks == [Shade(((1, 1),))] and len(found.tags) == 6


@pytest.mark.parametrize(
    ("mark", "words"),
    [
        (Label((9, 1), "x"), "beyond the grid"),
        (Disc((float("nan"), 1)), "NaN"),
        (Line([(1, 1), (0, 1)]), "not a cell"),
        (Pointer((1, 1.5), (3, 3)), "not on an edge"),
        (Pointer((1, 1), (2, 2)), "in a cell"),
        (Pointer((0, 1.5), (1, 1)), "not on an edge"),
        (Line([(1, 1), (1, 1)], arrowhead=True), "needs two cells"),
        ("circle", "str is not a Corner"),
        (Shade(5), "not iterable"),
    ],
)
def test_a_mark_that_cannot_be_drawn_names_its_rule(mark, words):
    with pytest.raises(InputError, match=f"rule 'drawing' cannot be drawn: .*{words}"):
        scene(drawing(mark))


def test_the_record_of_a_small_puzzle():
    cages = [Cage("x", -(10**20), [(1, 1), (1, 2), (2, 1)]), Cage("", 2, [(2, 2)])]
    puzzle = Puzzle(2, 2, cages, givens={(1, 1): 1}, less_than=[PAIR])
    record = json.loads(json.dumps(record_of(puzzle)))
    (layout,) = record["layouts"]
    assert layout["clues"][0] == {"cell": [1, 1], "text": "#1", "span": 2}
    assert len({area["colour"] for area in layout["areas"]}) == 2
    assert layout["spoken"][1:4:2] == [
        f"cage −{10**20} times, with row 1, column 1 and row 2, column 1; "
        "more than row 1, column 1",
        "cage 2",
    ]
    assert record["givens"] == [{"cell": [1, 1], "digit": 1}]
    assert record["marks"] == [{"kind": "pointer", "place": [1, 1.5], "towards": [1, 1]}]
    assert record["notes"][-1] == f"#1 is −{10**20}×"


def test_the_record_holds_every_kind_of_mark():
    marks = json.loads(json.dumps(record_of(MIXTURE)))["marks"]
    assert {mark["kind"] for mark in marks} == {"shade", "line", "disc", "pointer", "label"}
    falling = next(mark["places"] for mark in marks if mark.get("dashed"))
    assert (falling[0], falling[-1]) == ([0.5, 0.5], [6.5, 6.5])


def test_no_painter_knows_a_rule():
    known = {kind.__name__ for kind in registered_rules().values()}
    known |= {"cages", "all_cages", "twin_cages", "regions", "less_than", "diagonals", "all_rules"}
    home = Path(kenmodel.__file__).parent
    painters = [*home.glob("drawing/pictures/*.py"), *home.glob("drawing/terminal/*.py")]
    assert len(painters) > 10
    for path in painters:
        nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        assert not known & {getattr(n, "attr", None) or getattr(n, "id", None) for n in nodes}, path
