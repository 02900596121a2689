"""Hands chunks of work to an executor, a bounded number at a time."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, wait
from dataclasses import dataclass
from itertools import islice
from typing import Any, TypeVar

from kenmodel._support.deadline import NEVER, Deadline
from kenmodel.errors import FAILURES, GaveUp, KenmodelError
from kenmodel.solving.workers.cluster import LOST_SCHEDULER, has_lost_scheduler, workers_of
from kenmodel.solving.workers.pool import LocalPool
from kenmodel.solving.workers.transport import Dispatcher

T = TypeVar("T")
R = TypeVar("R")

_CHUNKS_A_WORKER = 8
_CHUNK_SECONDS = 0.1  # A task costs a few milliseconds on a cluster.
_LARGEST_CHUNK = 512
_MOST_TRIES = 3
_POLL_SECONDS = 0.1


@dataclass
class _Chunk:
    items: list[Any]
    future: Future[Any]
    tries: int = 1
    results: list[Any] | None = None
    error: Exception | None = None


def in_order(
    function: Callable[[T], R],
    items: Iterable[T],
    executor: Executor | None,
    *,
    on_arrival: Callable[[R], object] = lambda _: None,
    deadline: Deadline = NEVER,
    largest_chunk: int = _LARGEST_CHUNK,
) -> Generator[R, None, None]:
    """Yield `function(item)` for each item, once. With no executor, it runs here.

    `on_arrival` hears of each result as soon as it is in. Closing the generator cancels the rest.
    """
    if executor is None:
        for result in map(function, items):
            on_arrival(result)
            yield result
        return
    window = _Window(Dispatcher(function, executor), executor, iter(items), largest_chunk)
    try:
        while window.fill():
            while window.chunks[0].results is None:
                deadline.check()
                wait([window.chunks[0].future], _POLL_SECONDS)  # On Windows, for Ctrl-C too.
                window.collect(on_arrival)
            chunk = window.chunks.popleft()
            yield from chunk.results or ()
            if chunk.error:
                raise chunk.error
    finally:
        window.cancel()


class _Window:
    """The chunks that have been submitted. Their size adapts, so that each takes about 0.1 s."""

    def __init__(
        self, dispatcher: Dispatcher, executor: Executor, items: Iterator[Any], largest_chunk: int
    ) -> None:
        self.chunks: deque[_Chunk] = deque()
        self._dispatcher, self._executor, self._items = dispatcher, executor, items
        self._size, self._largest = 1, largest_chunk
        self._workers = workers_of(executor)

    def fill(self) -> bool:
        room = _CHUNKS_A_WORKER * self._workers()
        while len(self.chunks) < room and (items := list(islice(self._items, self._size))):
            self.chunks.append(_Chunk(items, self._sent(items)))
        return bool(self.chunks)

    def collect(self, on_arrival: Callable[[Any], object]) -> None:
        is_cut_off = has_lost_scheduler(self._executor)
        out = (each for each in self.chunks if each.results is None)
        for chunk in [each for each in out if is_cut_off or each.future.done()]:
            try:
                chunk.results, chunk.error, seconds = self._dispatcher.unpack(
                    chunk.future.result(0)
                )
            except (Exception, CancelledError) as failure:
                self._recover(chunk, failure)
                continue
            fitting = int(len(chunk.items) * _CHUNK_SECONDS / max(seconds, 1e-6))
            self._size = max(1, min(fitting, 2 * self._size, self._largest))
            for result in chunk.results:
                on_arrival(result)
        self.fill()  # Workers may have joined.

    def cancel(self) -> None:
        unfinished = [chunk.future for chunk in self.chunks if not chunk.future.done()]
        self._dispatcher.cancel()
        if unfinished and isinstance(self._executor, LocalPool):
            self._executor.shutdown()
        for future in () if has_lost_scheduler(self._executor) else unfinished:
            future.cancel()

    def _sent(self, items: list[Any]) -> Future[Any]:
        """Submit a chunk. A failure is put in its future, so that earlier results come first."""
        try:
            return self._dispatcher.send(items)
        except FAILURES:
            raise
        except Exception as error:
            refused: Future[Any] = Future()
            refused.set_exception(error)
            return refused

    def _recover(self, chunk: _Chunk, failure: BaseException) -> None:
        """Retry a lost chunk on our own pool, or else record the error. Dask retries by itself."""
        is_lost = isinstance(failure, BrokenExecutor) and isinstance(self._executor, LocalPool)
        if is_lost and chunk.tries < _MOST_TRIES:
            chunk.tries += chunk is self.chunks[0]
            chunk.future = self._sent(chunk.items)
            return
        chunk.results = []
        if isinstance(failure, KenmodelError):
            chunk.error = failure
            return
        cause = f"the workers failed: {str(failure) or type(failure).__name__}"
        if isinstance(failure, BrokenExecutor) or type(failure).__name__ == "KilledWorker":
            cause = "a worker process was killed, perhaps for lack of memory"
        elif has_lost_scheduler(self._executor):
            cause = LOST_SCHEDULER
        chunk.error = GaveUp(
            f"{cause.rstrip('.')}. The results so far are complete and in order; the rest were "
            "not done."
        )
