"""Naming puzzles, and saving them."""

import io
import subprocess
import sys
import tracemalloc
from pathlib import Path

import pytest

from kenmodel import puzzles
from kenmodel.errors import InputError, Unsupported
from kenmodel.formats import bundled, dumps, save
from kenmodel.loading import entries, load, load_all, loads
from kenmodel.puzzle import Puzzle


@pytest.fixture
def other():
    return loads("3:f_6,a6a6a6")


def names(source):
    return [entry.name for entry in entries(source)]


def test_a_puzzle_is_numbered_only_among_several(sample, other, file_of):
    assert names(file_of(dumps(sample))) == ["p.txt"]
    assert names(file_of(dumps([sample, other]))) == ["p.txt#1", "p.txt#2"]


def test_picking_one_of_many(sample, other, file_of):
    file_of(dumps([sample, other]))
    assert (load("p.txt#1"), load(Path("p.txt#2"))) == (sample, other)
    with pytest.raises(InputError, match=r"write p\.txt#1 for the first"):
        load("p.txt")
    with pytest.raises(InputError, match="more than one puzzle"):
        loads(dumps([sample, other]))
    for position in (0, 3):
        with pytest.raises(InputError, match="holds 2 puzzles, counted from 1"):
            load(f"p.txt#{position}")
    assert load(file_of(dumps(sample), "p.txt#2")) == sample


def test_a_folder_is_read_in_natural_order_without_hidden_files(sample, file_of):
    for name in ["10", "9", "B/1", "a", ".hidden", ".git/x"]:
        file_of(dumps(sample), f"set/{name}")
    assert names("set") == [str(Path("set", name)) for name in ["9", "10", "a", "B/1"]]


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")
def test_links_in_a_folder(sample, file_of):
    file_of(dumps(sample), "set/a")
    Path("set/circle").symlink_to(".")
    Path("set/dead").symlink_to("nowhere")
    good, dead = entries("set")
    assert good.puzzle == sample
    assert str(dead.puzzle) == "set/dead: cannot read: no such file or directory."


def test_an_empty_folder_is_an_error(tmp_path):
    with pytest.raises(InputError, match="holds no files"):
        list(load_all(tmp_path))


@pytest.mark.parametrize(
    "name", ["absent.txt", "absent.txt#2", "", "a\0b", "x" * 5000], ids=range(5)
)
def test_a_missing_file(name):
    ((_, error),) = entries(name)
    assert (error.source, "no such file" in error.cause) == (name, True)


def test_an_unknown_format_name(sample, file_of):
    ((_, error),) = entries(file_of(dumps(sample)), "xml")
    assert "unknown format 'xml'. The formats are coords" in error.cause


def test_a_keen_id_or_its_address_names_its_puzzle(sample):
    game = dumps(sample, "keen").strip()
    assert load(game) == load(f"https://example.org/js/keen.html#{game}") == sample
    with pytest.raises(InputError, match="random seed"):
        load("6dh#123456789")


def test_bundled_puzzles_give_way_to_files(sample, other, file_of, monkeypatch):
    file_of(dumps(sample), "bundle/first.txt")
    monkeypatch.setattr(puzzles, "__file__", "bundle/__init__.py")
    assert bundled() == ["first"]
    assert list(entries("first")) == [("first", sample)]
    with pytest.raises(InputError, match="Did you mean first"):
        load("firts")
    assert load(file_of(dumps(other), "first")) == other


def test_standard_input(sample, other, monkeypatch):
    data = dumps([sample, other], "keen").encode("utf-16")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    assert list(entries("-")) == [("-#1", sample), ("-#2", other)]


@pytest.mark.parametrize("format", ["keen", "grid", "json", "array"])
def test_a_long_file_is_read_in_flat_memory(format, other, file_of):
    text = dumps(other, "json" if format == "array" else format).rstrip() + " " * 40_000
    name = file_of(f"[{','.join([text] * 400)}]" if format == "array" else (text + "\n") * 400)
    tracemalloc.start()
    count = sum(puzzle == other for puzzle in load_all(name))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 400
    assert peak < Path(name).stat().st_size / 2


def test_saving_is_all_or_nothing(sample, other, tmp_path):
    path = tmp_path / "saved"
    save(iter([sample, other]), path, "keen")
    with pytest.raises(Unsupported, match="diagonals"):
        save([sample, Puzzle(4, 4, sample.cages, diagonals=True)], path, "keen")
    with pytest.raises(Unsupported, match="exactly one puzzle"):
        save([sample, other], path, "tuples")
    assert list(load_all(tmp_path)) == [sample, other]


def test_reading_an_id_imports_nothing_that_it_does_not_need():
    code = "import sys, kenmodel.loading as f; f.load('3:f_6,a6a6a6'); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert "kenmodel.formats.tatham.keen" in loaded.stdout.split()
    assert not {"kenmodel.formats.grid", "kenmodel.formats.json.stream"} & set(
        loaded.stdout.split()
    )
