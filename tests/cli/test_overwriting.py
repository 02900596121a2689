import os
import sys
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
    folder, looks, stat = Folder(str(tmp_path), Inputs([])), [], os.stat
    monkeypatch.setattr("os.stat", lambda path, **how: looks.append(path) or stat(path, **how))
    names = [folder.file_for(f"{n}/puzzle.txt", ".txt").name for n in range(300)]
    assert names == ["puzzle.txt", *(f"puzzle_{n}.txt" for n in range(2, 301))]
    assert len(looks) == 300
    assert folder.file_for("Puzzle_2.txt", ".txt").name == "Puzzle_2_2.txt"


@pytest.fixture
def plugged(run, week, monkeypatch):
    """A plug-in that imports a module and reads a file, and does both again once a rule is used."""
    monkeypatch.syspath_prepend(Path.cwd())
    files = {
        "rules.py": "import early_module, kenmodel, pathlib\n"
        "pathlib.Path('early.txt').read_text()\n"
        "class Late(kenmodel.Rule):\n"
        "    name = 'late'\n"
        "    def holds(self, digits):\n"
        "        import late_module\n"
        "        return bool(pathlib.Path('late.txt').read_text())\n",
        "late-puzzle.txt": "late: r1c1\n. .\n. .\n",
        **dict.fromkeys(["early_module.py", "late_module.py", "early.txt", "late.txt"], "1\n"),
    }
    for name, text in files.items():
        Path(name).write_text(text)
    yield lambda command: run("--plugin", "rules.py", *command.split())
    for name in ("early_module", "late_module"):
        sys.modules.pop(name, None)
    assert {name: Path(name).read_text() for name in files} == files


@pytest.mark.parametrize("file", ["rules.py", "early_module.py", "early.txt", "link"])
@pytest.mark.parametrize(
    "command",
    [
        "convert week.txt --to json -o {}",
        "generate --size 3 -o {}",
        "export week.txt#1 --to cnf -o {}",
        "render week.txt#1 --to svg -o {}",
        "bench week.txt -b csp --fresh --journal {}",
        "bench --sizes 3 -b csp --save-boards {}",
    ],
)
def test_a_plug_in_and_what_it_reads_are_inputs(plugged, command, file):
    Path("link").symlink_to("rules.py")
    outcome = plugged(command.format(file))
    assert outcome.code == 2 and "Write somewhere else" in outcome.err


@pytest.mark.parametrize("file", ["late_module.py", "late.txt"])
def test_so_is_what_a_rule_reads_only_when_it_is_used(plugged, file):
    assert plugged(f"export late-puzzle.txt --to cnf -o {file}").code == 2


def test_a_folder_of_outputs_spares_a_plug_ins_file(plugged):
    Path("in").mkdir()
    Path("in/early.txt").write_text(dumps(WEEK[0]))
    assert plugged("convert in/early.txt --to grid -o ./").code == 0
    assert load("early_2.txt") == WEEK[0]


def test_a_folder_of_pictures_spares_the_players_grid(run):
    Path("out").mkdir()
    grid = Path("out/example-4x4.svg")
    grid.write_text("....\n" * 4)
    assert run("render", "example-4x4", "--grid", grid, "-o", "out/").code == 0
    assert grid.read_text() == "....\n" * 4 and Path("out/example-4x4_2.svg").exists()


def test_the_font_is_an_input(run, monkeypatch):
    Path("font.ttf").write_text("a font")
    monkeypatch.setenv("KENMODEL_FONT", "font.ttf")
    assert run("render", "example-4x4", "--to", "svg", "-o", "font.ttf").code == 2


def test_a_certificate_spares_the_grid_and_the_puzzle(run):
    assert run("check", "example-4x4", "--certificate", "proof").code == 0
    for text, arguments in [("....\n" * 4, ["example-4x4", "--grid"]), (dumps(WEEK[0]), [])]:
        (file := Path("proof/solution.txt")).write_text(text)
        assert run("check", *arguments, file, "--certificate", "proof").code == 2
        assert file.read_text() == text
