"""The keys under which journals hold their runs."""

import os
from collections.abc import Iterable
from dataclasses import fields
from hashlib import file_digest, sha256
from pathlib import Path
from typing import NamedTuple

from kenmodel._support.fingerprints import fingerprint, package_digest
from kenmodel.backends.base import Backend, name_of
from kenmodel.backends.csp import Csp
from kenmodel.backends.csp.roles import plugin_functions
from kenmodel.backends.external import External
from kenmodel.backends.registry import find_backend
from kenmodel.benchmarking.versions import versions
from kenmodel.model import Model
from kenmodel.plugins import plugin_modules
from kenmodel.puzzle import Puzzle
from kenmodel.rules import operations
from kenmodel.rules.rule import is_built_in


class Key(NamedTuple):
    """A run is reused only for the same `work`. In a report it replaces those in its `slot`."""

    work: str
    """A digest of the problem, the backend and the limit, with all the code behind them."""
    slot: str
    """A digest of how those are named and stated, which outlasts an edit of their code."""

    @staticmethod
    def read(text: str) -> "Key":
        """A key with no slot is in one of its own."""
        work, _, slot = text.partition("-")
        return Key(work, slot or work)

    def __str__(self) -> str:
        return self.work if self.slot == self.work else "-".join(self)


def problem_key(name: str, problem: Puzzle | Model) -> Key:
    """The problem's part of a run's key. Its name, title and credit are no part of the work."""
    if isinstance(problem, Model):
        return _key(_model_fingerprint(problem), name, str(problem))
    stated = repr([getattr(problem, each.name) for each in fields(problem) if each.compare])
    # The text is much quicker to hash than the cages, but has only the names of their operations.
    cages = {each.operation if is_built_in(type(each)) else each for each in problem.all_cages}
    work = fingerprint((stated, cages, problem.rules), named=_looked_up_by_name())
    return _key(work, name, stated)


def backend_key(label: str, backend: str | Backend, limit: int | None) -> Key:
    """The backend's part of a run's key. It covers the label too, which may change hands."""
    solver = find_backend(backend)
    program = _program_digest(solver) if isinstance(solver, External) else "none"
    ours = package_digest("kenmodel"), package_digest("kenmodel.backends")
    behind = solver, program, ours, versions((name_of(solver),))
    named = _looked_up_by_name()
    if type(solver) is not Csp:  # Other code may name any function in the options of `csp:…`.
        named["csp"] = plugin_functions()
    work = program and fingerprint((label, limit, behind), named=named)
    return _key(work, label, name_of(solver), str(limit))


def repeat_key(key: Key, repeat: int) -> Key:
    """The key of a run's repeat. The first has the run's own, so more repeats can be added."""
    return joined([key, Key(str(repeat), str(repeat))]) if repeat else key


def joined(keys: Iterable[Key]) -> Key:
    """The key of a run from its parts, or of a benchmark from those of its runs."""
    return Key(*map(_digest, zip(*keys, strict=True)))


def _model_fingerprint(model: Model) -> str | None:
    """The model's fingerprint, without its `lineage`, which is a random identifier."""
    return fingerprint(model, ignoring=[model.lineage], named=_looked_up_by_name())


def _looked_up_by_name() -> dict[str, object]:
    """Users' operations, backends and functions, which a cage or a backend may only name."""
    backends = {
        (vars(found).get("name") or attribute).lower(): found
        for module in plugin_modules()
        for attribute, found in vars(module).items()
        if isinstance(found, type) and issubclass(found, Backend)
    }
    tables = backends, operations.definitions, plugin_functions()
    return {name: [table.get(name) for table in tables] for table in tables for name in table}


def _program_digest(backend: External) -> str | None:
    """The executable's digest. None for a script or one given a file, which may run anything."""
    given = (word.rpartition("=")[2] for word in backend.convention.before)
    try:
        with Path(backend.program).open("rb") as file:
            is_compiled = file.read(4).startswith((b"\x7fELF", b"MZ", b"\xcf\xfa", b"\xca\xfe"))
            if not is_compiled or any(map(os.path.exists, given)):
                return None
            file.seek(0)
            return file_digest(file, "sha256").hexdigest()
    except OSError:
        return None


def _key(work: str | None, *names: str) -> Key:
    """A key. Work that has no fingerprint gets a random one, and so is never reused."""
    return Key(work or os.urandom(12).hex(), _digest(names))


def _digest(texts: tuple[str, ...]) -> str:
    return sha256(ascii(texts).encode()).hexdigest()[:24]
