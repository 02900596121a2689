"""What another solver says, before it is checked."""

from collections.abc import Set
from typing import NamedTuple

from kenmodel.solving.result import Status


class Answer(NamedTuple):
    """A verdict, and for "solved" the numbers of the Booleans that are true."""

    status: Status
    true: Set[int] = frozenset()
