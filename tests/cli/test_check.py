from dataclasses import replace
from pathlib import Path

from samples import latin_squares, unsolvable

import kenmodel


def test_a_typo_is_marked_and_repaired(run):
    puzzle = kenmodel.load("example-6x6")
    right = max(puzzle.cages, key=lambda cage: cage.target)
    typo = replace(right, target=right.target * 10 + 1)
    kenmodel.save(puzzle.with_changed(right, typo), "typo.txt")
    outcome = run("check", "typo.txt")
    assert outcome.code == 1 and outcome.out.count("[ ]") == len(typo.cells)
    assert f"{typo.clue} to {right.clue}" in outcome.out
    (record,) = run("check", "typo.txt", "--json").records
    cells = [list(cell) for cell in typo.cells]
    assert record["conflict"] == [cells]
    assert record["repairs"][0] == {"cells": cells, "old": typo.clue, "new": right.clue}


def test_two_solutions_are_shown_with_their_differences(run):
    kenmodel.save(latin_squares(2), "two.txt")
    shown = run("check", "two.txt").out
    assert (shown.count("[1]"), shown.count("[2]")) == (4, 4) and "differ in 4 cells" in shown


def test_each_puzzle_has_a_folder_for_its_certificate(run):
    kenmodel.save([kenmodel.load("example-4x4"), unsolvable()], "two.txt")
    records = run("check", "two.txt", "--certificate", "proofs", "--json").records
    unique, broken = (Path(record["certificate"]) for record in records)
    assert (broken / "proof.drat").exists() and not (broken / "solution.txt").exists()
    assert run("check", "example-4x4", "--grid", unique / "solution.txt").code == 0


def test_a_certificate_takes_an_encoding(run):
    command = "example-4x4", "--encoding", "amo=ladder,cages=adder"
    assert run("check", *command, "--certificate", "proof").code == 0
    assert run("export", *command, "--exclude-solution", "-o", "same.cnf").code == 0
    assert Path("proof/puzzle.cnf").read_text() == Path("same.cnf").read_text()
    assert "Add --certificate" in run("check", *command).err
    refused = run("check", "example-4x4", "--encoding", "amo=x", "--certificate", "other")
    assert (refused.code, refused.out) == (2, "")


def test_a_model_gets_a_certificate(run):
    model = kenmodel.Model.of({"x": range(5)})
    kenmodel.save(model.with_objective(maximize=model.terms()[0] % 4), "model.json", "json")
    (record,) = run("check", "model.json", "--certificate", "proof", "--json").records
    assert (record["verdict"], record["objective"], record["certificate"]) == ("unique", 3, "proof")
    assert Path("proof/proof.drat").exists()


def test_a_cage_that_a_mistyped_letter_splits_is_named_before_any_repair(run, tmp_path):
    (path := tmp_path / "slip.txt").write_text("a a b\nc d b\nc d a\n\na 3+\nb 3x\nc 1-\nd 3/\n")
    before, _, after = run("check", str(path)).out.partition("mistyped letter?\n")
    assert "The 3+ cage is in pieces, at row 1, column 1 and at row 3, column 3." in before
    assert after.startswith("If not, any one of these changes")
