"""Counts what each configuration and variant got, and prints it."""

from collections import Counter, defaultdict

from rich import box
from rich.console import Console
from rich.table import Column, Table

from campaign.judging import COMPARED, OUTCOMES

SIZES = ("1-2", "3", "4", "5", "6-9", "10-12")
LONG = "over 500 conflicts"
_SIZE_OF = dict(enumerate([SIZES[i] for i in (0, 0, 1, 2, 3, 4, 4, 4, 4, 5, 5, 5)], 1))


class Tally:
    def __init__(self):
        self.rows = defaultdict(Counter)
        """The counts for each (section, name)."""
        self.faults = {}
        """What went wrong, by the problem's number."""

    def record(self, rows, size, outcome, conflicts, seconds):
        for row in rows:
            counts = self.rows[row]
            counts["problems"] += 1
            counts[_SIZE_OF.get(size)] += 1
            counts[outcome] += 1
            counts[LONG] += conflicts > 500
            counts["seconds"] += seconds

    def merge(self, other):
        for row, counts in other.rows.items():
            self.rows[row].update(counts)
        self.faults |= other.faults

    def untried(self, rows):
        """The names of those rows in which no solution sets were compared."""
        return [row[1] for row in rows if not any(self.rows.get(row, {}).get(x) for x in COMPARED)]

    def show(self):
        columns = ("problems", *SIZES, LONG, *OUTCOMES)
        for section in sorted({section for section, _ in self.rows}, reverse=True):
            figures = [Column(name, justify="right") for name in (*columns, "CPU ms each")]
            table = Table(section, *figures, box=box.MARKDOWN)
            for (_, name), counts in sorted(x for x in self.rows.items() if x[0][0] == section):
                cost = 1000 * counts["seconds"] / counts["problems"]
                table.add_row(name, *[f"{counts[column]:,}" for column in columns], f"{cost:.1f}")
            Console(width=240, emoji=False).print(table)
