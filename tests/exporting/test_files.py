from dataclasses import replace

import pytest

import kenmodel

PUZZLE = kenmodel.load("example-4x4")


@pytest.fixture
def decode(tmp_path):
    kenmodel.export(PUZZLE, tmp_path / "p.cnf")

    def read(answer):
        (tmp_path / "answer").write_text(answer)
        return kenmodel.decode(tmp_path / "p.cnf", tmp_path / "answer")

    return read


def test_a_solver_that_gave_up_is_unknown(decode):
    assert decode("c stopped\ns UNKNOWN\n").status == "unknown"


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ("", "no SAT solver's verdict"),
        ("s SATISFIABLE\nv 1 2", ":2: the values are missing or cut"),
    ],
)
def test_bad_answers(decode, answer, message):
    with pytest.raises(kenmodel.InputError, match=message):
        decode(answer)


def test_a_wrong_answer_is_withheld(decode):
    ones = " ".join(str(4 * i + 1) for i in range(16))
    with pytest.raises(kenmodel.VerificationError, match="row 1 holds 1 more than once"):
        decode(f"s SATISFIABLE\nv {ones} 0\n")


@pytest.mark.parametrize(("suffix", "comment"), [("cnf", "c "), ("mps", "* ")])
def test_a_title_stays_within_short_comments(tmp_path, suffix, comment):
    plain, titled = tmp_path / f"plain.{suffix}", tmp_path / f"titled.{suffix}"
    kenmodel.export(PUZZLE, plain)
    kenmodel.export(replace(PUZZLE, title="é\np cnf 0 0\nENDATA " * 20), titled)
    lines = titled.read_text("ascii").splitlines()
    assert max(len(line) for line in lines if line.startswith(comment)) == 72
    assert [line for line in lines if not line.startswith(comment)] == [
        line for line in plain.read_text().splitlines() if not line.startswith(comment)
    ]


def test_with_a_backend_the_file_is_what_it_solves(tmp_path):
    puzzle = kenmodel.load("example-6x6")
    kenmodel.export(puzzle, tmp_path / "p.cnf", backend="sat")
    stats = kenmodel.solve(puzzle, "sat").stats
    assert f"p cnf {stats['variables']} {stats['clauses']}\n" in (tmp_path / "p.cnf").read_text()
    with pytest.raises(kenmodel.Unsupported, match="not what csp solves"):
        kenmodel.export(puzzle, tmp_path / "p.cnf", backend="csp")
