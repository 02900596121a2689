import os
from pathlib import Path

import pytest

from kenmodel import dumps, load, load_all
from kenmodel.cli.folders import Folder
from kenmodel.formats.overwriting import Inputs
from kenmodel.formats.sources import bundled_path

WEEK = [load("example-4x4"), load("example-6x6")]
WRITERS = {
    "set.json": "bench {} -b csp -o {}",
    "set.png": "bench {} -b csp --plot {}",
    "set.jsonl": "bench {} -b csp --journal {}",
    "set.txt": "convert {}#2 --to grid -o {}",
    "set.cnf": "export {}#2 -o {}",
    "set.svg": "render {}#2 -o {}",
    "set.pdf": "render {} -o other.pdf --answers-to {}",
}


@pytest.fixture
def week(run):
    Path("week.txt").write_text(dumps(WEEK), encoding="utf-8")
    return Path("week.txt")


@pytest.mark.parametrize(("name", "command"), WRITERS.items())
def test_no_output_replaces_an_input_under_any_name(run, week, name, command):
    Path("real").mkdir()
    file = week.rename(f"real/{name}")
    Path("alias").symlink_to("real")
    Path(f"soft-{name}").symlink_to(file)
    Path(f"hard-{name}").hardlink_to(file)
    names = [file.absolute(), f"real/../{file}", f"alias/{name}", f"soft-{name}", f"hard-{name}"]
    for other in [file, *names]:
        for pair in ((file, other), (other, file)):
            outcome = run(*command.format(*pair).split())
            assert outcome.code == 2 and "Write somewhere else" in outcome.err
    assert list(load_all(file)) == WEEK


@pytest.mark.parametrize("name", ["set.json", "set.pdf"])
def test_a_file_that_a_folder_links_to_is_an_input(run, week, name):
    Path("folder").mkdir()
    Path("folder/link").symlink_to(week.rename(name).absolute())
    assert run(*WRITERS[name].format("folder", name).split()).code == 2
    assert list(load_all(name)) == WEEK


def test_standard_input_may_be_the_file(run, week, monkeypatch):
    with week.open() as stream:
        monkeypatch.setattr("sys.stdin", stream)
        assert run("convert", "--to", "grid", "-o", week, "--", "-#2").code == 2
    assert list(load_all(week)) == WEEK


def test_standard_output_may_be_the_file(run, week, monkeypatch):
    with week.open("a") as stream:
        monkeypatch.setattr("sys.stdout", stream)
        assert run("convert", week, "--to", "grid").code == 2
    assert list(load_all(week)) == WEEK


def test_a_bundled_name_stands_for_its_file():
    assert bundled_path("example-4x4") in Inputs(["example-4x4#1"])


def test_a_whole_file_is_converted_in_place(run, week):
    assert run("convert", week, "example-9x9", "--to", "json", "-o", f"./{week}").code == 0
    assert list(load_all(week, "json")) == [*WEEK, load("example-9x9")]


def test_namesakes_cost_one_look_each(tmp_path, monkeypatch):
    folder, looks, stat = Folder(str(tmp_path), []), [], os.stat
    monkeypatch.setattr("os.stat", lambda path, **how: looks.append(path) or stat(path, **how))
    names = [folder.file_for(f"{n}/puzzle.txt", ".txt").name for n in range(300)]
    assert names == ["puzzle.txt", *(f"puzzle_{n}.txt" for n in range(2, 301))]
    assert len(looks) == 300
    assert folder.file_for("Puzzle_2.txt", ".txt").name == "Puzzle_2_2.txt"
