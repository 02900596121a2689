import io
import os
import sys
from pathlib import Path

import pytest
from samples import latin_squares

import kenmodel
from kenmodel.cli import streams

PRINTING = [
    "solve example-4x4",
    "compare example-4x4 -b csp",
    "check example-4x4",
    "explain example-4x4",
    "convert example-4x4 --to grid",
    "export example-4x4 --to cnf -o -",
    "generate --size 3 --seed 1",
    "bench example-4x4 -b csp --journal journal",
    "list",
    "--version",
    "solve --help",
]
WRITING = [
    "convert example-9x9 --to json -o out.json",
    "export example-9x9 -o out.cnf",
    "export example-9x9 -o out.mps.gz",
    "generate --size 6 --count 3 -o out.txt",
]


def printing_to(descriptor, run, monkeypatch, command):
    with os.fdopen(descriptor, "w") as stream, monkeypatch.context() as patch:
        patch.setattr("sys.stdout", stream)
        outcome = run(*command.split())
    return outcome.code, outcome.err


@pytest.mark.parametrize("command", PRINTING)
def test_a_closed_pipe(run, monkeypatch, command):
    reading, writing = os.pipe()
    os.close(reading)
    said = "Stopped: the output's pipe was closed.\n"
    assert printing_to(writing, run, monkeypatch, command) == (141, said)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("command", PRINTING)
def test_a_full_disk_under_standard_output(run, monkeypatch, command):
    said = "standard output: no space left on device.\n"
    assert printing_to(os.open("/dev/full", os.O_WRONLY), run, monkeypatch, command) == (2, said)


@pytest.fixture
def room(monkeypatch):
    """Limits the size of files, which fails a write midway as a full disk does."""
    resource = pytest.importorskip("resource")
    monkeypatch.setattr("sys.dont_write_bytecode", True)  # Python would cache half a module.
    earlier = resource.getrlimit(resource.RLIMIT_FSIZE)

    def within(size, work):
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, earlier[1]))
        try:
            return work()
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, earlier)

    return within


@pytest.mark.parametrize("command", WRITING)
def test_a_full_disk_keeps_the_old_file(run, room, command):
    path = Path(command.split()[-1])
    path.write_text("old")
    outcome = room(300, lambda: run(*command.split()))
    assert (outcome.code, outcome.err) == (2, f"{path}: cannot write: file too large.\n")
    assert {each: each.read_text() for each in Path().iterdir()} == {path: "old"}


def test_a_full_disk_leaves_no_part_of_a_certificate(run, room):
    outcome = room(1000, lambda: run("check", "example-4x4", "--certificate", "proof"))
    assert outcome.code == 2 and "cannot write" in outcome.err
    assert list(Path("proof").iterdir()) == []


def test_a_full_disk_under_an_outside_solver(room):
    puzzle = latin_squares(16)
    result = room(300_000, lambda: kenmodel.solve(puzzle, f"external:{sys.executable}"))
    assert result.status == "unknown" and result.reason.startswith("cannot write in ")


@pytest.mark.skipif(sys.platform == "win32", reason="needs links")
@pytest.mark.parametrize("command", WRITING)
@pytest.mark.parametrize("folder", ["missing", "file", "circle", "x" * 300], ids=lambda x: x[:7])
def test_an_unwritable_path(run, command, folder):
    Path("file").touch()
    Path("circle").symlink_to("circle")
    *arguments, name = command.split()
    outcome = run(*arguments, f"{folder}/{name}")
    assert outcome.code == 2 and outcome.err.startswith(f"{folder}/{name}: ")
    assert sorted(path.name for path in Path().iterdir()) == ["circle", "file"]


def test_a_read_only_file_is_not_replaced(run, monkeypatch):
    Path("out.cnf").write_text("old")
    monkeypatch.setattr("os.access", lambda *_: False)  # No mode keeps the superuser out.
    outcome = run("export", "example-4x4", "-o", "out.cnf")
    assert (outcome.code, outcome.err) == (2, "out.cnf: cannot write: it is read-only.\n")
    assert Path("out.cnf").read_text() == "old"


def test_closed_streams(start):
    closed = start("solve", "example-4x4", preexec_fn=lambda: os.close(1))
    assert closed.ending() == (2, "standard output: bad file descriptor.\n")
    with Path("/dev/full").open("w") as full:
        assert start("solve", "missing.txt", stderr=full).ending() == (2, None)


def test_redirected_output_on_windows_is_utf_8_with_plain_line_ends(monkeypatch):
    stream = io.TextIOWrapper(io.BytesIO(), "cp1252", newline="\r\n")
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", "win32")
        patch.setattr("sys.stdout", stream)
        streams.prepare()
        print("Ж 2−", flush=True)
    assert stream.buffer.getvalue() == "Ж 2−\n".encode()
