import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from samples import latin_squares, unsolvable

import kenmodel
from kenmodel.benchmarking import random_board


@pytest.mark.parametrize("format", ["keen", "grid", "json"])
@pytest.mark.filterwarnings("ignore:Keen itself")
def test_two_jobs_give_what_one_does_in_the_same_order(run, format):
    puzzles = [random_board(3 + seed % 4, seed) for seed in range(300)]
    texts = [kenmodel.dumps(puzzle, format) for puzzle in [*puzzles, unsolvable()]]
    texts[150] = {"keen": "4:_,a1\n", "grid": "a a\nb b\n\na 3+\nb 3&\n", "json": "{}\n"}[format]
    Path("many.txt").write_text("\n".join(texts))
    one, two = (run("solve", "many.txt", "--json", "--jobs", jobs) for jobs in (1, 2))
    assert (two.code, two.err) == (2, one.err) and two.err.startswith("many.txt:")
    assert len(two.records) == 300
    assert [each | {"stats": 0} for each in two.records] == [
        each | {"stats": 0} for each in one.records
    ]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c(tmp_path, jobs):
    kenmodel.save([latin_squares(2), latin_squares(9), latin_squares(9)], tmp_path / "slow.txt")
    command = [sys.executable, "-P", "-m", "kenmodel", "solve", "slow.txt", "--count", "-j", jobs]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=tmp_path, start_new_session=True, **pipes) as process:
        process.stdout.readline()
        os.killpg(process.pid, signal.SIGINT)
        _, complaint = process.communicate()  # It ends only when every worker has let go of it.
    assert (process.returncode, complaint) == (130, b"Interrupted.\n")
