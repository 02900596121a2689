"""Runs jobs in processes, so that the server stays quick and any job can be stopped."""

import os
import tempfile
from collections.abc import Awaitable, Callable
from functools import cache

import anyio
import anyio.to_process

from kenmodel.lifeline import end_with_parent
from kenmodel.playing.replies import Reply, refusal
from kenmodel.plugins import Plugin, loaded_plugins, run_plugin

MOST_SECONDS = 90
"""The last resort: each job has a shorter time-out of its own, or a bounded amount of work."""

_QUICK_JOBS = {"catalogue", "combinations", "decode", "judge", "read"}
_WARM_WORKERS = 2
_POLL_SECONDS = 0.1
_GRACE_SECONDS = 0.5


class Workers:
    """Quick jobs have their own lane, so that a move is never judged behind a slow solve."""

    def __init__(self, stopping: Callable[[], bool]) -> None:
        self._stopping = stopping
        self._quick = anyio.CapacityLimiter(2)
        self._slow = anyio.CapacityLimiter(min(max(os.cpu_count() or 0, 2), 4))

    async def warm_up(self) -> None:
        """Have workers ready before the first request."""

        async def wanted() -> bool:
            return False

        async with anyio.create_task_group() as tasks:
            for _ in range(_WARM_WORKERS):
                tasks.start_soon(self.run, "generate", b'{"size":4,"difficulty":"easy"}', wanted)

    async def run(self, job: str, body: bytes, abandoned: Callable[[], Awaitable[bool]]) -> Reply:
        """The job's reply. Its worker is killed if it takes too long, or nobody waits for it."""
        reply = refusal(
            503, "the work was stopped, since it took too long or the server is closing."
        )
        lane = self._quick if job in _QUICK_JOBS else self._slow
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
                        limiter=lane,
                    )
                except anyio.BrokenWorkerProcess:
                    reply = refusal(503, "the worker process ended early. Try again.")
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
    for plugin in plugins:
        run_plugin(plugin)
    tempfile.tempdir = scratch  # The server removes it, even if we are killed.
    from kenmodel.playing.jobs import perform

    return perform(job, body)


_follow_server = cache(end_with_parent)
