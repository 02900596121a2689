"""How well `scan` reads folders of labelled pictures: python benchmarks/scan_accuracy.py FOLDER…

Beside each picture is its puzzle, in a .txt file, and perhaps its entries, in a .grid file.
A reading is right if its cages and boxes are, and it has the givens that these need. It is silently
wrong if it is unique and no doubt touches what differs.
`pictures.py` makes such folders.
"""

import sys
from collections import Counter
from pathlib import Path
from statistics import median
from time import process_time

import kenmodel
from kenmodel.loading import load_grid


def _rules(puzzle):
    return puzzle.rows, puzzle.regions, puzzle.distinct_cages


def _of_entries(scan, truth, path):
    """A word for a reading whose puzzle is right. With no file, only givens are compared."""
    printed = dict(truth.givens)
    if path.exists():
        rows = load_grid(path, truth)
        printed = {(r, c): rows[r - 1][c - 1] for r, c in truth.cells} | printed
    wrong = {(r, c) for (r, c), digit in printed.items() if scan.entries[r - 1][c - 1] != digit}
    doubted = {cell for doubt in scan.doubts if doubt.kind == "entry" for cell in doubt.cells}
    if wrong - doubted:
        return "right, but entries silently wrong"
    return "right but for entries" if wrong else "right"


def outcome(path):
    """A word for the reading, its doubts, and the cages that differ."""
    truth = kenmodel.load(path.with_suffix(".txt"))
    try:
        scan, *others = kenmodel.scan(path)
    except kenmodel.InputError as error:
        return "refused", 0, [error.cause[:110]]
    if others:
        return "more than one puzzle", 0, []
    missed = sorted({*truth.cages} - {*scan.puzzle.cages}, key=lambda cage: cage.cells)
    doubted = {cell for doubt in scan.doubts if doubt.kind != "entry" for cell in doubt.cells}
    silent = scan.verdict == "unique" and any(doubted.isdisjoint(x.cells) for x in missed)
    is_amiss = _rules(scan.puzzle) != _rules(truth) or (
        scan.verdict != "unique" and scan.puzzle.givens != truth.givens
    )
    if scan.verdict == "unique" and not missed and not is_amiss:
        is_amiss = kenmodel.solve(scan.puzzle).solution != kenmodel.solve(truth).solution
    if is_amiss and scan.verdict == "unique":
        silent = silent or all(doubt.kind != "rule" for doubt in scan.doubts)
    word = "silently wrong" if silent else "wrong, and said so" if missed or is_amiss else "right"
    read = [str(cage) for cage in scan.puzzle.cages if cage not in truth.cages]
    if word == "right":
        word = _of_entries(scan, truth, path.with_suffix(".grid"))
    return word, len(scan.doubts), [scan.verdict, *map(str, missed[:4]), "read", *read[:4]]


def main(folders):
    kenmodel.scan(kenmodel.picture(kenmodel.load("example-4x4"), "png"))  # Loads the libraries.
    for folder in map(Path, folders):
        words, seconds, doubts = Counter(), [], []
        for path in sorted(
            path for path in folder.glob("*.*") if path.suffix not in (".txt", ".grid")
        ):
            start = process_time()
            word, count, details = outcome(path)
            seconds.append(process_time() - start)
            words[word] += 1
            doubts.append(count)
            if word != "right":
                print(
                    f"  {path.name}: {word}, {count} doubts, {seconds[-1]:.1f} s",
                    *details,
                    sep="; ",
                )
        print(
            f"{folder.name}: {dict(words)}; {sum(doubts) / len(doubts):.1f} doubts each; "
            f"CPU seconds: median {median(seconds):.2f}, most {max(seconds):.1f}",
            flush=True,
        )


if __name__ == "__main__":
    main(sys.argv[1:])
