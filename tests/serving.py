"""Runs `kenmodel play` as a user does, and talks to it."""

import http.client
import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from typing import NamedTuple

PLAY = [sys.executable, "-P", "-m", "kenmodel", "play", "--no-browser"]


class Response(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def data(self):
        return json.loads(self.body)


class Server(NamedTuple):
    process: subprocess.Popen
    port: int

    @property
    def address(self):
        return f"http://127.0.0.1:{self.port}/"

    def send(self, method, path, body=None, headers=()):
        """The connection, on which the response is still to come."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        connection.request(method, path, body, {"Content-Type": "application/json"} | dict(headers))
        return connection

    def request(self, method, path, body=None, headers=()):
        connection = self.send(method, path, body, headers)
        response = connection.getresponse()
        received = Response(response.status, response.headers, response.read())
        connection.close()
        return received

    def ask(self, job, **fields):
        return self.request("POST", f"/api/{job}", json.dumps(fields))


@contextmanager
def serving(*arguments, port=0, env=os.environ, **options):
    env = {**env, "PYTHONDONTWRITEBYTECODE": ""}  # Or compiling is most of each worker's start.
    command = [*PLAY, *arguments, *([] if port is None else ["--port", str(port)])]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, env=env, **pipes, **options) as process:
        try:
            address = re.search(r"http://.*:(\d+)/", process.stdout.readline())
            assert address, process.stderr.read()
            yield Server(process, int(address[1]))
        finally:
            process.terminate()
