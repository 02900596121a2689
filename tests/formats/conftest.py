import pytest

from kenmodel.puzzle import Cage, Puzzle


@pytest.fixture
def sample():
    """A 4×4 with every classic operation."""
    cages = [
        Cage("mul", 6, [(1, 1), (1, 2), (2, 1)]),
        Cage("sub", 1, [(1, 3), (1, 4)]),
        Cage("div", 2, [(2, 2), (3, 2)]),
        Cage("add", 7, [(2, 3), (2, 4), (3, 4)]),
        Cage("add", 7, [(3, 1), (4, 1)]),
        Cage("given", 4, [(3, 3)]),
        Cage("mul", 12, [(4, 2), (4, 3), (4, 4)]),
    ]
    return Puzzle(4, 4, cages)


@pytest.fixture
def file_of(tmp_path, monkeypatch):
    """Writes text or bytes to a file in a fresh working folder, and returns its short name."""
    monkeypatch.chdir(tmp_path)

    def write(content, name="p.txt"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    return write
