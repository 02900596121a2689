"""Serialises tasks, with the loaded plug-ins, for worker processes."""

from collections.abc import Callable
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from functools import lru_cache
from time import monotonic
from typing import Any

import cloudpickle

from kenmodel._support.deadline import CancelScope
from kenmodel.errors import GaveUp, InputError, release_frames
from kenmodel.plugins import Plugin, loaded_plugins, run_plugins
from kenmodel.rules import operations
from kenmodel.solving.workers.build_id import build_id, check_build_id
from kenmodel.solving.workers.cluster import following_dask_cancellation
from kenmodel.solving.workers.pool import LocalPool, unwinding_on_sigterm

ChunkResult = tuple[list[Any], Exception | None, float]
"""The results up to any error, that error, and the seconds that it all took."""


class Dispatcher:
    """Submits chunks of items for one function. Code from a notebook or script is sent by value."""

    def __init__(self, function: Callable[[Any], Any], executor: Executor) -> None:
        self._function, self._executor = function, executor
        self._scopes: set[CancelScope] = set()
        self._shares_memory = isinstance(executor, ThreadPoolExecutor)
        if not self._shares_memory:
            is_here = isinstance(executor, LocalPool | ProcessPoolExecutor)
            packed = _packed((function, operations.definitions))
            self._context = None if is_here else build_id(), loaded_plugins(), packed

    def send(self, items: list[Any]) -> Future[Any]:
        if not self._shares_memory:
            return self._executor.submit(_run_in_worker, *self._context, _packed(items))
        self._scopes.add(scope := CancelScope())
        future = self._executor.submit(_run_chunk, self._function, items, scope)
        future.add_done_callback(lambda _: self._scopes.discard(scope))
        return future

    def unpack(self, answer: Any) -> ChunkResult:
        done: ChunkResult = answer if self._shares_memory else cloudpickle.loads(answer)
        return done

    def cancel(self) -> None:
        for scope in self._scopes.copy():
            scope.cancel()


def _packed(value: object) -> bytes:
    try:
        return bytes(cloudpickle.dumps(value))
    except Exception as error:
        raise InputError(f"the work cannot be sent to another process: {error}.") from None


def _run_in_worker(
    sender: str | None, plugins: tuple[Plugin, ...], packed: bytes, items: bytes
) -> bytes:
    """Run a chunk in a worker. Nothing is unpickled before the plug-ins have been loaded."""
    if sender:
        check_build_id(sender, build_id())
    scope = CancelScope()
    with unwinding_on_sigterm(), following_dask_cancellation(scope):
        done = _run_chunk(_function(plugins, packed), cloudpickle.loads(items), scope)
    return _packed(done)


@lru_cache(maxsize=1)
def _function(plugins: tuple[Plugin, ...], packed: bytes) -> Any:
    run_plugins(plugins)
    function, definitions = cloudpickle.loads(packed)
    for name, definition in definitions.items():
        operations.define_operation(name, definition)
    return function


def _run_chunk(function: Callable[[Any], Any], items: list[Any], scope: CancelScope) -> ChunkResult:
    started, results = monotonic(), []
    try:
        with scope:
            for item in items:
                if not scope.is_cancelled:
                    results.append(function(item))
    except Exception as error:
        release_frames(error)
        return results, error, monotonic() - started
    # Dask may want a cancelled task after all, and must not take half of its work for the whole.
    if scope.is_cancelled:
        return [], GaveUp("the work was cancelled."), 0
    return results, None, monotonic() - started
