"""Makes puzzles of every size with random options, and has a second backend prove each unique."""

import argparse
import signal
import sys
from collections import Counter
from itertools import count
from random import Random
from typing import Any

from kenmodel import InputError, Puzzle, generate, solve
from kenmodel.explaining import DIFFICULTIES
from kenmodel.generating.recipe import SIZES


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--backend", default="sat", help="the one that confirms")
    parser.add_argument("--patience", type=float, default=2, help="CPU seconds for one request")
    arguments = parser.parse_args()
    sizes: Counter[int] = Counter()
    options: Counter[str] = Counter()
    refused = slow = wrong = 0
    for seed in count():
        if sizes.total() == arguments.count:
            break
        side, request = random_request(Random(seed))
        try:
            puzzle = generate_within(arguments.patience, {"size": side, "seed": seed} | request)
        except InputError:
            refused += 1
            continue
        except TimeoutError:
            slow += 1
            print(f"Too slow: size {side}, seed {seed}, {request}", file=sys.stderr)
            continue
        result = solve(puzzle, arguments.backend, limit=2)
        if not (result.count == 1 and result.exhausted):
            wrong += 1
            print(f"Not unique: size {side}, seed {seed}, {request}", file=sys.stderr)
        sizes[side] += 1
        options.update(request.keys())
        if sizes.total() % 100 == 0:
            print(f"{sizes.total()} made, {wrong} not unique", file=sys.stderr)
    print(f"{sizes.total() - wrong} of {sizes.total()} confirmed unique.")
    print(f"Other requests: {refused} refused, and {slow} dropped as too slow to make.")
    print("By size:", dict(sorted(sizes.items())))
    print("By option:", dict(sorted(options.items())))
    return bool(wrong)


def generate_within(seconds: float, request: dict[str, Any]) -> Puzzle:
    def stop(*_: object) -> None:
        raise TimeoutError

    signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        return generate(**request)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def random_request(random: Random) -> tuple[int, dict[str, Any]]:
    """A side, the smaller the likelier, and each option one time in five."""
    [side] = random.choices(SIZES, [1 / max(size, 6) ** 2 for size in SIZES])
    height = max(h for h in range(1, side + 1) if side % h == 0 and h * h <= side)
    choices: dict[str, list[Any]] = {
        "size": [(rows, side) for rows in range(max(2, side - 3), side)],
        "difficulty": list(DIFFICULTIES),
        "min_cage": [2, 3],
        "max_cage": [3, 5, 6],
        "singles": [0, 0.1, 0.25],
        "symmetric": [True],
        "operations": ["+", "x", "+-", "x/", "+-x/mod", "+-x/^", "+x|"],
        "beyond_pairs": [True],
        "hidden": [True],
        "digits": [range(side), range(-2, side - 2), range(1, 2 * side, 2)],
        "boxes": [(height, side // height)] if height > 1 else [],
    }
    drawn = [name for name in choices if random.random() < 0.2 and choices[name]]
    return side, {name: random.choice(choices[name]) for name in drawn}


if __name__ == "__main__":
    sys.exit(main())
