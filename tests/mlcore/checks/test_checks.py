import re
from dataclasses import replace

import numpy as np
import pytest

from harness.made_up_files import fee_like, planted, sound
from mlcore import analyse
from mlcore.analysis.run import run
from mlcore.checks.findings import CHECKS
from plainfit import datasets
from plainfit.your_data.bench import Bench


def codes(table, inputs, y="y"):
    return [warning.code for warning in analyse(table, inputs, y).warnings]


def sample(name):
    return Bench.of_sample(name).result()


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


def straight(chance, rows=150, noise=1.0):
    x = chance.uniform(0, 10, rows)
    return {"x": x, "y": 20 + x + chance.normal(0, noise, rows)}


def test_labels_that_trail_off_are_neither_warned_about_nor_passed_until_asked():
    table = straight(np.random.default_rng(0)) | {"office": np.repeat(list("ABCDE"), [68, 40, 23, 14, 5])}
    card = analyse(table, "x", "y").report_card
    assert not card.warnings and "“office”" in card.not_run["thin_group"]
    assert [each.code for each in analyse(table, "x", "y", "office").warnings] == ["thin_group"]


def test_leaving_out_a_thin_group_is_not_offered_if_that_leaves_an_input_constant():
    table = straight(np.random.default_rng(0)) | {"office": np.repeat(["A", "B"], [147, 3])}
    (warning,) = analyse(table, ["x", "office"], "y").warnings
    assert warning.code == "thin_group" and warning.remedy is None


def test_a_column_filled_in_only_for_unusable_rows_is_passed_over():
    table = straight(np.random.default_rng(0))
    table["y"][:20] = np.nan
    table["why unbilled"] = ["waived", "disputed"] * 10 + [""] * 130
    assert codes(table, "x") == []


def test_a_u_shape_is_blamed_on_the_line_and_not_on_the_input():
    x = np.linspace(-5, 5, 150)
    analysis = analyse({"x": x, "y": x**2 + np.random.default_rng(0).normal(0, 1, 150)}, "x", "y")
    bend, guessing = analysis.warnings
    assert (bend.code, guessing.code, analysis.verdict.level) == ("curved", "no_pattern", "don't rely on it")
    assert bend.title in guessing.advice and guessing.remedy is None


def test_a_wave_that_no_cubic_follows_is_a_bend():
    table = straight(np.random.default_rng(0), noise=0.3)
    table["y"] += np.cos(table["x"] * 0.4 * np.pi)
    assert codes(table, "x") == ["curved"]


def test_rounding_is_not_a_bend_or_uneven_spread():
    x = np.random.default_rng(0).integers(1, 13, 5_000)
    assert not {"curved", "uneven_spread"} & {*codes({"x": x, "y": np.round(0.92 * x)}, "x")}


def test_one_far_row_that_takes_a_third_off_a_loose_slope_is_named():
    table = straight(np.random.default_rng(0), noise=3)
    table["x"][0], table["y"][0] = 28, 17
    assert codes(table, "x") == ["influential_rows"]


def test_a_small_close_fit_is_not_taken_for_leakage():
    found = [codes(straight(np.random.default_rng(seed), 30, 0.08), "x") for seed in range(60)]
    assert not any("leakage" in each for each in found)


def test_the_penguins_clumps_are_not_taken_for_a_wave():
    assert "curved" not in [each.code for each in sample("penguins").warnings]


def test_a_long_tail_of_misses_is_not_a_few_rows_driving_the_line():
    def skewed(chance):
        table = straight(chance, 400, 0)
        return table | {"y": table["y"] + 3 * chance.lognormal(0, 1, 400)}

    found = [codes(skewed(np.random.default_rng(seed)), "x") for seed in range(40)]
    assert sum("influential_rows" in each for each in found) <= 1


def test_a_curve_with_no_trend_has_no_slope_to_explain_away():
    def unrelated(chance):
        table = straight(chance)
        return {"x": chance.normal(0, 1, 150), "cause": table["x"], "y": table["y"]}

    found = [analyse(unrelated(np.random.default_rng(seed)), "x", "y", degree=2).warnings for seed in range(40)]
    assert not any(each.code == "confounded" for warnings in found for each in warnings)


def test_a_useless_input_on_logarithms_is_compared_with_a_middling_guess():
    chance = np.random.default_rng(0)
    analysis = analyse({"x": chance.normal(0, 1, 300), "y": chance.lognormal(5, 1, 300)}, "x", "y", log_y=True)
    ours, theirs = map(float, re.findall(r"\d+", analysis.warnings[0].seen))
    assert analysis.unseen.average_miss > 1.05 * ours and theirs == pytest.approx(ours, rel=0.02)


def test_a_jump_in_the_last_tenth_of_the_dates_is_drift():
    table = straight(np.random.default_rng(0)) | {
        "opened": np.datetime64("2024-01-01") + np.arange(150).astype("m8[D]")
    }
    table["y"][135:] += 1.6
    (warning,) = analyse(table, "x", "y").warnings
    assert warning.code == "drift" and "too low" in warning.matters
