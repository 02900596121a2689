"""Our format for programs: JSON objects, one after another or in an array."""

from collections.abc import Iterator

from kenmodel.formats.building import Draft
from kenmodel.formats.records import to_json
from kenmodel.formats.text import Head, Text
from kenmodel.puzzle import Puzzle

# Every text but a Keen ID passes through `recognises`, so the JSON parser is imported late.


def recognises(head: Head) -> bool:
    start = "".join("".join(head.body[:2]).split())
    return start.startswith(("{", "[{", "[]")) or any(
        line.startswith('{"version"') for line in head.body
    )


def read(text: Text) -> Iterator[Draft]:
    from kenmodel.formats.json_stream import JsonStream

    return JsonStream(text.pieces).drafts()


def write(puzzle: Puzzle) -> str:
    import json

    return json.dumps(to_json(puzzle), separators=(",", ":")) + "\n"
