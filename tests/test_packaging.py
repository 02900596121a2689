import doctest
import importlib
import tomllib
from pathlib import Path

import pytest

import kenmodel

ROOT = Path(__file__).parents[1]
SETUPTOOLS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]
SOURCES = {
    ".".join(["kenmodel", *path.relative_to(base).with_suffix("").parts]): path
    for base, folder in [(ROOT / "kenmodel", ""), (ROOT, "backends"), (ROOT, "puzzles")]
    for path in sorted((base / folder).rglob("*.py"))
}


def test_every_package_is_in_the_wheel():
    packages = {name.removesuffix(".__init__") for name in SOURCES if name.endswith(".__init__")}
    assert packages == set(SETUPTOOLS["packages"])


def test_every_c_file_is_in_the_build():
    (extension,) = SETUPTOOLS["ext-modules"]
    files = {path.relative_to(ROOT).as_posix() for path in ROOT.glob("backends/native/*.[ch]")}
    assert files == {*extension["sources"], *extension["depends"]}


def test_every_public_name_loads():
    assert all(hasattr(kenmodel, name) for name in kenmodel.__all__)
    assert not hasattr(kenmodel, "slove")


@pytest.mark.parametrize(
    "name", [name for name, path in SOURCES.items() if ">>> " in path.read_text("utf-8")]
)
def test_examples_in_docstrings(name):
    module = importlib.import_module(name.removesuffix(".__init__"))
    names = {each: getattr(kenmodel, each) for each in kenmodel.__all__}
    outcome = doctest.testmod(module, globs=names | vars(module))
    assert outcome.attempted and not outcome.failed
