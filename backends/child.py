"""Runs a solver that cannot be interrupted, or may abort, in a child process.

This avoids `multiprocessing`, whose children import the caller's main script again.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from time import process_time
from typing import IO, Any, TypeVar

from kenmodel._support.deadline import NEVER
from kenmodel._support.files import reason_for
from kenmodel._support.parent_watch import end_with_parent
from kenmodel.backends.base import Run
from kenmodel.backends.threads import in_thread
from kenmodel.errors import GaveUp, release_frames

T = TypeVar("T")


def in_child(search: Callable[..., Iterator[T]], *arguments: object, run: Run) -> Iterator[T]:
    """Yield what `search(*arguments, run)` yields in a child. All of them must be picklable."""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))}
    if memory_is_capped():  # By default each of these reserves address space for every core.
        environment |= {"OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "2"}
    with run.uncharged():
        child = start_python("-P", "-m", __name__, str(os.getpid()), env=environment)
    requests, replies = child.stdin, child.stdout
    assert requests and replies
    try:
        with run.uncharged():  # Unpickling the search imports its solver.
            _send(requests, search)
            in_thread(lambda: pickle.load(replies), child.kill, run.deadline)
        in_thread(lambda: _send(requests, (arguments, run.limit)), child.kill, run.deadline)
        while True:
            kind, payload, stats = in_thread(lambda: pickle.load(replies), child.kill, run.deadline)
            run.stats.update(stats)
            if kind == "error":
                raise payload
            if kind == "end":
                return
            if kind == "built":
                run.built()
            else:
                yield payload
    except (EOFError, OSError, pickle.UnpicklingError):
        raise GaveUp(f"the solver's process {how_it_ended(child.wait())}") from None
    finally:
        with run.uncharged():
            child.kill()
            child.wait()
        replies.close()
        with suppress(OSError):
            requests.close()


def memory_is_capped() -> bool:
    """Whether an allocation can be refused, as under `ulimit -v`."""
    if sys.platform == "win32":
        return False
    import resource

    limits = resource.RLIMIT_AS, resource.RLIMIT_DATA
    return any(resource.getrlimit(each)[0] != resource.RLIM_INFINITY for each in limits)


def start_python(*arguments: str, **options: Any) -> "subprocess.Popen[bytes]":
    """Another interpreter, with pipes to its input and from its output."""
    options |= {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    try:
        return subprocess.Popen([sys.executable, *arguments], **options)
    except OSError as error:
        raise GaveUp(f"no process could be started: {reason_for(error)}") from None


def how_it_ended(code: int) -> str:
    """The rest of a sentence about a process that should have gone on."""
    if code < 0:
        return f"was killed by signal {-code}, perhaps for lack of memory"
    return f"ended with code {code}"


def _send(stream: IO[bytes], message: object) -> None:
    pickler = pickle.Pickler(stream, pickle.HIGHEST_PROTOCOL)
    pickler.fast = True  # Nothing here is circular, and a memo of every clause is costly.
    pickler.dump(message)
    stream.flush()


def _serve() -> None:
    end_with_parent(int(sys.argv[1]), at_once=True)
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Solvers print banners.
    search = pickle.load(sys.stdin.buffer)
    _send(replies, "ready")
    started = process_time()
    arguments, limit = pickle.load(sys.stdin.buffer)

    class ReportingRun(Run):
        def report(self, kind: str, payload: Any = None) -> None:
            self.stats["child_cpu_seconds"] = process_time() - started
            _send(replies, (kind, payload, self.stats))

        def built(self) -> None:
            self.report("built")

    run = ReportingRun(NEVER, limit)
    try:
        for item in search(*arguments, run):
            run.report("item", item)
        run.report("end")
    except Exception as error:
        release_frames(error)
        run.report("error", error)


if __name__ == "__main__":
    _serve()
