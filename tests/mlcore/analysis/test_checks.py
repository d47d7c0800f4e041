from dataclasses import replace

import numpy as np
import pytest

from benchmarks.made_up_files import fee_like, planted, sound
from mlcore import analyse
from mlcore.analysis.run import run
from mlcore.checks.findings import CHECKS
from plainfit import datasets
from plainfit.kit.lesson import Settings
from plainfit.lessons.your_data.bench import Bench


def codes(table, inputs, y="y"):
    return [warning.code for warning in analyse(table, inputs, y).warnings]


def sample(name):
    return Bench.of_sample(name).analyse(Settings())


@pytest.mark.parametrize(("rows", "files"), [(30, 400), (150, 400), (5_000, 40)])
def test_at_most_3_in_100_sound_files_get_a_warning(rows, files):
    warned = [bool(codes(*sound(np.random.default_rng([1, rows, seed]), rows))) for seed in range(files)]
    assert np.mean(warned) <= 0.03


@pytest.mark.parametrize("code", CHECKS)
def test_at_least_95_in_100_planted_problems_are_caught(code):
    assert np.mean([code in codes(*planted(code, np.random.default_rng([1, seed]))) for seed in range(100)]) >= 0.95


def test_growing_spread_alone_is_neither_a_bend_nor_stray_rows():
    found = [codes(fee_like(np.random.default_rng(seed), 150), "hours", "fees") for seed in range(100)]
    assert np.mean([each == ["uneven_spread"] for each in found]) >= 0.97


def test_a_slight_bend_is_caught_however_high_r2_is():
    x = np.linspace(1, 100, 150)
    analysis = analyse({"x": x, "y": 50 * x + 0.01 * x**2 + np.random.default_rng(0).normal(0, 2, 150)}, "x", "y")
    assert analysis.line.fit.r2 > 0.9999
    assert [warning.code for warning in analysis.warnings] == ["curved"]


def test_one_typing_mistake_among_many_rows_is_named():
    table, _ = sound(np.random.default_rng(5), 50_000)
    table["y"][31_234] *= 1e6
    (warning,) = (each for each in analyse(table, "x", "y").warnings if each.code == "influential_rows")
    assert 31_235 in warning.rows


def test_the_sound_sample_gets_no_warning():
    assert sample("sound").verdict.level == "usable"
    assert sample("sound").report_card.not_run == {"collinear": "only one input"}


@pytest.mark.parametrize("code", CHECKS)
def test_each_sample_shows_its_warning_first_and_its_remedy_removes_it(code):
    analysis = sample(code)
    warning = analysis.warnings[0]
    assert warning.code == code
    assert warning.remedy or code in ("few_rows", "missing_pattern")  # only more data cures those
    if warning.remedy:
        after = run(analysis.table, replace(analysis.request, **warning.remedy.changes))
        assert code not in [each.code for each in after.warnings]


def test_rows_that_mask_each_other_are_named_by_spreadsheet_row():
    assert sample("influential_rows").warnings[0].rows.tolist() == [19, 20, 21]


def test_the_penguins_slope_reverses_within_species():
    analysis = sample("penguins")
    assert analysis.verdict.level == "don't rely on it"
    assert "0.085 lower. Among rows alike in “species”, it is 0.2 higher." in analysis.warnings[0].seen


def test_the_capped_incomes():
    (warning,) = sample("heights").warnings
    assert "143 rows at exactly $343,830" in warning.seen and "1,740 rows at exactly $0" in warning.seen


def test_group_misses_and_their_uncertainty_match_scipy():
    from scipy import stats

    penguins = datasets.load("penguins").dropna(subset="bill_depth_mm")
    analysis = analyse(penguins, "bill_length_mm", "bill_depth_mm", "species")
    line = stats.linregress(penguins.bill_length_mm, penguins.bill_depth_mm)
    misses = penguins.bill_depth_mm - line.intercept - line.slope * penguins.bill_length_mm
    for group in analysis.groups("species"):
        interval = stats.ttest_1samp(misses[penguins.species == group.label], 0).confidence_interval()
        assert (group.mean - group.margin, group.mean + group.margin) == pytest.approx(tuple(interval))
    assert analysis.stand_in("species").startswith("The inputs stand in for")
    assert "no clear sign" in sample("sound").stand_in("Office")
