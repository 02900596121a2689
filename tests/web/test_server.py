"""The server's guards, limits and life, as a process."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path
from select import select

import pytest
from serving import PLAY, serving

import kenmodel
from kenmodel.benchmarking import random_board
from kenmodel.web.server.server import USUAL_PORT

SMALL = kenmodel.dumps(kenmodel.load("example-4x4"))
SLOW = json.dumps({"puzzle": kenmodel.dumps(random_board(30, 1, min_cage=3)), "timeout": 10})


def test_every_reply_has_the_policy(server):
    for path in "/", "/scripts/main.js", "/missing", "/api/start":
        policy = server.request("GET", path).headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy


@pytest.mark.parametrize(
    ("header", "value", "status"),
    [
        ("Host", "localhost:{port}", 200),
        ("Host", "[::1]:{port}", 200),
        ("Host", "other.example:{port}", 403),
        ("Host", "127.0.0.1.example:{port}", 403),
        ("Host", "other.example@localhost", 403),
        ("Host", "192.0.2.1:{port}", 403),
        ("Host", "[", 403),
        ("Origin", "http://127.0.0.1:{port}", 200),
        ("Origin", "http://127.0.0.1:1", 403),
        ("Origin", "http://other.example", 403),
        ("Origin", "null", 403),
        ("Content-Type", "text/plain", 415),
    ],
)
def test_only_our_own_page_is_answered(server, header, value, status):
    headers = {header: value.format(port=server.port)}
    assert server.request("POST", "/api/read", '{"text": ""}', headers).status == status


def test_no_request_reaches_a_file_or_a_program(server, tmp_path):
    (path := tmp_path / "puzzle.txt").write_text(SMALL, "utf-8")
    assert "record" not in server.ask("read", text=str(path)).data
    assert server.ask("read", name=str(path)).status == 400
    assert server.ask("read", name="../puzzles/example-4x4").status == 400
    assert server.ask("check", puzzle=str(path)).status == 400
    assert server.ask("export", puzzle=SMALL, format=str(path)).status == 400
    assert server.ask("compare", puzzle=SMALL, backends=["external:cadical"]).status == 400
    assert server.ask("generate", size=4, backend="external:cadical").status == 400
    assert server.request("GET", "/../app.py").status == 404


def test_size_and_time_are_capped(server):
    assert (
        server.request("POST", "/api/read", headers={"Content-Length": str(3 << 20)}).status == 413
    )
    assert "1 MiB" in server.ask("read", text="a " * 600_000).data["error"]
    assert "less than or equal to 10" in server.ask("check", puzzle=SMALL, timeout=11).data["error"]
    assert server.ask("check", puzzle=SMALL, timeout=0).data["verdict"] == "unknown"


def test_moves_and_hints_are_answered_while_every_solver_is_busy_and_ctrl_c_stops_all():
    with serving(start_new_session=True) as server:
        busy = [server.send("POST", "/api/compare", SLOW) for _ in range(5)]
        assert server.ask("judge", puzzle=SMALL, grid=[[None] * 4] * 4).data["mistakes"] == []
        assert server.ask("hint", puzzle=SMALL, grid=[[None] * 4] * 4).data["steps"]
        assert select([each.sock for each in busy], [], [], 0)[0] == []
        if sys.platform != "win32":
            server.process.send_signal(signal.SIGINT)
            assert [each.getresponse().status for each in busy] == [503] * 5
            assert (server.process.wait(), server.process.stderr.read()) == (130, "Interrupted.\n")


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_workers_end_with_a_killed_server(tmp_path):
    def workers():
        return [pid for pid in started if Path(f"/proc/{pid}/exe").exists()]

    with serving(env=os.environ | {"TMPDIR": str(tmp_path)}) as server:
        server.ask("generate", size=4)
        with closing(server.send("POST", "/api/compare", SLOW)):
            server.ask("judge", puzzle=SMALL, grid=[[None] * 4] * 4)
            pid = server.process.pid
            started = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
            assert workers()
            server.process.kill()
    for _ in range(200):  # Left alone, the busy one would go on for a minute.
        time.sleep(0.1 if workers() else 0)
    assert not workers()


def test_work_that_nobody_waits_for_is_dropped(server):
    for _ in range(4):  # Each would hold a worker for a minute, which is as long as we wait.
        server.send("POST", "/api/compare", SLOW).close()
    assert server.ask("check", puzzle=SMALL).data["verdict"] == "unique"


def test_a_busy_port(server):
    asked = subprocess.run([*PLAY, "--port", str(server.port)], capture_output=True, text=True)
    assert asked.returncode == 2 and f"port {server.port} is in use" in asked.stderr
    with closing(socket.socket()) as squatter:
        with suppress(OSError):  # Someone else's serves as well.
            squatter.bind(("127.0.0.1", USUAL_PORT))
            squatter.listen()
        with serving(port=None) as moved:
            assert f"so this is port {moved.port}" in moved.process.stderr.readline()


def test_listening_to_all_comes_with_a_warning():
    with serving("--host", "0.0.0.0") as server:
        assert server.process.stderr.readline().startswith("Warning: anyone who can reach")
        for host, status in ("192.0.2.1", 200), ("other.example", 403):
            assert server.request("GET", "/", headers={"Host": host}).status == status


def test_a_bad_puzzle_or_host_is_refused_before_serving(run):
    assert run("play", "missing.txt", "--no-browser").code == 2
    assert "is no host name" in run("play", "--host", "a..b", "--no-browser").err
