"""Dispatches requests to jobs. A job is a function whose arguments are its request's fields."""

from collections.abc import Callable

from pydantic import ValidationError, validate_call
from pydantic_core import from_json

from kenmodel import InputError, KenmodelError
from kenmodel.errors import OUT_OF_MEMORY, why_stopped
from kenmodel.web.server import assistance, laboratory, pictures, puzzles
from kenmodel.web.server.replies import Reply, error_reply, reply_of

_FUNCTIONS: tuple[Callable[..., object], ...] = (
    puzzles.catalogue,
    puzzles.decode,
    puzzles.read,
    puzzles.generate,
    puzzles.write,
    pictures.scan,
    assistance.judge,
    assistance.combinations,
    assistance.check,
    assistance.hint,
    laboratory.compare,
    laboratory.trace,
    laboratory.export,
)
JOBS = {function.__name__: validate_call(function) for function in _FUNCTIONS}


def perform(name: str, body: bytes) -> Reply:
    """Run a job on a request's body."""
    if name not in JOBS:
        return error_reply(404, f"there is no such route. The routes are {', '.join(JOBS)}.")
    try:
        return reply_of(JOBS[name](**_fields(body)))
    except ValidationError as error:
        first = error.errors()[0]
        return error_reply(400, f"{'.'.join(map(str, first['loc']))}: {first['msg']}")
    except InputError as error:
        return error_reply(400, error.cause, error.line)
    except KenmodelError as error:
        return error_reply(422, str(error))
    except OUT_OF_MEMORY as error:
        return error_reply(503, why_stopped(error) + ".")


def _fields(body: bytes) -> dict[str, object]:
    try:
        fields = from_json(body, allow_inf_nan=False)
    except ValueError as error:
        raise InputError(f"the request is not JSON: {error}.") from None
    if not isinstance(fields, dict):
        raise InputError("the request must be a JSON object.")
    return fields
