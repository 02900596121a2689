"""Runs jobs in processes, so that the server stays quick and any job can be stopped."""

import os
import tempfile
from collections.abc import Awaitable, Callable
from functools import cache
from http import HTTPStatus

import anyio
import anyio.to_process

from kenmodel._support.parent_watch import end_with_parent
from kenmodel.plugins import Plugin, loaded_plugins, run_plugins
from kenmodel.web.server.replies import Reply, error_reply

MOST_SECONDS = 90
"""The last resort: each job has a shorter time-out of its own, or a bounded amount of work."""

_QUICK_JOBS = ("catalogue", "combinations", "decode", "judge", "read")
_LABORATORY_JOBS = ("compare", "export", "trace")
_WARM_WORKERS = 2
_POLL_SECONDS = 0.1
_GRACE_SECONDS = 0.5


class Workers:
    """Runs jobs in worker processes. Each kind has a queue, so no hint waits for a slow solve."""

    def __init__(self, stopping: Callable[[], bool]) -> None:
        self._stopping = stopping
        cores = min(max(os.cpu_count() or 0, 2), 4)
        self._usual_queue = anyio.CapacityLimiter(cores)
        self._queues = {
            "hint": anyio.CapacityLimiter(cores),
            "scan": anyio.CapacityLimiter(2),
            **dict.fromkeys(_QUICK_JOBS, anyio.CapacityLimiter(2)),
            **dict.fromkeys(_LABORATORY_JOBS, anyio.CapacityLimiter(cores - 1)),
        }
        self._catalogue: Reply | None = None
        self._cataloguing = anyio.Lock()

    async def warm_up(self) -> None:
        """Have workers ready before the first request."""

        async def never() -> bool:
            return False

        async with anyio.create_task_group() as tasks:
            for _ in range(_WARM_WORKERS):
                tasks.start_soon(self.run, "generate", b'{"size":4,"difficulty":"easy"}', never)

    async def run(self, job: str, body: bytes, abandoned: Callable[[], Awaitable[bool]]) -> Reply:
        """The job's reply. Its worker is killed if it takes too long, or nobody waits for it."""
        if (job, body) != ("catalogue", b"{}"):
            return await self._in_worker(job, body, abandoned)
        async with self._cataloguing:  # A whole class asks for it at once, and it never changes.
            if self._catalogue is None or self._catalogue.status != HTTPStatus.OK:
                self._catalogue = await self._in_worker(job, body, abandoned)
            return self._catalogue

    async def _in_worker(
        self, job: str, body: bytes, abandoned: Callable[[], Awaitable[bool]]
    ) -> Reply:
        reply = error_reply(
            503, "the work was stopped, since it took too long or the server is closing."
        )
        queue = self._queues.get(job, self._usual_queue)
        with tempfile.TemporaryDirectory(prefix="kenmodel-", ignore_cleanup_errors=True) as scratch:
            async with anyio.create_task_group() as tasks:
                tasks.cancel_scope.deadline = anyio.current_time() + MOST_SECONDS
                tasks.start_soon(self._cancel_when, abandoned, tasks.cancel_scope)
                try:
                    reply = await anyio.to_process.run_sync(
                        _work,
                        job,
                        body,
                        scratch,
                        os.getpid(),
                        loaded_plugins(),
                        cancellable=True,
                        limiter=queue,
                    )
                except anyio.BrokenWorkerProcess:
                    reply = error_reply(503, "the worker process ended early. Try again.")
                tasks.cancel_scope.cancel()
        return reply

    async def _cancel_when(
        self, abandoned: Callable[[], Awaitable[bool]], scope: anyio.CancelScope
    ) -> None:
        # A job that is nearly done may finish, since a new worker is slow to start.
        grace_ends = anyio.current_time() + _GRACE_SECONDS
        while not (self._stopping() or (anyio.current_time() > grace_ends and await abandoned())):
            await anyio.sleep(_POLL_SECONDS)
        scope.cancel()


def _work(job: str, body: bytes, scratch: str, server: int, plugins: tuple[Plugin, ...]) -> Reply:
    _follow_server(server)
    run_plugins(plugins)
    tempfile.tempdir = scratch  # The server removes it, even if we are killed.
    from kenmodel.web.server.jobs import perform

    return perform(job, body)


_follow_server = cache(end_with_parent)
