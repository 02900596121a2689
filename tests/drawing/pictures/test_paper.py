import re
from pathlib import Path

import pytest
from printed import INCH, read_back

import kenmodel
from kenmodel import InputError

SMALL = kenmodel.load("example-4x4")
MM = INCH / 25.4


@pytest.mark.parametrize(
    ("paper", "size"),
    [
        ("A5", (148 * MM, 210 * MM)),
        ("148x210mm", (148 * MM, 210 * MM)),
        ("14,8 × 21 cm", (148 * MM, 210 * MM)),
        ("6x9in", (432, 648)),
        ('6"x9"', (432, 648)),
        ("5.5x8.5", (396, 612)),
        ("11x8.5in", (792, 612)),
    ],
)
def test_any_paper(paper, size):
    [page] = read_back(kenmodel.picture(SMALL, "pdf", paper=paper))
    assert page.size == pytest.approx(size, abs=0.01)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"paper": "148x210"}, "needs a unit"),
        ({"paper": "quarto"}, "a size such as 6x9in"),
        ({"paper": "1x1in"}, "between its margins"),
        ({"margins": "12"}, "a length such as"),
        ({"margins": "1in 1in 1in 1in 1in"}, "four margins"),
        ({"gutter": "wide"}, "auto, none or"),
        ({"sheets": 2}, "cannot be shared evenly"),
        ({"words": {"captoin": ""}}, "Did you mean caption?"),
        ({"words": {"caption": "{nr}"}}, "has no field {nr}"),
    ],
)
def test_what_cannot_be_printed_is_refused(options, cause, tmp_path):
    with pytest.raises(InputError, match=re.escape(cause)):
        kenmodel.render(SMALL, tmp_path / "a.pdf", **options)
    assert not [*tmp_path.iterdir()]


def test_margins_are_mirrored_round_the_gutter(tmp_path):
    options = {"paper": "6x9in", "margins": "1in 0.5in", "gutter": "1.5in", "title": "T"}
    kenmodel.render([SMALL] * 2, tmp_path / "a.pdf", **options)
    right, left = read_back(tmp_path / "a.pdf")
    assert right.margins[1::2] == pytest.approx((36, 108), abs=1)
    assert left.margins[1::2] == pytest.approx((108, 36), abs=1)
    assert min(right.margins[::2]) >= 72


def test_a_class_set(run):
    run("generate", "--size", "3,4", "--count", 3, "--seed", 1, "-o", "class.txt")
    words = "--word", "credit=", "--word", "caption=No. {number} {title}"
    options = "--sheets", 3, "--per-page", 2, "--answers", *words
    assert run("render", "class.txt", "-o", "a.pdf", *options) == (0, "", "")
    *sheets, key = read_back("a.pdf")
    for n, sheet in enumerate(sheets, 1):
        assert re.search(rf"Sheet {n} No. 1 3×3 no. {n} .* No. 2 4×4 no. {n} ", sheet.text)
        assert "seed" not in sheet.text
    assert re.findall(r"Sheet \d|\d\. \d×", key.text) == [
        text for n in (1, 2, 3) for text in (f"Sheet {n}", "1. 3×", "2. 4×")
    ]


@pytest.mark.parametrize(
    ("span", "numbers"), [("2-3", [2, 3]), ("3-", [3, 4]), ("1..2", [1, 2]), ("4-4", [4])]
)
def test_ranges(span, numbers, run):
    run("generate", "--size", 4, "--count", 4, "-o", "a.txt")
    titles = [puzzle.title for puzzle in kenmodel.load_all(f"a.txt#{span}")]
    assert titles == [f"4×4 no. {n}" for n in numbers]


@pytest.mark.parametrize(("span", "cause"), [("3-9", "no puzzle 5"), ("3-2", "Write #2-3")])
def test_a_bad_range_writes_nothing(span, cause, run):
    run("generate", "--size", 4, "--count", 4, "-o", "a.txt")
    code, _, error = run("render", f"a.txt#{span}", "-o", "a.pdf")
    assert (code, cause in error, Path("a.pdf").exists()) == (2, True, False)
