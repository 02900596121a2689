"""The code, commands and puzzles in the manual do what it says."""

import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from serving import serving

import kenmodel

ROOT = Path(__file__).parents[1]
PAGES = {path.name: path for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
EXAMPLES = ROOT / "docs" / "examples"
SATISFIABLE = 10  # A SAT solver's exit code.


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGES[page].read_text("utf-8"), re.S | re.M)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")])
def test_python_blocks_run(page, tmp_path):
    (tmp_path / "page.py").write_text("\n".join(blocks(page, "python")), "utf-8")
    done = subprocess.run([sys.executable, "page.py"], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "sh")])
def test_commands_succeed(page, run):
    """A page's puzzles that start with `# FILE` are saved first. CI runs the installs itself.

    A command whose program is missing is left out, with those that need the files it would make.
    """
    left_out, unmade = [], set()
    for text in blocks(page, "grid"):
        if named := re.match(r"# (\w+\.txt)\n", text):
            Path(named[1]).write_text(text, "utf-8")
    for line in "".join(blocks(page, "sh")).splitlines():
        if not line or line.startswith("#"):
            continue
        program, *arguments = shlex.split(line.partition(" # ")[0])
        needed = {program, *re.findall(r"external:(\w+)", line)} - {"kenmodel", "python3"}
        if not all(map(shutil.which, needed)) or unmade.intersection(arguments):
            left_out.append(line)
            unmade.update(x for x in arguments if Path(x).suffix and not Path(x).exists())
        elif program == "kenmodel" and arguments[0] == "play":
            with serving(*arguments[1:]) as server:
                assert server.request("GET", "/").status == 200
        elif program == "kenmodel":
            stated = re.search(r"# exits (\d)", line)
            assert run(*arguments).code == (int(stated[1]) if stated else 0), line
        elif program != "python3":
            assert subprocess.run(line, shell=True).returncode in (0, SATISFIABLE), line
    if left_out:
        pytest.skip(f"the other commands passed, but a program is missing for: {left_out}")


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([\w./-]+)[#)]", PAGES[page].read_text("utf-8"))
    assert [target for target in targets if not (PAGES[page].parent / target).exists()] == []


def test_the_architecture_names_files_that_exist():
    named = re.findall(r"`([\w/]+/\w+\.\w+)`", PAGES["architecture.md"].read_text("utf-8"))
    missing = [
        x for x in named if not any((home / x).exists() for home in (ROOT, ROOT / "kenmodel"))
    ]
    assert len(named) > 10 and missing == []


@pytest.mark.parametrize("text", blocks("rules.md", "grid"))
def test_each_rule_has_an_example_with_its_only_solution(text):
    rows = text.partition("# Solution:")[2].split("/")
    stated = tuple(tuple(map(int, row.split())) for row in rows)
    assert kenmodel.solve(kenmodel.loads(text), limit=None).solutions == (stated,)


@pytest.mark.parametrize("path", sorted(EXAMPLES.rglob("*.py")), ids=lambda path: path.name)
def test_examples_are_short_and_quoted_whole(path):
    assert len(path.read_text("utf-8").splitlines()) <= 30
    assert path.read_text("utf-8") in blocks("extending.md", "python")


def test_the_new_operation_works_on_every_backend():
    script = f"""
import runpy, kenmodel
puzzle = runpy.run_path({str(EXAMPLES / "gcd_cages.py")!r})["puzzle"]
print({{result.solutions for result in kenmodel.compare(puzzle, limit=None).results}})
print([kenmodel.loads(kenmodel.dumps(puzzle, format)) == puzzle for format in ("grid", "json")])
"""
    done = subprocess.run([sys.executable, "-P", "-c", script], capture_output=True, text=True)
    grid = ((6, 9, 2, 4), (4, 6, 9, 2), (2, 4, 6, 9), (9, 2, 4, 6))
    assert done.stdout.splitlines() == [str(grid), str({(grid,)}), "[True, True]"]


def test_the_added_constraint(capsys):
    runpy.run_path(str(EXAMPLES / "extra_constraint.py"))
    assert capsys.readouterr().out == "((1, 3, 2), (2, 1, 3), (3, 2, 1))\n"


def test_the_packaged_backend_is_found_and_conforms(tmp_path):
    package = EXAMPLES / "kenmodel-plain"
    project = tomllib.loads((package / "pyproject.toml").read_text("utf-8"))["project"]
    ((group, points),) = project["entry-points"].items()
    installed = tmp_path / "kenmodel_plain-1.0.dist-info"  # What pip would write.
    installed.mkdir()
    (installed / "METADATA").write_text(f"Name: {project['name']}\nVersion: 1.0\n")
    (installed / "entry_points.txt").write_text(f"[{group}]\nplain = {points['plain']}\n")
    script = """
import kenmodel, kenmodel.testing
kenmodel.testing.check_backend("plain", examples=20, max_size=3)
print(kenmodel.compare(kenmodel.load("example-4x4")).results[-1].backend)
"""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, [tmp_path, package]))}
    command = [sys.executable, "-P", "-c", script]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert done.stdout == "plain\n", done.stderr


def test_the_notebook_runs_and_shows_its_results(tmp_path):
    notebook = nbformat.read(EXAMPLES / "search.ipynb", 4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    shown = [cell.outputs[-1].data for cell in notebook.cells if cell.cell_type == "code"]
    _, report, comparison, table, plot, scatter, frame, explanation = shown
    assert all("<table" in each["text/html"] for each in (comparison, report, table, frame))
    assert "±" in table["text/html"] and "Reasoning" in explanation["text/html"]
    assert "image/png" in plot and "image/png" in scatter
