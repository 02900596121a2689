"""The API from eight threads at once, in a new process, so that each import is a race too."""

import subprocess
import sys

SCRIPT = """
import pathlib, sys, threading
from concurrent.futures import ThreadPoolExecutor
import kenmodel

def small():
    return kenmodel.load("example-4x4")

def solved(backend):
    return lambda _: kenmodel.solve(small(), backend, limit=None).solutions

def exported(suffix):
    def job(number):
        kenmodel.export(small(), f"{number}.{suffix}")
        return pathlib.Path(f"{number}.{suffix}").read_bytes()
    return job

def diagnosed(_):
    report = kenmodel.check(kenmodel.loads("2:_b_,a5a2"))
    return report.conflict, report.repairs

def modelled(_):
    from kenmodel.model import Model
    return kenmodel.solve(Model.of({"x": range(3)}), limit=None).count

JOBS = [
    lambda _: kenmodel.explain(kenmodel.load("example-6x6")),
    lambda _: kenmodel.generate(5, "medium", seed=1),
    lambda _: kenmodel.compare(small(), timeout=None).faults,
    lambda _: kenmodel.dumps(small(), "json"),
    exported("cnf"),
    diagnosed,
    modelled,
    *map(solved, ["auto", "sat", "cpsat", "mip", "constraint", "csp"]),
    *map(solved, ["sat:cadical195", "sat:glucose4,amo=ladder"]),
    exported("mps"),
]
sys.setswitchinterval(1e-5)
together = threading.Barrier(8)

def work(number):
    together.wait()
    order = [(number + step) % len(JOBS) for step in range(0, len(JOBS), 4)]
    return [(job, JOBS[job](number)) for job in order]

with ThreadPoolExecutor(8) as pool:
    outcomes = [pair for pairs in pool.map(work, range(8)) for pair in pairs]
alone = [job("alone") for job in JOBS]
print(len({job for job, _ in outcomes}), [job for job, got in outcomes if got != alone[job]])
"""


def test_every_call_gives_what_it_gives_alone(tmp_path):
    command = [sys.executable, "-P", "-c", SCRIPT]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("16 []\n", "")
