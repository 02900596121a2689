import pytest
from samples import latin_squares

from kenmodel import InputError, VerificationError, solve
from kenmodel.backends.csp import Csp
from kenmodel.benchmarking import random_board


def random_variable(state):
    return state.random.choice(state.unassigned())


def largest_first(state, variable):
    return sorted(state.domains[variable], reverse=True)


def check_ahead(state, assigned):
    for other in state.neighbors(assigned):
        if other not in state.assignment:
            doomed = [x for x in state.domains[other] if not state.consistent(other, x)]
            if not state.prune(other, doomed):
                return False
    return True


@pytest.mark.parametrize("encoding", ["cells", "hidden", "cages"])
@pytest.mark.parametrize("backjumping", [False, True])
def test_own_functions_find_every_solution(encoding, backjumping):
    backend = Csp(
        encoding=encoding,
        variable_order=random_variable,
        value_order=largest_first,
        inference=check_ahead,
        backjumping=backjumping,
    )
    assert solve(latin_squares(3), backend, limit=None).count == 12
    assert "inference=check_ahead" in backend.name


def test_own_forward_checking_assigns_as_ours_does():
    puzzle = random_board(6, 1)
    own, ours = (solve(puzzle, Csp("bt", "cages", inference=i)) for i in (check_ahead, "fc"))
    assert own.stats["assignments"] == ours.stats["assignments"]


def test_own_value_order_is_followed():
    assert solve(latin_squares(3), Csp(value_order=largest_first)).solution[0] == (3, 2, 1)


@pytest.mark.parametrize(
    ("choice", "complaint"),
    [
        ({"variable_order": lambda state: 0}, "one of state.unassigned"),
        ({"variable_order": lambda state: None}, "returned None"),
        ({"value_order": lambda state, v: state.domains[v][1:]}, "dropped"),
        ({"value_order": lambda state, v: None}, "dropped"),
        ({"inference": lambda state, v: None}, "returned None"),
        ({"inference": lambda state, v: (False, 0)}, "must return False"),
    ],
)
def test_a_slip_is_an_error_and_not_a_wrong_verdict(choice, complaint):
    with pytest.raises(InputError, match=complaint):
        solve(latin_squares(3), Csp(**choice))


@pytest.mark.parametrize("first_digits", [(), (1,)])
def test_an_inference_that_loses_solutions_gives_no_false_verdict(first_digits):
    def hasty(state, assigned):
        return state.assignment[0] in first_digits

    with pytest.raises(VerificationError, match="hasty prunes too much"):
        solve(latin_squares(2), Csp("bt", inference=hasty), limit=2)
