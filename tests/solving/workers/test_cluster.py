"""A real scheduler and real workers, on the loopback address."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from samples import latin_squares

import kenmodel
from kenmodel.solving.workers.cluster import LOST_SCHEDULER, connected
from kenmodel.solving.workers.ordering import in_order

distributed = pytest.importorskip("distributed")
THERMOMETER = next((Path(__file__).parents[3] / "docs" / "examples").rglob("thermo*.py"))


@contextmanager
def dask(folder, *arguments):
    command = [sys.executable, "-P", "-m", "dask", *arguments, "--host", "127.0.0.1"]
    command += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def cluster(folder):
    file = ["--scheduler-file", str(folder / "scheduler.json")]
    with ExitStack() as stack:
        scheduler = stack.enter_context(dask(folder, "scheduler", "--port", "0", *file))
        for _ in range(2):
            stack.enter_context(dask(folder, "worker", "--nthreads", "1", "--no-nanny", *file))
        with distributed.Client(scheduler_file=file[1], set_as_default=False) as client:
            client.wait_for_workers(2, timeout=60)
            yield client, scheduler


def same_results(run, address):
    kenmodel.save([board for _, board in kenmodel.random_boards([4, 5], 20)], "many.txt")
    for line in [
        "solve many.txt --json",
        "solve many.txt#1 --count --split --json",
        "generate --size 4 --count 6 --seed 1",
        f"--plugin {THERMOMETER} generate --size 4 --kind thermometer --count 3 --seed 1",
    ]:
        here, there = run(*line.split()), run(*line.split(), "--cluster", address)
        assert (here.code, there.code, there.err) == (0, 0, here.err)
        if "--json" in line:
            here, there = ([x | {"stats": 0} for x in each.records] for each in (here, there))
        assert here == there
    assert run("bench", "many.txt", "-b", "sat", "--cluster", address).out.count("20/20") == 2


def another_kenmodel_is_refused(run, address, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("kenmodel.solving.workers.cluster.build_id", lambda: "0.0 (other)")
        outcome = run("solve", "example-4x4", "--cluster", address)
    assert outcome.code and "Install the same one" in outcome.err and not outcome.out


def ctrl_c_frees_the_workers(client):
    kenmodel.save([latin_squares(2), latin_squares(9)], "slow.txt")
    command = [sys.executable, "-P", "-m", "kenmodel", "solve", "slow.txt", "--count", "--json"]
    command += ["--cluster", client.scheduler.address]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert json.loads(process.stdout.readline())["count"] == 2
        process.send_signal(signal.SIGINT)
        assert (process.communicate()[1], process.returncode) == (b"Interrupted.\n", 130)
    for worker in client.nthreads():
        assert client.submit(abs, -1, workers=[worker], pure=False).result(timeout=20) == 1


def a_killed_worker_loses_nothing(address, folder):
    def dies_once(number):
        time.sleep(0.002)
        if number == 150 and not (folder / "died").exists():
            (folder / "died").touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return number

    with connected(address, pytest.fail) as executor:
        assert list(in_order(dies_once, range(400), executor)) == list(range(400))
    assert (folder / "died").exists()


def a_lost_scheduler_is_an_unknown_answer(address, scheduler):
    command = [sys.executable, "-P", "-m", "kenmodel", "solve", "slow.txt", "--count", "--json"]
    command += ["--cluster", address]
    with (
        connected(address, pytest.fail) as idle,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process,
    ):
        assert json.loads(process.stdout.readline())["count"] == 2
        scheduler.kill()
        [complaint] = process.communicate(timeout=60)[1].decode().splitlines()
        assert complaint.startswith(LOST_SCHEDULER) and process.returncode == 3
        with pytest.raises(kenmodel.KenmodelError, match=LOST_SCHEDULER):
            list(in_order(abs, range(9), idle))


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_a_cluster(run, tmp_path, monkeypatch):
    """One test, since a cluster is slow to start and the last steps take it apart."""
    with cluster(tmp_path) as (client, scheduler):
        same_results(run, client.scheduler.address)
        another_kenmodel_is_refused(run, client.scheduler.address, monkeypatch)
        ctrl_c_frees_the_workers(client)
        a_killed_worker_loses_nothing(client.scheduler.address, tmp_path)
        a_lost_scheduler_is_an_unknown_answer(client.scheduler.address, scheduler)


def test_no_scheduler(run, monkeypatch):
    monkeypatch.setattr("kenmodel.solving.workers.cluster._SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        outcome = run("solve", "example-4x4", "--cluster", address)
    assert outcome.code == 2 and outcome.err.startswith(f"no Dask scheduler answers at {address}")
    assert "dask scheduler --host 127.0.0.1 --dashboard-address 127.0.0.1:0 --port" in outcome.err


def test_the_manuals_commands_are_safe_as_typed():
    text = (Path(__file__).parents[3] / "docs" / "cluster.md").read_text("utf-8")
    commands = re.findall(r"dask (?:scheduler|worker) .*", text.replace("\\\n", ""))
    assert len(commands) == 4
    for command in commands:
        assert "--dashboard-address 127.0.0.1:0" in command
        assert "--host 127.0.0.1" in command or "--tls-ca-file" in command
