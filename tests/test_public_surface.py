"""Pins what programs rely on: names, signatures, flags, JSON fields, exit codes and routes.

Lines may be added to `public-surface.txt`. One that changes or goes is a broken promise, unless it
only gains an optional argument.
"""

import inspect
import json
import re
from base64 import b64encode
from importlib import import_module
from io import BytesIO
from itertools import filterfalse
from pathlib import Path

import typer
from PIL import Image

import kenmodel
from kenmodel.cli.app import build_app
from kenmodel.cli.output import Exit
from kenmodel.exporting.targets import TARGETS
from kenmodel.formats import FORMATS, bundled
from kenmodel.web.server.jobs import JOBS, perform

PINNED = Path(__file__).with_name("public-surface.txt").read_text("utf-8").splitlines()
MODULES = ["", ".model", ".rules", ".backends", ".backends.csp", ".testing"]
# Other modules of ours use these, but the manual does not offer them.
INTERNAL = re.compile(
    r"Cage\.(operation_spec|of|under|convention)|Puzzle\.convention|Run\(|Options(\(|\.value)"
    r"|(Cage|Distinct|Given|Kropki|LessThan|Skyscrapers)\.(?!cells|value|holds|clue$|operation$|target)"
    r"|Rule\.origin|Puzzle\.further_rules|Model\.lineage"
    r"|Rule\.(automaton|caption|clue_cells|corrections|drawing_order|facts|spoken_at)"
    r"|Puzzle\.(clues|fixed_digits|layouts|shared_rules|with_changed|with_clues|with_givens)"
    r"|Expression(\(|\.(brief|is_condition|operands|sign|value))"
    r"|State\(|csp\.Constraint\("
)
UNSOLVABLE = "a b\nb b\n\na 2\nb 5+\n"


def signature(function):
    """Without annotations, which print differently from one Python to the next."""
    parameters = inspect.signature(function).parameters.values()
    bare = [each.replace(annotation=each.empty) for each in parameters if each.name[0] != "_"]
    return re.sub(r"<[^<>]* at 0x\w+>", "…", str(inspect.Signature(bare)))


def python_names():
    for module in (import_module(f"kenmodel{suffix}") for suffix in MODULES):
        for name in module.__all__:
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            is_ours = getattr(value, "__module__", "").startswith("kenmodel")
            if is_ours and inspect.isclass(value):
                yield from class_names(value, path)
            else:
                yield path + (signature(value) if is_ours else "")


def class_names(cls, path):
    is_built_by_us = inspect.isfunction(cls.__init__) or hasattr(cls, "_fields")
    yield path + (signature(cls) if is_built_by_us else "")
    ours = [each for each in cls.__mro__ if each.__module__.startswith("kenmodel")]
    for name in {name for each in ours for name in (*vars(each), *inspect.get_annotations(each))}:
        if not name.startswith("_"):
            member = getattr(cls, name, None)
            is_method = inspect.isroutine(member) and callable(member)
            yield f"{path}.{name}{signature(member) if is_method else ''}"


def flags():
    group = typer.main.get_command(build_app())
    for name, command in {"kenmodel": group, **group.commands}.items():
        yield name
        yield from (f"{name} {x}" for each in command.params for x in each.opts if x[0] == "-")


def fields(prefix, value):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield f"{prefix}.{key}"
            if key not in (
                "record",
                "scene",
                "pack",
                "versions",
            ):  # By a schema; the page's own; varying.
                yield from fields(f"{prefix}.{key}", inner)
    elif isinstance(value, list):
        for inner in value:
            yield from fields(prefix, inner)


def picture():
    """With a doubt, since a clue is blotted out."""
    with Image.open(BytesIO(kenmodel.picture(kenmodel.load("example-4x4"), "png"))) as board:
        side = board.width
        board.paste("grey", (side // 20, side // 8, side // 7, side // 5))
        board.save(stream := BytesIO(), "PNG")
    return stream.getvalue()


def json_fields(run):
    Path("none.txt").write_text(UNSOLVABLE)
    Path("grid.txt").write_text(". . . .\n" * 4)
    Path("answer.txt").write_text("s UNSATISFIABLE\n")
    Path("picture.png").write_bytes(picture())
    run("export", "example-4x4", "-o", "puzzle.cnf")
    for line in [
        "solve example-4x4 -b csp",
        "solve example-4x4 -b csp --trace",
        "compare example-4x4 -b csp -b sat",
        "check none.txt",
        "check example-4x4 --grid grid.txt --certificate proof",
        "decode puzzle.cnf answer.txt",
        "explain example-4x4 --grid grid.txt",
        "scan picture.png",
        "bench example-4x4 -b csp",
        "list",
    ]:
        yield from fields(f"{line.split()[0]} --json ", run(*line.split(), "--json").records)


def routes():
    small = {"puzzle": kenmodel.dumps(kenmodel.load("example-4x4"))}
    played = small | {"grid": [[3, None, None, None]] * 4}
    for job, request in {
        "catalogue": {},
        "decode": {"file": ""},
        "read": {"name": "example-4x4"},
        "generate": {"size": 3},
        "scan": {"file": b64encode(picture()).decode()},
        "judge": played,
        "combinations": played | {"cell": [1, 1]},
        "check": {"puzzle": UNSOLVABLE},
        "hint": played,
        "compare": small | {"timeout": 0},
        "trace": small,
    }.items():
        answer = json.loads(perform(job, json.dumps(request).encode()).content)
        yield from (line for line in fields(f"/api/{job} ", answer) if ".stats." not in line)
    yield from (f"/api/{name}{signature(job)}" for name, job in JOBS.items())


def test_the_public_surface_is_as_pinned(run):
    found = {
        *filterfalse(INTERNAL.search, python_names()),
        *flags(),
        *json_fields(run),
        *routes(),
        *[f"exit {code.value} {code.name}" for code in Exit],
        *[f"format {name}" for name in [*FORMATS, *TARGETS]],
        *[f"puzzle {name}" for name in bundled() if name.startswith("example")],
    }
    Path("public-surface.txt").write_text("".join(f"{x}\n" for x in sorted(found)), "utf-8")
    assert found == {*PINNED}, f"see {Path('public-surface.txt').resolve()}"
