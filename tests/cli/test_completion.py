import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from kenmodel.cli.app import COMMANDS


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("co", ["compare", "convert"]),
        ("solve --cou", ["--count"]),
        ("solve example-6", ["example-6x6", "example-6.txt"]),
        ("solve mine", []),  # The shell then offers files itself.
        ("compare x -b sat -b cs", ["csp"]),
        ("check x --from k", ["keen"]),
        ("convert x --to tu", ["tuples"]),
        ("export x --to c", ["cnf"]),
        ("generate --difficulty ex", ["expert", "extreme"]),
    ],
)
def test_what_is_offered(run, monkeypatch, line, offered):
    Path("example-6.txt").touch()
    monkeypatch.setenv("_KENMODEL_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", f"kenmodel {line}")
    monkeypatch.setenv("COMP_CWORD", str(len(line.split())))
    assert run().out.split() == offered


@pytest.mark.skipif(sys.platform == "win32" or not shutil.which("bash"), reason="needs bash")
def test_the_script_works_in_bash():
    script = """
eval "$(_KENMODEL_COMPLETE=source_bash "$0" 2>/dev/null)"
COMP_WORDS=(kenmodel solve -b cp) COMP_CWORD=3
_kenmodel_completion "$0" && echo "${COMPREPLY[@]}"
"""
    command = ["bash", "-c", script, Path(sys.executable).with_name("kenmodel")]
    assert subprocess.run(command, capture_output=True, text=True).stdout == "cpsat\n"


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_shows_no_python_types(run, command):
    assert re.findall(r"<(?:bool|str|list)\b.*?>", run(*command.split(), "--help").out) == []
