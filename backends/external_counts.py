"""Reads the counts that outside solvers print when they end."""

import re

_NAMES = ("conflicts", "decisions", "propagations")
_COUNT = re.compile(
    rb"""(?imx)
    ^ (?:c\ )? (conflicts|decisions|choices|propagations) \ * : \ * ([0-9]{1,18}) (?!\S)  # Most.
    | ^ [ (] : (?:sat-)? (conflicts|decisions|propagations) \ + ([0-9]{1,18}) (?![^\s)])  # Z3.
    """
)
# CaDiCaL and Z3 leave a count of 0 out of their statistics, which these signs show to be there.
_OMITS_ZEROS = re.compile(rb"(?m)^c -+ \[ statistics \]|^[ (]:max-memory ")


def counts_in(output: bytes) -> dict[str, int]:
    """The conflicts, decisions and propagations, as far as the output states them.

    >>> counts_in(b"s UNSATISFIABLE\\nc Choices   : 138\\nc Conflicts : 97 (Analyzed: 96)\\n")
    {'decisions': 138, 'conflicts': 97}
    """
    counts = dict.fromkeys(_NAMES if _OMITS_ZEROS.search(output) else (), 0)
    for match in _COUNT.finditer(output):
        name, number = filter(None, match.groups())
        counts[name.decode().lower().replace("choices", "decisions")] = int(number)
    return counts
