import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlcore.teaching.rules.landlord import CASES, Case, decide, eliminate


def standing(cases):
    return [trial.rule for trial in eliminate(cases) if trial.standing]


def test_rules_drop_out_until_the_cap_is_left():
    assert CASES[0] == Case(100_000, 70_000, 70_000)
    assert [len(standing(CASES[:seen])) for seen in range(1, 5)] == [6, 4, 2, 1]
    assert standing(CASES) == ["Capped at one year’s rent"]


@pytest.mark.parametrize(("owed", "allowed"), [(50_000, 50_000), (1_000_000, 150_000), (5_000_000, 210_000)])
def test_the_court(owed, allowed):
    assert decide(owed, 70_000).allowed == allowed


@settings(derandomize=True, deadline=None)
@given(st.integers(1_000, 10**8), st.integers(1_000, 10**8))
def test_the_last_rule_survives_exactly_the_cases_it_gets_right(owed, rent):
    case = decide(owed, rent)
    assert bool(standing([*CASES, case])) == (case.allowed == min(owed, rent))
