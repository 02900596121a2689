"""`kenmodel list`"""

import re
import sys
from collections.abc import Iterator

from kenmodel.backends.registry import automatic_choice, listings, why_unavailable
from kenmodel.cli import results
from kenmodel.cli.options import Json
from kenmodel.cli.output import json_line, printable
from kenmodel.exporting.targets import TARGETS
from kenmodel.formats import FORMATS, bundled
from kenmodel.loading import load
from kenmodel.plugins import plugin_models
from kenmodel.rules.rule import registered_rules


def listing(as_json: Json = False) -> None:
    """List the backends, the formats, the rules, the bundled puzzles and plug-ins' models.

    Example: kenmodel list
    """
    sections: dict[str, list[dict[str, object]]] = {
        "backends": list(_backends()),
        "formats": [{"name": each.name, "summary": each.summary} for each in FORMATS.values()],
        "exports": [{"name": each.name, "summary": each.summary} for each in TARGETS.values()],
        "rules": list(_rules()),
        "puzzles": [{"name": name, "summary": load(name).title} for name in bundled()],
        "models": [
            {"name": k, "summary": results.model_size(v)} for k, v in plugin_models().items()
        ],
    }
    if as_json:
        sys.stdout.write(json_line(sections))
        return
    sections["puzzles"] = list(_by_size(sections["puzzles"]))
    width = max(len(str(item["name"])) for items in sections.values() for item in items)
    blocks = [
        [title.capitalize(), *[f"  {item['name']:{width}}  {item['summary']}" for item in items]]
        for title, items in sections.items()
        if items
    ]
    print("\n\n".join("\n".join(map(printable, block)) for block in blocks))


def _by_size(puzzles: list[dict[str, object]]) -> Iterator[dict[str, object]]:
    """The graded collection takes a line a size, after the other puzzles."""
    from kenmodel.explaining import DIFFICULTIES

    graded: dict[str, list[tuple[str, int]]] = {}
    for puzzle in puzzles:
        if match := re.fullmatch(r"(\d+x\d+)-([a-z]+)-(\d+)", str(puzzle["name"])):
            graded.setdefault(match[1], []).append((match[2], int(match[3])))
        else:
            yield puzzle
    for size, found in graded.items():
        grades, numbers = zip(*found, strict=True)
        in_order = ", ".join(grade for grade in DIFFICULTIES if grade in grades)
        yield {"name": f"{size}-GRADE-N", "summary": f"{in_order}; N from 1 to {max(numbers)}"}


def _rules() -> Iterator[dict[str, object]]:
    for name, rule in registered_rules().items():
        yield {"name": name, "summary": (rule.__doc__ or "").strip().partition("\n")[0]}


def _backends() -> Iterator[dict[str, object]]:
    yield {"name": "auto", "summary": f"the default; here, {automatic_choice()}", "available": True}
    for name, entry in listings().items():
        reason = why_unavailable(name)
        yield {"name": name, "summary": reason or entry.summary, "available": reason is None}
