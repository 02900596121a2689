"""How values from the lowest floors show themselves in Jupyter, knowing nothing of pictures."""

from collections.abc import Callable, Iterable
from typing import Any

_painters: list[Callable[[Any], str | None]] = []


class Pictured:
    """Shown by the painter that the package installs, which keeps the imports one-way."""

    def _repr_svg_(self) -> str | None:
        return _painters[-1](self)


def paint_with(painter: Callable[[Any], str | None]) -> None:
    """Install the function that gives a value's SVG, or None if it has no picture."""
    _painters.append(painter)


def html_table(
    title: str, headings: Iterable[str], rows: Iterable[Iterable[object]], notes: Iterable[str] = ()
) -> str:
    """Whatever is in a cell stays text."""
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
