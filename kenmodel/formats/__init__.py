"""Puzzles and models to and from text. `docs/formats.md` describes each format."""

from kenmodel.formats.capacity import FormatWarning
from kenmodel.formats.json.records import from_json, to_json
from kenmodel.formats.registry import FORMATS, Format, find_format
from kenmodel.formats.sources import bundled
from kenmodel.formats.writing import dumps, save

__all__ = [
    "FORMATS",
    "Format",
    "FormatWarning",
    "bundled",
    "dumps",
    "find_format",
    "from_json",
    "save",
    "to_json",
]
