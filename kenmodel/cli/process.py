"""The command as a process: its environment, the signals that stop it, and its end."""

import _thread
import atexit
import gc
import os
import signal
import sys
from contextlib import suppress
from time import sleep

from kenmodel._support.files import remove_temporary_files
from kenmodel.cli import streams
from kenmodel.cli.output import Exit, complain

_SIGNALS = [
    getattr(signal, name)
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
    if hasattr(signal, name)
]
_OBJECTS_PER_COLLECTION = 20_000
_SECONDS_TO_UNWIND = 0.6
_SECONDS_TO_ANNOUNCE = 0.3


def main() -> None:
    """Run the command line."""
    stop = _SignalHandler()
    try:
        stop.listen()
        streams.prepare()
        # OR-Tools imports NumPy, whose BLAS would reserve a thread and a buffer for every core.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")  # More spend time, and save little.
        gc.set_threshold(_OBJECTS_PER_COLLECTION)  # We make many objects, and few cycles.
        atexit.register(gc.freeze)  # Collecting a solver's leftovers only delays the end.
        from kenmodel.cli.app import run  # This is slow, so Ctrl-C must work by now.

        code = run()
    except BaseException as error:  # Libraries turn an interrupt into errors of their own.
        if not (stop.signal or isinstance(error, KeyboardInterrupt)):
            raise
        code = Exit.INTERRUPTED
    finally:
        stop.stop_listening()
    if code == Exit.INTERRUPTED or (code and stop.signal):
        stop.announce()
        code = stop.code
    threads = sys.modules.get("kenmodel.backends.threads")
    if threads and threads.solver_still_running():
        os._exit(code)  # Shutting Python down under a running solver can crash it.
    sys.exit(code)


class _SignalHandler:
    """Each signal unwinds the command as Ctrl-C does. If that takes too long, it is cut short."""

    def __init__(self) -> None:
        self.signal = 0
        self._announced = False
        self._announcing = _thread.allocate_lock()  # Held until the announcement is out.
        self._announcing.acquire()
        self._earlier = {number: signal.getsignal(number) for number in _SIGNALS}

    @property
    def code(self) -> int:
        return 128 + (self.signal or signal.SIGINT)

    def listen(self) -> None:
        with suppress(ValueError):  # Only the main thread may.
            for number, handler in self._earlier.items():
                if handler != signal.SIG_IGN:  # As under `nohup`.
                    signal.signal(number, self._on_signal)

    def stop_listening(self) -> None:
        if not self.signal:
            with suppress(ValueError, TypeError):
                for number, handler in self._earlier.items():
                    signal.signal(number, handler)

    def announce(self) -> None:
        if not self._announced:
            self._announced = True
            complain("Interrupted." if self.code == Exit.INTERRUPTED else "Terminated.")
            self._announcing.release()

    def _on_signal(self, number: int, _: object) -> None:
        if self.signal:  # A second one would break off the clearing up.
            return
        self.signal = number
        with suppress(RuntimeError):  # `threading` takes locks, which a handler must not.
            _thread.start_new_thread(self._force_exit, ())
        raise KeyboardInterrupt

    def _force_exit(self) -> None:
        """End the process if unwinding is slow. Its children end by themselves when it does."""
        sleep(_SECONDS_TO_UNWIND)
        try:
            remove_temporary_files()
            _thread.start_new_thread(self.announce, ())  # Standard error may be a full pipe.
            self._announcing.acquire(timeout=_SECONDS_TO_ANNOUNCE)
        finally:
            os._exit(self.code)
