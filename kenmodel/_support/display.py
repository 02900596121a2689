"""Display in Jupyter, for the layers that may not import `drawing`."""

from collections.abc import Callable, Iterable
from typing import Any

_painters: list[Callable[[Any], str | None]] = []


class Pictured:
    """A value that Jupyter shows as SVG, drawn by the function given to `paint_with`."""

    def _repr_svg_(self) -> str | None:
        return _painters[-1](self)


def paint_with(painter: Callable[[Any], str | None]) -> None:
    """Install the function that gives a value's SVG, or None if it has no picture."""
    _painters.append(painter)


def html_table(
    title: str, headings: Iterable[str], rows: Iterable[Iterable[object]], notes: Iterable[str] = ()
) -> str:
    """A table with a caption and notes, all escaped."""
    from html import escape

    def line(tag: str, cells: Iterable[object]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(str(cell))}</{tag}>" for cell in cells) + "</tr>"

    body = "".join(line("td", row) for row in rows)
    return (  # The class keeps MathJax from taking two dollar signs for a formula.
        f'<div class="tex2jax_ignore mathjax_ignore"><table><caption>{escape(title)}</caption>'
        f"<thead>{line('th', headings)}</thead><tbody>{body}</tbody></table>"
        + "".join(f"<p>{escape(note)}</p>" for note in notes)
        + "</div>"
    )
