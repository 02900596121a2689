"""Evidence for a verdict that can be checked without trusting our solvers."""

from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from kenmodel._support.deadline import Deadline
from kenmodel._support.files import StrPath, reason_for, replacing
from kenmodel._support.importing import import_optional
from kenmodel.backends.base import Run
from kenmodel.backends.child import in_child
from kenmodel.compiler.encodings.encoding import Encoding
from kenmodel.compiler.encodings.languages.dimacs import DIMACS
from kenmodel.errors import STOPS, InputError, VerificationError, why_stopped
from kenmodel.exporting.compression import write_lines
from kenmodel.exporting.export import bounded, choose_encoding, exported, first_assignment
from kenmodel.model import Model
from kenmodel.puzzle import Puzzle
from kenmodel.solving.checking.check import Verdict, verdict_of
from kenmodel.solving.portfolio import solve_in_turns
from kenmodel.solving.result import Result

_SOLUTIONS = ("solution.txt", "other-solution.txt")
_CNF, _PROOF, _README = "puzzle.cnf", "proof.drat", "README.txt"
CHECK_COMMAND = (
    'python -c "import dratify as d; '
    f"ok = d.check_proof(d.parse_dimacs_file('{_CNF}'), open('{_PROOF}').read()).ok; "
    "print('VERIFIED' if ok else 'NOT VERIFIED'); raise SystemExit(not ok)\""
)
_HOW_TO_CHECK = (
    f"{_PROOF} is a DRAT proof that {_CNF} is unsatisfiable. In this folder, run",
    "",
    f"    drat-trim {_CNF} {_PROOF}",
    "",
    "or, after `pip install dratify`,",
    "",
    f"    {CHECK_COMMAND}",
)
_TIGHTENED = "Tightening removed some values before encoding, and the proof does not cover that."
_CLAIMS = {
    "unique": (
        f"The only solution is the one in {_SOLUTIONS[0]}.",
        f"{_CNF} states the puzzle, and ends by ruling out that solution.",
        *_HOW_TO_CHECK,
    ),
    "unsatisfiable": ("There is no solution.", f"{_CNF} states the puzzle.", *_HOW_TO_CHECK),
    "ambiguous": (f"There is more than one solution: see {' and '.join(_SOLUTIONS)}.",),
}
_CLAIMS_OF_OPTIMA = {
    "unique": (
        f"The only optimal solution is the one in {_SOLUTIONS[0]}.",
        f"{_CNF} asks for another solution of the model that is at least as good.",
        *_HOW_TO_CHECK,
    ),
    "ambiguous": (
        f"There is more than one optimal solution: see {' and '.join(_SOLUTIONS)}.",
        f"{_CNF} asks for a solution of the model that is better than those.",
        *_HOW_TO_CHECK,
    ),
}


def certify(
    problem: Puzzle | Model,
    folder: StrPath,
    *,
    timeout: float | None = None,
    encoding: str | None = None,
) -> Verdict:
    """Write the evidence for the verdict that is returned. If it is "unknown", write nothing.

    For "unique" and "unsatisfiable" that is a CNF and a DRAT proof; `README.txt` in the folder
    has the command that checks it. For "ambiguous" it is two solutions. If there is an objective,
    only optimal solutions count, and the proof shows too that there is no better one. `encoding` is
    as for `export`, such as "amo=ladder,cages=adder".
    """
    chosen = choose_encoding(DIMACS, encoding, None)
    deadline = Deadline(timeout)
    result = solve_in_turns(problem, 2, deadline)
    verdict = verdict_of(result)
    if verdict == "unknown":
        return verdict
    files: dict[str, Iterable[str]] = {
        name: _solution_lines(problem, solution)
        for name, solution in zip(_SOLUTIONS, result.solutions, strict=False)
    }
    if result.exhausted or result.optimal:
        try:
            files |= _formula_and_proof(problem, result, chosen, deadline)
        except STOPS as stop:
            why_stopped(stop)  # Raises what only looks like a stop.
            return "unknown"
    claim, *details = (_CLAIMS_OF_OPTIMA if result.optimal else _CLAIMS)[verdict]
    caveat = [_TIGHTENED] if chosen.tighten and _CNF in files else []
    _write(Path(folder), files | {_README: (claim, *caveat, *details)})
    return verdict


def files_of(folder: StrPath) -> list[Path]:
    """Every file that a certificate in this folder may write or remove."""
    return [Path(folder, name) for name in (_README, _CNF, _PROOF, *_SOLUTIONS)]


def _solution_lines(problem: Puzzle | Model, solution: Any) -> list[str]:
    if isinstance(problem, Puzzle):
        return [" ".join(map(str, row)) for row in solution]
    return [f"{problem.names[v]!r} = {x}" for v, x in zip(problem.outputs, solution, strict=True)]


def _formula_and_proof(
    problem: Puzzle | Model, result: Result[Any], encoding: Encoding[Any], deadline: Deadline
) -> dict[str, Iterable[str]]:
    missing = "a proof needs python-sat"
    refutation = import_optional("kenmodel.backends.sat_proof", "refutation", missing)
    exclude = result.count == 1 and first_assignment(result)
    if isinstance(problem, Model) and result.count != 1:
        best = result.assignments
        problem = bounded(problem, best[0], strictly=True) if best else problem.without_objective()
    made = exported(problem, DIMACS, encoding, exclude, deadline)
    proofs = list(in_child(refutation, made.instance, run=Run(deadline, None)))
    if not proofs:
        raise VerificationError("the solvers disagree: the formula to be refuted has a solution.")
    return {_CNF: made.lines, _PROOF: proofs[0]}


def _write(folder: Path, files: dict[str, Iterable[str]]) -> None:
    """The claim is removed first and written last, so it never stands beside stale evidence."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        _remove_earlier_certificate(folder, files)
    except OSError as error:
        raise InputError(f"cannot write: {reason_for(error)}.", str(folder)) from None
    with ExitStack() as unless_complete:
        for name, lines in files.items():
            with replacing(folder / name) as stream:
                write_lines(lines, stream)
            unless_complete.callback((folder / name).unlink, missing_ok=True)
        unless_complete.pop_all()


def _remove_earlier_certificate(folder: Path, names: Iterable[str]) -> None:
    readme = folder / _README
    claims = tuple(claim[0].encode() for claim in (*_CLAIMS.values(), *_CLAIMS_OF_OPTIMA.values()))
    if readme.exists() and readme.read_bytes().startswith(claims):
        for file in files_of(folder):
            file.unlink(missing_ok=True)
    elif taken := [name for name in names if (folder / name).exists()]:
        raise InputError(f"it has a {taken[0]} of its own. Choose another folder.", str(folder))
