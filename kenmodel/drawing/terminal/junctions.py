"""The box-drawing character where lines of different weights meet."""

NONE, LIGHT, HEAVY = 0, 1, 2

# One string for each weight of the up and down arms; within it, by left arm and then right.
_JUNCTIONS = (
    (" ╶╺╴─╼╸╾━", "╷┌┍┐┬┮┑┭┯", "╻┎┏┒┰┲┓┱┳"),
    ("╵└┕┘┴┶┙┵┷", "│├┝┤┼┾┥┽┿", "╽┟┢┧╁╆┪╅╈"),
    ("╹┖┗┚┸┺┛┹┻", "╿┞┡┦╀╄┩╃╇", "┃┠┣┨╂╊┫╉╋"),
)


def junction(up: int, down: int, left: int, right: int) -> str:
    """The character with arms of these weights."""
    return _JUNCTIONS[up][down][3 * left + right]
