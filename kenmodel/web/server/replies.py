"""HTTP responses as plain data, which a worker process can return to the server."""

import json
from typing import NamedTuple


class Reply(NamedTuple):
    """An HTTP response, as plain data."""

    status: int
    content: bytes
    media_type: str


def reply_of(data: object, status: int = 200) -> Reply:
    """A JSON response, or a file to download if the data is bytes."""
    if isinstance(data, bytes):
        return Reply(status, data, "application/octet-stream")
    return Reply(status, json.dumps(data, separators=(",", ":")).encode(), "application/json")


def error_reply(status: int, cause: str, line: int | None = None) -> Reply:
    """An error message for the user, with the line of their text that caused it."""
    return reply_of({"error": cause, "line": line}, status)
