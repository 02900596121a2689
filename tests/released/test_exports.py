"""Exports that 36c62ea wrote, with real solvers' answers. They must never be made anew."""

import json
import tarfile
from pathlib import Path

import pytest

import kenmodel

RELEASE = Path(__file__).with_name("36c62ea")
SUFFIXES = ["cnf", "mps", "fixed.mps", "lp", "opb", "mzn", "smt2", "xml"]
CASES = [
    *("skyscrapers", "skyscrapers-tightened-excluded", "kropki", "plugin"),
    *("model", "model-tightened-excluded", "numbered-excluded", "numbered-tightened"),
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exports")
    with tarfile.open(RELEASE / "exports" / "exports.tar.xz") as archive:
        for member in archive:
            (folder / member.name).write_bytes(archive.extractfile(member).read())
    return folder


def decoded(folder, name):
    kenmodel.load_plugin(RELEASE / "puzzles" / "plugin.py")
    return kenmodel.decode(folder / name, folder / f"{name}.answer")


@pytest.mark.parametrize("case", CASES)
def test_every_language_is_decoded(folder, case):
    expected = json.loads((folder / "solutions.json").read_text())[case]
    wanted = 2 if "excluded" in case else 1
    for suffix in SUFFIXES:
        result = decoded(folder, f"{case}.{suffix}")
        found = json.loads(json.dumps(result.solutions))
        assert len(found) == min(wanted, len(expected)) and all(x in expected for x in found)
        assert result.exhausted == (len(expected) < wanted)


def test_only_the_users_variables_have_values(folder):
    assert [*decoded(folder, "model.mzn").values] == ["a", "b b", "Cost", "x2", "spare"]


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_plug_in_of_unknown_code_is_not_called_unique(folder, suffix):
    with pytest.raises(kenmodel.InputError, match="holds no fingerprint"):
        decoded(folder, f"plugin-excluded.{suffix}")
