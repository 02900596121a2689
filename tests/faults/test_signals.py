import os
import signal
from pathlib import Path

import pytest
from samples import latin_squares

import kenmodel


@pytest.fixture
def endless(tmp_path):
    """To count its solutions would take for ever."""
    kenmodel.save(latin_squares(9), tmp_path / "endless.txt")
    return "endless.txt"


@pytest.mark.parametrize(
    ("name", "ending"),
    [
        ("SIGINT", (130, "Interrupted.\n")),
        ("SIGTERM", (143, "Terminated.\n")),
    ],
)
def test_a_signal_leaves_no_draft(start, name, ending):
    command = start("generate", "--size", 9, "--count", 10**6, "-o", "new.txt")
    command.until(lambda: list(Path().iterdir()))
    command.send_signal(getattr(signal, name))
    assert command.ending() == ending
    assert list(Path().iterdir()) == []


def test_a_command_that_does_not_unwind_is_cut_short(start):
    stubborn = """
import contextlib, time, kenmodel.generating.batch as batch
def make(_):
    while True:
        with contextlib.suppress(KeyboardInterrupt):
            print(flush=True)
            time.sleep(100)
batch.Order.make = make
"""
    command = start("generate", "--size", 4, "-o", "new.txt", before=stubborn)
    command.stdout.readline()
    assert list(Path().iterdir())
    command.send_signal(signal.SIGINT)
    assert command.ending() == (130, "Interrupted.\n")
    assert list(Path().iterdir()) == []


def test_ctrl_c_while_starting(start):
    on_import = """
import sys
sys.addaudithook(lambda x, about: x == "import" and about[0] == "typer" and signal.raise_signal(2))
"""
    assert start("list", before=on_import).ending() == (130, "Interrupted.\n")


def test_ctrl_c_while_workers_start(start, endless):
    command = start("solve", endless, endless, "--count", "--jobs", 2)
    command.until(lambda: len(command.children("spawn_main")) == 2)
    os.killpg(command.pid, signal.SIGINT)
    assert command.ending() == (130, "Interrupted.\n")


def test_a_killed_worker_is_replaced(start, endless):
    command = start("solve", "example-4x4", endless, endless, "--count", "--jobs", 2)
    command.stdout.readline()
    first = command.children("spawn_main")
    os.kill(first[0], signal.SIGKILL)
    command.until(lambda: {*command.children("spawn_main")} - {*first})
    os.killpg(command.pid, signal.SIGINT)
    assert command.ending() == (130, "Interrupted.\n")


def test_a_killed_solver(start, endless):
    command = start("solve", endless, "--count", "-b", "sat:lingeling")
    os.kill(command.until(lambda: command.children("backends.child"))[0], signal.SIGKILL)
    assert command.ending() == (3, "")
    assert "the solver's process was killed by signal 9" in command.out


@pytest.mark.parametrize("options", [["--jobs", 2], ["-b", "sat:lingeling"]])
def test_children_end_when_kenmodel_is_killed(start, endless, options):
    command = start("solve", "example-4x4", endless, "--count", *options)
    command.stdout.readline()
    command.until(command.children)
    command.kill()
    command.until(lambda: not command.children())
    assert "Traceback" not in command.ending()[1]
    assert list(Path().iterdir()) == [Path(endless)]
