from pathlib import Path

import pytest

SECTION = "[[section]]\nsize = 4\ncount = 3\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "a.toml: section: a book needs at least one"),
        ("titel = 'x'\n" + SECTION, "a.toml:1: titel: there is no such key. Did you mean title?"),
        ("title = Cages\n", "a.toml:1: this is not TOML: invalid value. Text goes in quotes"),
        ("title = “Cages”\n", "Use straight quotes"),
        ("\npaper = 'big'\n" + SECTION, "a.toml:2: paper: the paper must be"),
        ("margins = 0.5\n" + SECTION, "a.toml:1: margins: a margin must be a length"),
        ("margins = '3in'\n" + SECTION, "a.toml:1: margins: the paper leaves"),
        ("seed = '7'\n" + SECTION, "a.toml:1: seed: this must be a whole number"),
        ("front = ['index']\n" + SECTION, "a.toml:1: front: this must be 'title', "),
        ("count = 3\n" + SECTION, "a.toml:1: count: this goes under a [[section]]"),
        (SECTION + "author = 'x'", "a.toml:4: section 1, author: this is for the whole book"),
        ("[section]\nsize = 4", "a.toml:1: section: head each section [[section]]"),
        (SECTION * 2 + "grade = 'tough'", "a.toml:7: section 2, grade: there is no difficulty"),
        (SECTION + "difficulty = 'tough'", "a.toml:4: section 1, grade: there is no difficulty"),
        (SECTION + "kind = 'kakuro'", "a.toml:4: section 1, kind: there is no kind"),
        (SECTION + "grade = 'easy'\nmax_cage = 99", "a.toml:5: section 1, max_cage: the largest"),
        (SECTION + "boxes = [3, 3]", "a.toml:4: section 1, boxes: a box must hold"),
        (SECTION + "per_page = 3", "a.toml:4: section 1, per_page: this must be 1, 2, 4 or 6"),
        (SECTION.replace("4", "40"), "a.toml:2: section 1, size: a new puzzle's size must be"),
        (SECTION.replace("3", "0"), "a.toml:3: section 1, count: this must be 1 or more, not 0"),
        (SECTION.replace("3", "3000") * 2, "a.toml:6: section 2, count: a book holds at most"),
        ("[[section]]\nsize = 4", "a.toml:1: section 1, count: this is missing"),
        (
            SECTION.replace("4", "3") + "grade = 'expert'",
            "a.toml:4: section 1, grade: 3×3 expert puzzles are out of reach",
        ),
        ("[[section]]\nsize = 2\ncount = 500", "a.toml:1: section 1: found only"),
        ('saved = "a\\u0000b"\n' + SECTION, "a.toml:1: saved: a file's name cannot hold a NUL"),
        ('[[section]]\nfrom = ["\\u0000"]', "a.toml:2: section 1, from: a file's name cannot"),
        ("[[section]]\nfrom = 'gone.txt'", "a.toml:2: section 1, from: gone.txt: there is no such"),
        (
            "[[section]]\nfrom = 'example-4x4'\ncount = 2",
            "a.toml:3: section 1, count: this needs 2",
        ),
        (
            SECTION + "from = 'example-4x4'",
            "a.toml:2: section 1, size: a section takes its puzzles",
        ),
        (SECTION + "[words]\nanswer = ''", "a.toml:5: words.answer: there is no word called"),
        ("sheets = 2\nisbn = '1'\n" + SECTION, "a.toml:2: isbn: a class set"),
        ("saved = 'a.toml'\n" + SECTION, "a.toml:1: saved: a.toml: this is among"),
        ("saved = 'a.pdf'\n" + SECTION, "each output needs a file of its own"),
        pytest.param("#" * 2_000_000, "a.toml: a book's file is at most 1 MiB", id="long"),
        pytest.param("a = " + "[" * 9000, "this is not TOML", id="deep"),
    ],
)
def test_a_mistake_is_named_with_its_line_and_key(text, message, run):
    Path("a.toml").write_text(text, "utf-8")
    code, _, error = run("book", "a.toml", "-o", "a.pdf")
    assert message in error
    assert (code, [path.name for path in Path().iterdir()]) == (2, ["a.toml"])


def test_nothing_of_the_users_is_written_over(run):
    run("convert", "example-4x4", "--to", "grid", "-o", "mine.txt")
    Path("a.toml").write_text("saved = 'mine.txt'\n" + SECTION)
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert "holds other puzzles" in run("book", "a.toml", "-o", "a.pdf").err
    assert run("book", "a.toml", "-o", "a.toml").code == 2
    assert run("book", "--example", "-o", "a.toml").code == 2
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
