"""These tests run kenmodel as a whole process. None is timed: benchmarks/limits.py does that."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest


class Command(subprocess.Popen):
    """`kenmodel`, in a session of its own, after some Python that sets the scene."""

    def __init__(self, *arguments, before="", **options):
        script = (
            "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
            f"{before}\nfrom kenmodel.cli import main\nmain()"
        )
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        super().__init__(
            [sys.executable, "-P", "-c", script, *map(str, arguments)],
            env={key: value for key, value in os.environ.items() if key != "PYTHONUNBUFFERED"},
            encoding="utf-8",
            start_new_session=True,
            **pipes | options,
        )

    def ending(self):
        """The exit code and standard error. Standard output is kept as `out`."""
        self.out, complaint = self.communicate(timeout=100)
        return self.returncode, complaint

    def children(self, word=""):
        """The live processes of its session that have the word in their command line."""
        found = []
        for entry in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                line = (entry / "cmdline").read_bytes()
                if self.pid == os.getsid(pid := int(entry.name)) != pid and line:
                    found += [pid] * (word.encode() in line)
        return found

    def until(self, condition):
        give_up = time.monotonic() + 60
        while not (found := condition()):
            assert time.monotonic() < give_up
            time.sleep(0.01)
        return found


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Starts commands in an empty folder, and afterwards sees that they left no process."""
    if sys.platform != "linux":
        pytest.skip("needs /proc, signals and resource limits")
    monkeypatch.chdir(tmp_path)
    started = []

    def launch(*arguments, **options):
        started.append(Command(*arguments, **options))
        return started[-1]

    yield launch
    for command in started:
        with command:
            if command.poll() is None:
                os.killpg(command.pid, signal.SIGKILL)
        command.until(lambda command=command: not command.children())
