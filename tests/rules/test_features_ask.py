"""Outside the rules, the puzzle and the formats, code asks a rule what it can do."""

import ast
from pathlib import Path

import kenmodel
from kenmodel import Rule

PACKAGE = Path(kenmodel.__file__).parent
OWNERS = ("rules", "puzzle", "formats")
KEYWORDS = {"givens", "regions", "diagonals", "distinct_cages", "less_than", "twin_cages"}
# Scenes, boards and steps have attributes of their own with some of those names.
NO_PUZZLES = {"scene", "own", "geometry", "self"}

EXCEPTIONS = {
    "solving/checking/check.py": {"givens", "less_than"},  # `Check` has fields named after them.
    "web/page/pack.py": {"Cage"},  # The page does a cage's arithmetic.
}


def our_kinds(kind=Rule):
    for each in kind.__subclasses__():
        if each.__module__.startswith("kenmodel."):
            yield each.__name__
            yield from our_kinds(each)


def uses(source):
    """The keywords that the source reads, and the kinds of rule that it tests for."""
    kinds, found = {*our_kinds()}, set()
    for node in ast.walk(ast.parse(source)):
        tested = []
        match node:
            case ast.Attribute(value, name) if name in KEYWORDS:
                if ast.unparse(value).rpartition(".")[2].lstrip("_") not in NO_PUZZLES:
                    found.add(name)
            case ast.Call(ast.Name("isinstance" | "issubclass"), [_, kind]) | ast.MatchClass(kind):
                tested = [kind]
            case ast.Compare(ast.Call(ast.Name("type")), _, others):
                tested = others
        for part in (part for each in tested for part in ast.walk(each)):
            found |= kinds & {getattr(part, "id", None), getattr(part, "attr", None)}
    return found


def test_each_way_of_knowing_a_rule_is_noticed():
    assert uses("self._puzzle.givens, scene.regions") == {"givens"}
    assert uses("isinstance(x, rules.Cage | int), type(x) in (Given, y)") == {"Cage", "Given"}
    assert uses("match x:\n case Kropki(): Distinct(x)") == {"Kropki"}


def test_no_feature_reads_a_keyword_or_tests_a_type():
    files = {path.relative_to(PACKAGE).as_posix(): path for path in PACKAGE.rglob("*.py")}
    strays = {
        name: found
        for name, path in files.items()
        if name.partition("/")[0] not in OWNERS
        and (found := uses(path.read_text("utf-8")) - EXCEPTIONS.get(name, set()))
    }
    assert not strays
