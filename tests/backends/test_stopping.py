"""Each search here would take hours, so a test that ends at all has shown that it was stopped."""

import pickle
import signal
import subprocess
import sys
import time

import pytest
from samples import latin_squares

import kenmodel
from kenmodel._support.deadline import Deadline
from kenmodel.backends.registry import available
from kenmodel.backends.threads import from_thread
from kenmodel.errors import OutOfTime
from kenmodel.model import AllDifferent, Model

BACKENDS = [*available(), "sat:glucose4", "sat:kissat404", "mip:highs", "mip:cbc"]


def hopeless():
    """Six colours for the Mycielski graph that needs seven, yet has no triangle to show it."""
    size, edges = 2, [(0, 1)]
    while size < 95:
        edges += [(a + size, b) for edge in edges for a, b in (edge, edge[::-1])]
        edges += [(a + size, 2 * size) for a in range(size)]
        size = 2 * size + 1
    model = Model.of({f"v{i}": range(6) for i in range(size)})
    return model.with_constraints(*map(AllDifferent, edges))


@pytest.mark.parametrize("backend", BACKENDS)
def test_a_time_out_in_the_search_is_unknown(backend):
    result = kenmodel.solve(hopeless(), backend, timeout=0.4)
    assert (result.status, result.exhausted, result.reason) == ("unknown", False, "time ran out")


@pytest.mark.parametrize("backend", BACKENDS)
def test_building_counts_towards_the_time_out(backend):
    assert kenmodel.solve(latin_squares(32), backend, timeout=0.001).status == "unknown"


def test_a_stream_of_repeats_does_not_hide_the_deadline():
    def repeat(emit):
        while not stopped:
            emit("the same again")

    stopped = []
    items = from_thread(repeat, lambda: stopped.append(True), Deadline(0.05))
    with pytest.raises(OutOfTime):
        for _ in range(10_000):
            next(items)
            time.sleep(0.001)  # So that the next is always waiting.


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("backend", BACKENDS)
def test_ctrl_c_raises_and_works_again(backend):
    script = f"""
import pickle, sys, kenmodel
model = pickle.load(sys.stdin.buffer)
kenmodel.solve(model, {backend!r}, timeout=0)  # Loads the solver.
for _ in range(2):
    try:
        print("started", flush=True)
        kenmodel.solve(model, {backend!r})
    except KeyboardInterrupt:
        print("interrupted", flush=True)
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-P", "-c", script], **pipes) as child:
        child.stdin.write(pickle.dumps(hopeless()))
        child.stdin.close()
        for _ in range(2):
            assert child.stdout.readline() == b"started\n"
            time.sleep(0.5)
            child.send_signal(signal.SIGINT)
            assert child.stdout.readline() == b"interrupted\n"
