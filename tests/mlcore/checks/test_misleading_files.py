"""Files on which a model looks better than it is, and their sound twins."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from harness.made_up_files import fee_like, wandering
from mlcore import analyse
from mlcore.analysis.run import run
from mlcore.words import number

ROWS = 150


@pytest.fixture
def chance():
    return np.random.default_rng(0)


def found(table, x="x", **options):
    return {warning.code: warning for warning in analyse(table, x, "y", **options).warnings}


def months(how_many):
    return pd.date_range("2015-01-01", periods=how_many, freq="MS")


def test_a_wave_too_fast_for_any_curve_is_a_bend(chance):
    x = chance.uniform(0, 10, ROWS)
    y = 2 * x + np.sin(3 * x) + chance.normal(0, 0.4, ROWS)
    (warning,) = found({"x": x, "y": y}).values()
    assert warning.code == "curved" and warning.remedy is None
    stops, heights = warning.picture.lines["Nearby rows"]
    assert np.corrcoef(heights, np.sin(3 * stops))[0, 1] > 0.9


@pytest.mark.parametrize("when", [months(96), np.arange(1920, 2016)])
def test_cycles_along_a_date_or_year_are_a_bend_even_with_no_trend(chance, when):
    season = 150 * np.sin(np.arange(96) * np.pi / 6) + chance.normal(1_000, 30, 96)
    warnings = found({"year": when, "y": season}, "year")
    cause = warnings["seasonal" if isinstance(when, pd.DatetimeIndex) else "curved"]
    assert "a season" in warnings["curved"].advice and cause.title in warnings["no_pattern"].advice


def test_a_file_sorted_by_its_outcome_has_no_waves_or_spells(chance):
    x = chance.integers(1, 5, 400)
    table = pd.DataFrame({"x": x, "year": chance.integers(2020, 2023, 400), "y": 3 * x + chance.normal(0, 2, 400)})
    assert not found(table.sort_values("y"))


def test_growing_spread_is_neither_waves_nor_a_slope_for_each_group():
    def codes(seed):
        chance = np.random.default_rng([3, seed])
        hours, fees = fee_like(chance, ROWS).values()
        return {*found({"x": hours, "y": fees, "team": chance.choice(list("ABCD"), ROWS)})}

    assert sum(bool(codes(seed) & {"curved", "group_bias"}) for seed in range(150)) <= 2


def test_two_unrelated_things_that_wander_are_seldom_called_usable():
    assert sum(not found(*wandering(np.random.default_rng(seed))) for seed in range(60)) <= 1


def test_an_input_that_wanders_is_no_fault_if_the_misses_do_not(chance):
    x = chance.normal(0, 1, 60).cumsum()
    assert not found({"month": months(60), "x": x, "y": 2 * x + chance.normal(0, 1, 60)})


@pytest.mark.parametrize("inputs", [["x"], ["x", "team"]])
def test_groups_with_different_slopes_and_the_same_average(chance, inputs):
    table = pd.DataFrame({"x": np.repeat(np.linspace(-50, 50, 75), 2), "team": ["A", "B"] * 75})
    table["y"] = 200 + np.where(table.team == "A", 3, 1) * table.x + chance.normal(0, 10, ROWS)
    (warning,) = found(table, inputs).values()
    assert warning.code == "group_bias"
    for _, own in table.groupby("team"):
        assert f"{number(smf.ols('y ~ x', own).fit().params['x'])} higher" in warning.seen


@pytest.mark.parametrize("own_gap", [0, 40])
def test_a_gap_between_labels_is_tried_against_other_columns(chance, own_gap):
    table = pd.DataFrame({"x": ["M", "M", "F"] * 50})
    table["grade"] = chance.normal(50, 10, ROWS) + 20 * (table.x == "M")
    table["y"] = table.grade + own_gap * (table.x == "M") + chance.normal(100, 5, ROWS)
    warnings = found(table)
    assert list(warnings) == ([] if own_gap else ["confounded"])
    if not own_gap:
        before, after = (number(abs(smf.ols(f, table).fit().params["x[T.M]"])) for f in ("y ~ x", "y ~ x + grade"))
        assert f"{before} lower. Among rows alike in “grade”, it is {after} " in warnings["confounded"].seen


def test_offices_within_regions_do_not_explain_away_the_regions(chance):
    office = chance.integers(0, 6, ROWS)
    table = {"x": np.where(office < 3, "North", "South"), "office": np.array(list("ABCDEF"))[office]}
    table["y"] = np.array([0, 5, 10, 10, 15, 20])[office] + chance.normal(0, 1, ROWS)
    assert "confounded" not in found(table)


def test_a_line_that_rests_on_one_far_row(chance):
    x, y = np.append(chance.uniform(1, 100, 29), 1_000), np.append(chance.normal(100, 10, 29), 200)
    warning = found({"x": x, "y": y})["influential_rows"]
    assert warning.grave and warning.rows.tolist() == [30]
    assert not found({"x": x, "y": x + chance.normal(0, 10, 30)})


def test_one_stray_among_a_dozen_rows_cannot_hide_itself(chance):
    x = np.arange(4.0, 15)
    y = 4 + 0.35 * x + chance.normal(0, 0.01, 11) + 4.2 * (x == 13)
    assert found({"x": x, "y": y})["influential_rows"].rows.tolist() == [10]


@pytest.mark.parametrize("stand_in", [0, 999])
def test_a_stand_in_for_unknown_in_an_input(chance, stand_in):
    x = chance.uniform(1, 100, ROWS)
    y = x + chance.normal(30, 5, ROWS)
    x[:20] = stand_in
    warning = found({"x": x, "y": y})["capped"]
    assert f"“x” has 20 rows at exactly {stand_in}" in warning.seen
    assert not found({"x": x, "y": x + chance.normal(30, 20, ROWS)})


def test_copies_are_neither_more_evidence_nor_unseen(chance):
    once = pd.DataFrame(chance.normal(0, 1, (12, 2)), columns=["x", "y"])
    original, copied = (analyse(each, "x", "y") for each in (once, once.loc[once.index.repeat(10)]))
    assert [each.code for each in copied.warnings] == [each.code for each in original.warnings]
    assert "only 12 different rows among the 120" in copied.warnings[-1].seen
    assert "12 different cases" in copied.scores[-1]
    ordered = analyse(once.sort_values("x"), "x", "y")
    assert copied.unseen.miss == pytest.approx(ordered.unseen.miss)


def test_copies_do_not_let_a_vote_learn_noise(chance):
    once = pd.DataFrame({"x": chance.normal(0, 1, 101), "y": chance.choice(["won", "lost"], 101)})
    analysis = analyse(pd.concat([once] * 3), "x", "y", model="neighbours")
    assert analysis.accuracy < 0.65 and analysis.warnings[0].code == "no_pattern"


def test_repeats_on_a_short_scale_are_not_copies(chance):
    x = chance.integers(1, 6, ROWS)
    assert analyse({"x": x, "y": x + chance.integers(0, 2, ROWS)}, "x", "y").cases.different == ROWS


def test_a_line_whose_typical_miss_loses_to_the_average_is_not_usable():
    def beaten_but_passed(seed):
        chance = np.random.default_rng(seed)
        x = chance.uniform(1, 100, ROWS)
        analysis = analyse({"x": x, "y": (3 * x + 50) * np.where(chance.random(ROWS) < 0.2, 1_000, 1)}, "x", "y")
        loses = analysis.unseen.miss > 1.02 * analysis.unseen.average_miss
        return loses, loses and "no_pattern" in analysis.report_card.passed

    beaten, passed = np.sum([beaten_but_passed(seed) for seed in range(40)], axis=0)
    assert beaten > 0 and passed == 0


def test_a_pattern_swamped_by_huge_amounts_is_sent_to_logarithms():
    advised = []
    for seed in range(30):
        x, noise = np.random.default_rng(seed).normal(0, 1, (2, ROWS))
        analysis = analyse({"x": x, "y": np.exp(1.5 * x + 2.5 * noise)}, "x", "y")
        advised += [(analysis, each) for each in analysis.warnings if "swamp" in each.advice]
    assert advised
    for analysis, warning in advised:
        assert (
            "no_pattern" in run(analysis.table, replace(analysis.request, **warning.remedy.changes)).report_card.passed
        )


def test_a_rare_answer_that_is_always_outvoted(chance):
    x = chance.normal(0, 1, 400)
    y = np.where(np.arange(400) < 20, "appeal", np.where(x + chance.normal(0, 0.3, 400) > 0, "won", "lost"))
    (warning,) = found({"x": x, "y": y}).values()
    assert warning.code == "group_bias" and "“appeal”, it is wrong for 20 of 20" in warning.seen


def test_catching_a_very_rare_answer_beats_guessing(chance):
    x = chance.normal(0, 1, 10_000)
    analysis = analyse({"x": x, "y": np.where(x + chance.normal(0, 0.1, 10_000) > 2.5, "fraud", "fine")}, "x", "y")
    assert analysis.majority_accuracy > 0.99 and "no_pattern" in analysis.report_card.passed


def test_votes_are_held_back_at_random_and_not_by_place_in_the_file(chance):
    kind = np.arange(200) % 5
    table = {"x": kind + chance.normal(0, 0.3, 200), "y": np.array(list("ABCDE"))[kind]}
    accuracies = {analyse(table, "x", "y", shuffle=shuffle).accuracy for shuffle in range(5)}
    assert min(accuracies) > 0.85 and len(accuracies) > 1
