"""A table of text, and each way to write one. Whatever is in a cell stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from textwrap import wrap

from kenmodel._support.display import html_table

_MARKDOWN_SIGNS = re.compile(r"([\\`*_\[\]<>|&~$#!])")
_LATEX = {sign: f"\\{sign}" for sign in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "*": "{*}",
    "×": r"$\times$",
    "†": r"$^\dagger$",
    "±": r"$\pm$",
    "–": "--",
}
_LATEX_NOTE_WIDTH = 50  # A longer line would stretch the last column of a narrow table.


@dataclass(frozen=True)
class TextTable:
    """`print` it, show it in Jupyter, or take its `markdown()`, `csv()` or `latex()`."""

    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    numbers: range
    """The columns that hold figures."""
    notes: Sequence[str] = ()

    def markdown(self) -> str:
        rule = "".join("|--:" if is_number else "|---" for is_number in self._is_number()) + "|"
        lines = [f"## {markdown_text(self.title)}", "", _markdown_row(self.headings), rule]
        lines += map(_markdown_row, self.rows)
        return (
            "\n".join(lines) + "\n" + "".join(f"\n{markdown_text(note)}\n" for note in self.notes)
        )

    def csv(self) -> str:
        """Figures are bare numbers, with their marks and their spread in columns of their own."""
        columns = [
            [heading, *[row[at] for row in self.rows]] for at, heading in enumerate(self.headings)
        ]
        for at in self.numbers:
            heading, *cells = columns[at]
            figures, marks, spreads = ([part[n] for part in map(_parts, cells)] for n in range(3))
            columns[at] = [heading, *figures]
            for name, extra in ("mark", marks), ("spread", spreads):
                columns += [[f"{heading} {name}", *extra]] * any(extra)
        text = io.StringIO()
        csv.writer(text).writerows(map(csv_cell, row) for row in zip(*columns, strict=True))
        return text.getvalue()

    def latex(self) -> str:
        """A `tabular` that needs no package, with the notes under its last rule."""
        columns = "".join("r" if is_number else "l" for is_number in self._is_number())
        heading, *rows = (
            " & ".join(map(_latex, row)) + r" \\" for row in [self.headings, *self.rows]
        )
        lines = [f"% {one_line(self.title)}", rf"\begin{{tabular}}{{{columns}}}"]
        lines += [r"\hline", heading, r"\hline", *rows, r"\hline"]
        lines += [
            rf"\multicolumn{{{len(columns)}}}{{l}}{{\footnotesize {_latex(line)}}} \\"
            for note in self.notes
            for line in wrap(note, _LATEX_NOTE_WIDTH)
        ]
        return "\n".join([*lines, r"\end{tabular}", ""])

    def __str__(self) -> str:
        rows = [[*map(one_line, row)] for row in (self.headings, *self.rows)]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        pads = [str.rjust if is_number else str.ljust for is_number in self._is_number()]
        heading, *lines = (
            "  ".join(pad(x, n) for pad, x, n in zip(pads, row, widths, strict=True)).rstrip()
            for row in rows
        )
        rule = "─" * (sum(widths) + 2 * len(widths) - 2)
        return "\n".join([one_line(self.title), heading, rule, *lines, *map(one_line, self.notes)])

    def _repr_html_(self) -> str:
        return html_table(self.title, self.headings, self.rows, self.notes)

    def _is_number(self) -> list[bool]:
        return [at in self.numbers for at in range(len(self.headings))]


def csv_cell(cell: object) -> object:
    """The cell, with a quote before text that a spreadsheet would run as a formula."""
    if not isinstance(cell, str):
        return cell
    text = one_line(cell)
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text


def markdown_text(text: str) -> str:
    """The text on one line, with Markdown's signs escaped."""
    return _MARKDOWN_SIGNS.sub(r"\\\1", one_line(text))


def one_line(text: str) -> str:
    """The text with U+FFFD for line breaks, control characters and bytes that are not UTF-8."""
    return "".join(c if c.isprintable() else "\N{REPLACEMENT CHARACTER}" for c in text)


def _parts(cell: str) -> tuple[str, str, str]:
    """The bare figure, the marks and the spread of a cell such as `1,200* ± 30`."""
    figure, _, spread = cell.replace(",", "").partition(" ")
    return figure.rstrip("*†–"), re.sub("[^*†]", "", figure), spread.strip("± ()")


def _markdown_row(cells: Iterable[str]) -> str:
    return "| " + " | ".join(map(markdown_text, cells)) + " |"


def _latex(text: str) -> str:
    return "".join(_LATEX.get(c, c) for c in one_line(text))
