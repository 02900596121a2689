"""Towers far too tall for a brute force. Short ones are in `test_rules.py`."""

import pytest

from kenmodel.errors import GaveUp
from kenmodel.rules.powers import makes_power


@pytest.mark.parametrize("target", [0, 1, -1, 4])
def test_a_whole_grid_of_mixed_digits_is_judged(target):
    assert makes_power([0, -1, *range(-20, -5), *range(2, 17)] * 32, target)


def test_a_hopeless_search_gives_up_rather_than_saying_no():
    digits = [0, -1, *range(-61, -1, 2)]
    assert not makes_power(digits, -1)
    with pytest.raises(GaveUp, match="too many orders"):
        makes_power(digits * 32, -1)
