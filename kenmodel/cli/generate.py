"""`kenmodel generate`"""

import sys
from collections.abc import Iterable
from contextlib import closing
from typing import TYPE_CHECKING, Annotated

import typer

from kenmodel.backends.registry import find_backend
from kenmodel.cli import completion
from kenmodel.cli.folders import Folder, needs_folder
from kenmodel.cli.options import BackendName, Cluster, Jobs, format_option, output_option, workers
from kenmodel.cli.output import complain
from kenmodel.cli.progress import with_bar
from kenmodel.formats import Format, dumps, find_format, save
from kenmodel.formats.overwriting import Inputs
from kenmodel.generating.parsing import box, digits_in, items, shapes
from kenmodel.puzzle import Puzzle

if TYPE_CHECKING:
    from kenmodel.generating.batch import Order

_CAGES, _RULES, _OUTPUT = "Cages", "Rules", "Output"


def _option(help: str, panel: str, metavar: str, default: str | bool = True) -> object:
    return typer.Option(metavar=metavar, help=help, rich_help_panel=panel, show_default=default)


def _flag(name: str, help: str, panel: str) -> object:
    return typer.Option(name, help=help, rich_help_panel=panel)


def generate(
    size: Annotated[
        str, typer.Option(metavar="N,...", help="From 2 to 16, such as 6 or 4,6 or 4..9 or 4x6.")
    ],
    difficulty: Annotated[
        str | None,
        typer.Option(
            metavar="D,...",
            help="easy, medium, hard, expert or extreme.",
            show_default="ungraded",
            autocompletion=completion.difficulties,
        ),
    ] = None,
    kind: Annotated[
        str,
        typer.Option(
            metavar="K,...",
            help="kenken, killer, twins, futoshiki, sudoku, skyscrapers, kropki or a plug-in; "
            "or a mix, such as kenken+kropki.",
            autocompletion=completion.kinds,
        ),
    ] = "kenken",
    count: Annotated[
        int, typer.Option(min=1, metavar="K", help="How many of each kind, size and difficulty.")
    ] = 1,
    seed: Annotated[
        int | None,
        typer.Option(metavar="S", help="The same seed, the same puzzles.", show_default="random"),
    ] = None,
    min_cage: Annotated[int, _option("The fewest cells in a cage.", _CAGES, "N")] = 1,
    max_cage: Annotated[
        int | None,
        _option("The most cells in a cage.", _CAGES, "N", "4, or one more than the fewest"),
    ] = None,
    max_product: Annotated[
        int | None, _option("The largest target of a × cage.", _CAGES, "N", "10 × size × size")
    ] = None,
    singles: Annotated[
        float | None, _option("The share of single cells, 0 to 0.5.", _CAGES, "SHARE", "few")
    ] = None,
    symmetric: Annotated[
        bool, _flag("--symmetric", "Cages that look the same upside down.", _CAGES)
    ] = False,
    operations: Annotated[str, _option("Any of + - x / mod ^ |", _RULES, "SIGNS")] = "+-x/",
    beyond_pairs: Annotated[
        bool, _flag("--beyond-pairs", "Allow − and ÷ on more than two cells.", _RULES)
    ] = False,
    hidden: Annotated[bool, _flag("--hidden", "Hide the operations.", _RULES)] = False,
    digits: Annotated[
        str | None, _option("Such as 0..5 or 1,2,3,5,8.", _RULES, "LIST", "1 to the size")
    ] = None,
    boxes: Annotated[str | None, _option("Boxes as in Sudoku, such as 2x3.", _RULES, "HxW")] = None,
    all_clues: Annotated[
        bool | None,
        typer.Option(
            "--all-clues/--fewer-clues",
            help="Show every dot, sign or margin clue, or only some.",
            rich_help_panel=_RULES,
            show_default="all for kropki, else fewer",
        ),
    ] = None,
    to: Annotated[str, format_option("--to", "See `kenmodel list`.", _OUTPUT)] = "grid",
    output: Annotated[str, output_option(_OUTPUT)] = "-",
    jobs: Jobs = 1,
    cluster: Cluster = None,
    backend: BackendName = "auto",
) -> None:
    """Make new puzzles, each proved to have exactly one solution.

    Example: kenmodel generate --size 4,6 --difficulty easy,hard --count 5 -o class.txt
    """
    from kenmodel.generating.batch import fresh_seed, make_all, orders
    from kenmodel.generating.recipe import recipe_for

    find_backend(backend)
    target = find_format(to)
    recipes = [
        recipe_for(
            shape,
            grade,
            kind=each_kind,
            min_cage=min_cage,
            max_cage=max_cage,
            max_product=max_product,
            singles=singles,
            symmetric=symmetric,
            operations=operations,
            beyond_pairs=beyond_pairs,
            hidden=hidden,
            digits=None if digits is None else digits_in(digits, "--digits"),
            boxes=None if boxes is None else box(boxes, "--boxes"),
            all_clues=all_clues,
        )
        for each_kind in dict.fromkeys(items(kind.lower()))
        for shape in shapes(size, "--size")
        for grade in ([None] if difficulty is None else dict.fromkeys(items(difficulty.lower())))
    ]
    total = len(recipes) * count
    to_folder = needs_folder(output, target, total > 1)
    inputs = Inputs([])
    inputs.protect(output)
    used_seed = fresh_seed() if seed is None else seed
    wanted = orders(recipes, count, used_seed, backend)
    if seed is None and target.name not in ("grid", "json"):  # These two keep the credit.
        complain(f"To make the same again, add --seed {used_seed}")
    scrolling = output == "-" and sys.stdout.isatty()
    with (
        workers(1 if total == 1 else min(jobs, total), cluster) as executor,
        closing(make_all(wanted, executor)) as made,
        closing(with_bar(made, "Generating", lambda: total, scrolling=scrolling)) as shown,
    ):
        if to_folder:
            _to_folder(shown, target, Folder(output, inputs), count)
        else:
            _to_file((puzzle for _, puzzle in shown), target, output)


def _to_folder(
    made: Iterable[tuple["Order", Puzzle]], target: Format, folder: Folder, count: int
) -> None:
    for order, puzzle in made:
        name = order.recipe.name.replace("×", "x").replace(" ", "-")
        name += f"-{order.number}" if count > 1 else ""
        save(puzzle, folder.file_for(name, target.suffix), target.name)


def _to_file(puzzles: Iterable[Puzzle], target: Format, output: str) -> None:
    if output != "-":
        save(puzzles, output, target.name)
        return
    for index, puzzle in enumerate(puzzles):
        print((target.separator if index else "") + dumps(puzzle, target.name), end="", flush=True)
