"""What a worker hands back to the server."""

import json
from typing import NamedTuple


class Reply(NamedTuple):
    """An HTTP response, as plain data."""

    status: int
    content: bytes
    media_type: str


def answer(data: object, status: int = 200) -> Reply:
    """JSON, or a file to download if the data is bytes."""
    if isinstance(data, bytes):
        return Reply(status, data, "application/octet-stream")
    return Reply(status, json.dumps(data, separators=(",", ":")).encode(), "application/json")


def refusal(status: int, cause: str, line: int | None = None) -> Reply:
    """An error for the user, and the line of their text that it is on."""
    return answer({"error": cause, "line": line}, status)
