from math import comb

import numpy as np
import pytest
from scipy.stats import chisquare

from mlcore.teaching.chance.dice import Dice


@pytest.mark.parametrize("dice", range(1, 11))
def test_ways_match_the_inclusion_exclusion_formula(dice):
    def ways(total):
        terms = range((total - dice) // 6 + 1)
        return sum((-1) ** k * comb(dice, k) * comb(total - 6 * k - 1, dice - 1) for k in terms)

    assert Dice(dice).ways.tolist() == [ways(total) for total in range(dice, 6 * dice + 1)]
    assert Dice(dice).chances @ Dice(dice).totals == pytest.approx(Dice(dice).average)


def test_with_two_dice_seven_is_six_times_as_likely_as_two():
    chances = dict(zip(Dice(2).totals, Dice(2).chances, strict=True))
    assert Dice(2).likeliest == 7
    assert chances[7] == pytest.approx(6 * chances[2])


@pytest.mark.parametrize("dice", [Dice(1), Dice(2), Dice(4)])
def test_rolls_follow_the_exact_chances_and_more_rolls_keep_the_first(dice):
    rolled = dice.roll(50_000, np.random.default_rng(0))
    assert chisquare(50_000 * dice.shares(rolled), 50_000 * dice.chances).pvalue > 0.001
    assert dice.roll(10, np.random.default_rng(0)).tolist() == rolled[:10].tolist()
