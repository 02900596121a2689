"""The game as one HTML file, with its styles, scripts and puzzles inside."""

import gzip
import json
import re
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from html import escape
from pathlib import Path
from typing import Any

from kenmodel.errors import Unsupported
from kenmodel.explaining import explain
from kenmodel.puzzle import Grid, Puzzle
from kenmodel.solving.checking.check import Verdict
from kenmodel.solving.solve import solve
from kenmodel.web.page import STATIC
from kenmodel.web.page.hints import step_record
from kenmodel.web.page.pack import MOST_WAYS, packed, stated

_SECONDS_TO_LIST = 10
_DIGEST_LENGTH = 32
_ICON_LINKS = "icons.svg#", "#icon-"
_SERVED_ONLY = re.compile(r" *<!-- served -->.*?<!-- /served -->\n?", re.DOTALL)
_STYLE_SHEET = re.compile(r' *<link rel="stylesheet" href="(.+?)">\n')
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "(.+?)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async )?\w+ (\w+))", re.MULTILINE)


def game_record(
    puzzle: Puzzle, solution: Grid | None, verdict: Verdict, helps: bool, timeout: float | None
) -> dict[str, Any]:
    """The file's data for one puzzle. Without helps, it never includes a solution.

    The rules' tables could give a solution away too, so a contest holds only the digests of its
    solutions, wherever they can all be listed.
    """
    if not helps and (grids := _all_solutions(puzzle, solution, verdict, timeout)):
        record = stated(puzzle)
        digests = sorted(_digest(record["text"], grid) for grid in grids)
        return record | {"pack": {"verdict": verdict, "solution": None, "digests": digests}}
    record = packed(puzzle, verdict, solution if helps else None)
    pack = record["pack"]
    unlisted = [rule["name"] for rule in pack["rules"] if rule.get("table", 0) is None]
    if unlisted and verdict != "unique":
        raise Unsupported(
            f"{unlisted[0]} has too many ways to list, so a file can judge it only against the "
            "solution, but that is not known to be unique. Use `kenmodel play`."
        )
    if helps:
        steps = explain(puzzle, timeout=timeout).steps
        pack["steps"] = [step_record(step, puzzle) for step in steps]
    return record


def _all_solutions(
    puzzle: Puzzle, solution: Grid | None, verdict: Verdict, timeout: float | None
) -> Sequence[Grid]:
    """Every solution, or none if they are too many or not all found in time."""
    if solution and verdict == "unique":
        return [solution]
    seconds = _SECONDS_TO_LIST if timeout is None else timeout
    result = solve(puzzle, limit=MOST_WAYS + 1, timeout=seconds)
    return result.solutions if result.exhausted else ()


def _digest(text: str, grid: Grid) -> str:
    """A hash of the whole grid, since the hash of a part could be reversed by brute force."""
    digits = ",".join(str(digit) for row in grid for digit in row)
    return sha256(f"{text}{digits}".encode()).hexdigest()[:_DIGEST_LENGTH]


def single_file(games: Sequence[dict[str, Any]], title: str, *, helps: bool) -> bytes:
    """The served page, less its menu and laboratory. Its policy forbids every request."""
    page = _SERVED_ONLY.sub("", _text("index.html"))
    style = "".join(map(_text, _STYLE_SHEET.findall(page)))
    script = _bundled(STATIC / "scripts" / "standalone.js").replace(*_ICON_LINKS)
    icons = _text("icons.svg").replace(' id="', ' id="icon-')  # The tools have the plain ids.
    policy = (
        f"default-src 'none'; script-src {_hash(script)}; style-src {_hash(style)}; img-src data:; "
        "base-uri 'none'; form-action 'none'"
    )
    # Compressed, no title can be taken for markup, and a glance at the source spoils nothing.
    contents = json.dumps({"title": title, "helps": helps, "games": games}, separators=(",", ":"))
    data = b64encode(gzip.compress(contents.encode(), mtime=0)).decode()
    head = (
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        f"<title>{escape(title)}</title>\n"
        f'<link rel="icon" href="data:image/svg+xml;base64,{_base64("icon.svg")}">\n'
        f"<style>{style}</style>\n"
    )
    foot = (
        f'<div class="unseen" aria-hidden="true">{icons}</div>\n'
        f'<script id="contents" type="application/gzip">{data}</script>\n'
        f'<script type="module">{script}</script>\n'
    )
    page = _STYLE_SHEET.sub("", page).replace(*_ICON_LINKS)
    return page.replace("</body>", f"{foot}</body>").replace("</head>", f"{head}</head>").encode()


def _bundled(entry: Path) -> str:
    """Join our acyclic ES modules into one script, since a browser imports none from a disk."""
    names: dict[Path, str] = {}
    parts: list[str] = []

    def include(path: Path) -> str:
        if path not in names:
            source = _IMPORT.sub(
                lambda found: (
                    f"const {found[1]} = {include((path.parent / found[2]).resolve())};\n"
                ),
                path.read_text("utf-8"),
            )
            body = f"{_EXPORT.sub('', source)}return {{ {', '.join(_EXPORT.findall(source))} }};"
            names[path] = f"module{len(names)}"
            parts.append(f"const {names[path]} = await (async () => {{\n{body}\n}})();\n")
        return names[path]

    include(entry)
    return "".join(parts)


def _text(name: str) -> str:
    return (STATIC / name).read_text("utf-8")


def _base64(name: str) -> str:
    return b64encode(_text(name).encode()).decode()


def _hash(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
