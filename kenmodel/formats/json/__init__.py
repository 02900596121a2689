"""Our format for programs: JSON objects, one after another or in an array."""

import re
from collections.abc import Iterator

from kenmodel.formats.json.records import to_json
from kenmodel.formats.reading.building import Draft
from kenmodel.formats.reading.comments import uncommented
from kenmodel.formats.reading.text import Head, Text
from kenmodel.puzzle import Puzzle

_KEY_OF_OURS = r'(?:[\[{].*)?"(?:version|cages|operation)"\s*+:'

# Every text but a Keen ID passes through `recognises`, so the JSON parser is imported late.


def recognises(head: Head) -> bool:
    start = "".join("".join(map(uncommented, head.body[:2])).split())
    return start.startswith(("{", "[{", "[]")) or any(
        '"' in line and re.match(_KEY_OF_OURS, line, re.IGNORECASE) for line in head.body
    )


def read(text: Text) -> Iterator[Draft]:
    from kenmodel.formats.json.stream import JsonStream

    return JsonStream(text).drafts()


def write(puzzle: Puzzle) -> str:
    import json

    return json.dumps(to_json(puzzle), separators=(",", ":")) + "\n"
