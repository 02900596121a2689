"""Runs an outside program, and clears up after it even if kenmodel itself is killed.

This is a script, with no imports from kenmodel; its arguments are the command. It prints the
name of a temporary folder. For each line `run` on its input it runs the command there, and
prints its process ID, and then its exit code and the CPU time so far. After the last, it ends
the program and all that the program started, and removes the folder.
"""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

OUTPUT, ERRORS = "output.txt", "errors.txt"
_GRACE_SECONDS = 0.15


def _serve(command: list[str]) -> None:
    with TemporaryDirectory(prefix="kenmodel-") as folder:
        print(os.fsencode(folder).hex(), flush=True)
        process = None
        try:
            while sys.stdin.readline().strip() == "run":
                if process:
                    _end(process)
                process = _start(command, Path(folder))
                print(process.pid, flush=True)
                Thread(target=_report, args=[process], daemon=True).start()
        finally:
            if process:
                _end(process)


def _start(command: list[str], folder: Path) -> "subprocess.Popen[bytes]":
    with (folder / OUTPUT).open("wb") as output, (folder / ERRORS).open("wb") as errors:
        return subprocess.Popen(
            command,
            cwd=folder,
            env=os.environ | dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(folder)),
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=errors,
            start_new_session=True,
        )


def _report(process: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError):
        os.write(1, b"%d %f\n" % (process.wait(), _cpu_seconds()))


def _cpu_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


def _end(process: "subprocess.Popen[bytes]") -> None:
    if sys.platform == "win32":
        if process.poll() is None:
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    else:
        # MiniZinc's solver has a process group of its own. It passes on a polite signal, and
        # where there is a /proc the rest of the session can be found too.
        with suppress(OSError, subprocess.TimeoutExpired):
            os.killpg(process.pid, signal.SIGTERM)
            process.wait(_GRACE_SECONDS)
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
        for entry in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                if os.getsid(int(entry.name)) == process.pid:
                    os.kill(int(entry.name), signal.SIGKILL)
    process.wait()


if __name__ == "__main__":
    _serve(sys.argv[1:])
