"""Solves random puzzles with `native` and, in rotation, every other backend and encoding.

Each puzzle and its configuration follow from its number alone. The exit code is 1 after a
disagreement, or if some configuration or variant was never compared.
"""

import argparse
import signal
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import active_children
from time import monotonic

import kenmodel
from campaign.judging import judge
from campaign.running import REQUIRED, SECONDS, TOTAL, case, run
from campaign.tally import Tally

_BATCH = 2000
_SECONDS_BETWEEN_REPORTS = 10


def main(words=None):
    parser = argparse.ArgumentParser("python tests/campaign", description=__doc__)
    task = parser.add_mutually_exclusive_group(required=True)
    task.add_argument("count", type=_positive, nargs="?")
    task.add_argument("--show", type=int, metavar="NUMBER", help="print one puzzle and judge it")
    parser.add_argument("--first", type=int, default=0, help="the first number, to resume or split")
    parser.add_argument("--jobs", type=_positive, default=1)
    kinds = {"models": "bare models, against sat alone", "expressions": "against plain Python"}
    for kind, summary in kinds.items():
        parser.add_argument(
            f"--{kind}",
            dest="kind",
            action="store_const",
            const=kind,
            default="puzzles",
            help=summary,
        )
    arguments = parser.parse_args(words)
    if arguments.show is not None:
        return _show(arguments.show, arguments.kind)
    numbers = range(arguments.first, arguments.first + arguments.count)
    tally = _campaign(numbers, arguments.kind, arguments.jobs)
    return _conclude(tally, numbers, REQUIRED if arguments.kind == "puzzles" else [TOTAL])


def _positive(text):
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def _show(number, kind):
    problem, configuration = case(number, kind)
    print(
        kenmodel.dumps(problem) if kind == "puzzles" else getattr(problem, "model", problem),
        flush=True,
    )
    outcome, fault, _ = judge(problem, configuration, SECONDS)
    print(f"{configuration.name}, limit {configuration.limit}: {fault or outcome}")
    return int(bool(fault))


def _campaign(numbers, kind, jobs):
    tally, reported = Tally(), monotonic()
    batches = [numbers[start : start + _BATCH] for start in range(0, len(numbers), _BATCH)]
    pool = ProcessPoolExecutor(jobs, None, signal.signal, (signal.SIGINT, signal.SIG_IGN))
    try:
        for part in (pool.map if jobs > 1 else map)(partial(run, kind=kind), batches):
            tally.merge(part)
            for number, fault in part.faults.items():
                print(f"Number {number}: {fault}", flush=True)
            if monotonic() > reported + _SECONDS_BETWEEN_REPORTS:
                reported, done = monotonic(), tally.rows[TOTAL]["problems"]
                print(f"{done:,} of {len(numbers):,}, {len(tally.faults)} wrong", file=sys.stderr)
    except KeyboardInterrupt:
        for worker in active_children():
            worker.terminate()
    finally:
        pool.shutdown(cancel_futures=True)
    return tally


def _conclude(tally, numbers, required):
    tally.show()
    done, minutes = tally.rows[TOTAL]["problems"], tally.rows[TOTAL]["seconds"] / 60
    print(f"{len(tally.faults)} wrong of {done:,}, in {minutes:.1f} minutes of CPU time.")
    if left := numbers[done:]:
        print(f"Interrupted. The rest is: {len(left)} --first {left[0]}")
    if untried := tally.untried(required):
        print(f"Never compared: {'; '.join(untried)}")
    return int(bool(tally.faults or left or untried))
