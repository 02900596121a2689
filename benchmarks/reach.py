"""How far `auto` gets: seeded boards up to 32×32, and a 20×20 that nobody has solved."""

import argparse
from statistics import median

import sets

import kenmodel

BOARDS = 5
TIMEOUT = 2.0
CAGES = [(1, 2), (1, 3), (1, 4), (2, 4)]


def cell(size: int, min_cage: int, max_cage: int) -> str:
    puzzles = sets.seeded([size], BOARDS, min_cage, max_cage)
    results = []
    for puzzle in puzzles:
        results.append(kenmodel.solve(puzzle, limit=2, timeout=TIMEOUT))
        if sum(bool(result.reason) for result in results) > BOARDS // 2:
            return f"over {TIMEOUT:.0f} s"
    return f"{1000 * median(result.stats['seconds'] for result in results):,.0f} ms"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--open-timeout", type=float, default=60, metavar="SECONDS")
    seconds = parser.parse_args().open_timeout
    print("| Size |", " | ".join(f"Cages of {low}–{high}" for low, high in CAGES), "|")
    print("|---|" + "--:|" * len(CAGES))
    for size in (12, 16, 20, 25, 32):
        print(f"| {size}×{size} |", " | ".join(cell(size, *cages) for cages in CAGES), "|")
    boards = sets.seeded([18], 8, seed=7)
    solved = sum(kenmodel.solve(board, timeout=5).count for board in boards)
    print(f"\nOf 8 boards of 18×18 with cages of 2–4, {solved} are solved in 5 s.")
    for puzzle in sets.from_corpus("open/*"):
        result = kenmodel.solve(puzzle, timeout=seconds)
        print(f"\nThe open 20×20 is {result.status} after {dict(result.stats)}")


if __name__ == "__main__":
    main()
