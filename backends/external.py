"""Outside programs: export, run, decode."""

import os
import re
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Self

from kenmodel._support.files import reason_for
from kenmodel.backends import external_supervisor
from kenmodel.backends.base import Backend, Run
from kenmodel.backends.child import how_it_ended, start_python
from kenmodel.backends.external_counts import counts_in
from kenmodel.backends.options import Options
from kenmodel.backends.shuffling import with_seed
from kenmodel.backends.threads import in_thread
from kenmodel.compiler.encodings.encoding import Encoding
from kenmodel.compiler.encodings.exclusion import excluding
from kenmodel.compiler.encodings.languages.dimacs import DIMACS
from kenmodel.compiler.encodings.languages.language import Language, lines_of
from kenmodel.compiler.encodings.languages.minizinc import MINIZINC
from kenmodel.compiler.encodings.languages.mps import MPS
from kenmodel.compiler.encodings.languages.opb import OPB
from kenmodel.compiler.encodings.languages.smtlib import SMTLIB
from kenmodel.compiler.encodings.languages.variable_map import VariableMap
from kenmodel.compiler.target import Target
from kenmodel.errors import GaveUp, InputError, Unsupported
from kenmodel.model import Assignment, Model

_ANSWER = "answer.txt"
_STATISTICS_ARGUMENT = re.compile(r"(-s|-st|--stats)($|[=0-9])")  # clasp refuses a second one.


class Convention(NamedTuple):
    """What a program reads, and the arguments around the file's name."""

    language: Language
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    statistics: str = ""
    """The argument that makes it print its counts, if it needs one."""


PROGRAMS = {
    "cadical": Convention(DIMACS),
    "minisat": Convention(DIMACS, after=(_ANSWER,)),
    "glpsol": Convention(MPS, ("--freemps",), ("-w", _ANSWER)),
    "cbc": Convention(MPS, after=("solve", "solu", _ANSWER)),
    "clasp": Convention(OPB, statistics="--stats"),
    "minizinc": Convention(MINIZINC),
    "z3": Convention(SMTLIB, statistics="-st"),
}


def summary() -> str:
    """The backend's line in `kenmodel list`."""
    found = ", ".join(filter(shutil.which, PROGRAMS)) or "none"
    return f"external:PROGRAM runs an outside solver; found here: {found}"


@dataclass
class External(Backend):
    """`external:PROGRAM[,arg=WORD…,seed=N,OPTION…]`. One not in the table must read DIMACS."""

    program: str
    convention: Convention
    encoding: Encoding[Any]
    seed: int = 0

    @classmethod
    def from_options(cls, options: Options) -> Self:
        name = options.first()
        if name is None:
            raise InputError(
                f"external needs a program: one of {', '.join(PROGRAMS)}, or the path of a "
                "SAT solver. For example, external:cadical"
            )
        program = shutil.which(Path(name).expanduser() if name.startswith("~/") else name)
        if program is None:
            raise Unsupported(f"the program {name!r} is not installed, or cannot be run.")
        convention = PROGRAMS.get(Path(program).stem.lower(), Convention(DIMACS))
        given = options.each("arg")
        if convention.statistics and not any(map(_STATISTICS_ARGUMENT.match, given)):
            given.append(convention.statistics)
        convention = convention._replace(before=(*given, *convention.before))
        encoding = convention.language.encoding.from_options(options, tighten=True)
        return cls(str(Path(program).absolute()), convention, encoding, options.number("seed", 0))

    def target(self) -> Target:
        return self.encoding.target()

    def solutions(self, model: Model, run: Run) -> Iterator[Assignment]:
        return with_seed(self.seed, self._solutions, model, run)

    def _solutions(self, model: Model, run: Run) -> Iterator[Assignment]:
        language, before, after, _ = self.convention
        file = f"problem{language.suffixes[0]}"
        narrowed = model
        with _supervisor([self.program, *before, file, *after], run) as (folder, launch):
            while True:
                variables = self._write(narrowed, folder / file, run)
                (folder / _ANSWER).unlink(missing_ok=True)
                found = self._assignment(variables, folder, launch())
                for name, count in counts_in(
                    (folder / external_supervisor.OUTPUT).read_bytes()
                ).items():
                    run.stats[name] = run.stats.get(name, 0) + count
                if found is None:
                    return
                yield found[: len(model.domains)]
                narrowed = excluding(narrowed, model.solution(found), self.target(), run.deadline)

    def _write(self, model: Model, path: Path, run: Run) -> VariableMap:
        document = self.convention.language.write(self.encoding.encode(model, run.deadline), ())
        try:
            with path.open("w", encoding="ascii", newline="\n") as stream:
                for line in document.lines(()):
                    run.deadline.check()
                    stream.write(f"{line}\n")
        except OSError as error:
            raise GaveUp(f"cannot write in {path.parents[1]}: {reason_for(error)}") from None
        if run.built_at is None:
            run.stats.update(document.sizes)
            run.built()
        return document.variables

    def _assignment(self, variables: VariableMap, folder: Path, code: int) -> Assignment | None:
        """None if the program says that there is none."""
        source = _ANSWER if _ANSWER in self.convention.after else external_supervisor.OUTPUT
        name = Path(self.program).name
        try:
            lines = lines_of((folder / source).read_bytes())
            answer = self.convention.language.read_answer(lines, variables)
            if answer.status == "unknown":
                raise GaveUp(f"{name} gave no verdict")
            return next(iter(answer.assignments), None)
        except (InputError, FileNotFoundError):
            errors = lines_of((folder / external_supervisor.ERRORS).read_bytes().strip())
            said = f": {errors[-1][:200]!r}" if errors else ""
            raise GaveUp(f"{name} gave no readable answer and {how_it_ended(code)}{said}") from None


@contextmanager
def _supervisor(command: list[str], run: Run) -> Iterator[tuple[Path, Callable[[], int]]]:
    """A temporary folder, and a function that runs the command in it and returns its code."""
    supervisor = start_python(
        *("-I", "-S", external_supervisor.__file__, *command),
        bufsize=0,
        start_new_session=True,  # Ctrl-C must not stop it from clearing up.
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
    requests, replies = supervisor.stdin, supervisor.stdout
    assert requests and replies

    def send(request: bytes) -> None:
        with suppress(OSError):
            requests.write(request)

    def reply(failure: Exception) -> str:
        if line := in_thread(replies.readline, lambda: send(b"stop\n"), run.deadline):
            return line.decode()
        if (code := supervisor.wait()) < 0:
            raise GaveUp(f"the process that runs {command[0]} {how_it_ended(code)}")
        raise failure

    running: int | None = None

    def launch() -> int:
        nonlocal running
        send(b"run\n")
        failure = Unsupported(f"{command[0]} cannot be started.")
        running = int(reply(failure))
        (code, seconds), running = reply(failure).split(), None
        run.stats["child_cpu_seconds"] = float(seconds)
        return int(code)

    folder = None
    with supervisor:
        try:
            with run.uncharged():
                name = reply(GaveUp("no temporary folder could be made"))
            folder = Path(os.fsdecode(bytes.fromhex(name)))
            yield folder, launch
        finally:
            send(b"stop\n")
            with run.uncharged():
                if supervisor.wait() and folder:
                    _clear_up(folder, running)


def _clear_up(folder: Path, running: int | None) -> None:
    """What the supervisor would have done, had it not been killed."""
    if running:
        with suppress(OSError):
            if sys.platform == "win32":
                os.kill(running, signal.SIGTERM)
            else:
                os.killpg(running, signal.SIGKILL)
    shutil.rmtree(folder, ignore_errors=True)
