"""Sentences that must stay true at the edges."""

import numpy as np
import pandas as pd
import pytest
from statsmodels.stats.outliers_influence import variance_inflation_factor

from mlcore import InputError, analyse, audit, compare, read_table
from mlcore.checks.groups import as_groups
from mlcore.words import about, dollars, number

X = np.linspace(1, 100, 120)
NOISE = np.random.default_rng(0).normal(0, 1, (3, 120))


def test_only_the_weight_that_overlaps_is_called_less_certain():
    table = pd.DataFrame({"one": 1.0, "a": NOISE[0], "b": NOISE[0] + 0.2 * NOISE[1], "apart": X})
    (warning,) = analyse(table.assign(y=X / 20 + NOISE[0] + NOISE[2]), ["a", "b", "apart"], "y").warnings
    assert f"about {number(variance_inflation_factor(table.to_numpy(), 2) ** 0.5, 2)} times" in warning.matters
    assert "“a”" in warning.matters and "“apart”" not in warning.message


@pytest.fixture(scope="module")
def shares():
    rows = (f"{x},{0.9 * x + 5 + noise:.1f}%" for x, noise in zip(X, NOISE[0], strict=True))
    return analyse(read_table("\n".join(["x,y", *rows]).encode()), "x", "y")


def test_a_miss_in_a_percentage_is_in_points(shares):
    assert f"typical miss is {number(shares.unseen.miss)} percentage points" in shares.scores[1]


def test_a_share_past_the_whole_is_flagged_and_given_no_false_certainty(shares):
    quote = shares.quote({"x": "150"}, 0.9)
    assert "goes above 100%" in quote.doubt and not quote.answer and "no estimate" in quote.doubt


def test_amounts_written_as_negatives_keep_their_range_below_zero():
    found = analyse({"x": X, "y": -np.abs(X + 5 * NOISE[0])}, "x", "y").predictions({"x": [1, -20]})
    assert found.columns["high"][0] == 0 and not found.answered(1) and "goes above zero" in found.notes()[1]


def test_a_group_that_is_always_zero_is_not_said_to_go_below_it():
    for rows in range(20, 40):
        table = {"x": ["none"] * rows + ["some"] * 50, "y": np.append(np.zeros(rows), 7 + NOISE[0, :50])}
        assert analyse(table, "x", "y").predictions({"x": ["none"]}).notes() == [""]


def test_zeros_under_logarithms_are_named_as_the_cause():
    analysis = analyse({"x": np.where(X < 15, 0, X), "y": X + NOISE[0]}, "x", "y", log_x=True)
    with pytest.raises(InputError, match="has no logarithm"):
        analysis.quote({"x": "0"}, 0.9)
    assert "without logarithms" in next(each for each in analysis.warnings if each.code == "missing_pattern").advice


def test_an_input_that_never_doubles_is_described_by_a_smaller_rise():
    analysis = analyse({"x": 1_000 + X, "y": 500 * np.log(1_000 + X)}, "x", "y", log_x=True)
    assert f"Each rise of 1% in “x” goes with “y” being {number(500 * np.log(1.01))} higher" in analysis.sentence


def test_labels_alone_cannot_pass_through_zero():
    with pytest.raises(InputError, match="no zero"):
        analyse({"x": ["A", "B"] * 60, "y": X}, "x", "y", intercept=False)


def test_about_is_not_put_before_over_or_under():
    assert [about(share) for share in (0.001, 0.4, 0.999)] == ["under 1%", "about 40%", "over 99%"]


@pytest.mark.parametrize(("amount", "said"), [(16.667, "$16.67"), (16.7, "$16.70"), (-1.504, "−$1.50"), (17.02, "$17")])
def test_cents_that_are_shown_are_the_real_ones(amount, said):
    assert dollars(amount) == said


def test_groups_of_amounts_do_not_seem_to_overlap():
    table = read_table("\n".join(["size,y", *(f"{2600 + step},1" for step in range(90))]).encode())
    assert list(as_groups(table.column("size")).labels) == ["2,600 to 2,629", "2,630 to 2,659", "2,660 to 2,689"]


def _taken_as(written, typed):
    rows = (f"{written.format(size)},{2 * size + size % 3}" for size in range(10, 60))
    analysis = analyse(read_table("\n".join(["x,y", *rows]).encode()), "x", "y")
    return analysis.predictions({"x": [typed]}, 0.9).inputs[0][0]


@pytest.mark.parametrize(("written", "typed"), [("0.{}", "12%"), ("{} cm", "1.8 m"), ("{}k", "2m"), ("{} m", "30 mm")])
def test_a_new_case_on_another_scale_is_refused(written, typed):
    with pytest.raises(InputError, match="was learned"):
        _taken_as(written, typed)


@pytest.mark.parametrize(("written", "typed", "value"), [("{}", "12%", 12), ("{} €", "5k", 5000), ("${}k", "2m", 2e6)])
def test_a_new_case_with_one_meaning_is_taken(written, typed, value):
    assert _taken_as(written, typed) == value


def test_similar_rows_are_found_when_an_input_varies_only_outside_the_sample():
    size = np.random.default_rng(0).normal(size=30_000)
    table = {"rare": np.zeros(len(size)), "size": size, "y": np.where(size > 0, "yes", "no")}
    sampled = analyse(table | {"rare": size**2}, ["rare", "size"], "y", model="neighbours").cases.rows
    table["rare"][np.setdiff1d(np.arange(len(size)), sampled)[0]] = 1
    analysis = analyse(table, ["rare", "size"], "y", model="neighbours")
    assert not analysis.cases.inputs[0].varies
    found = analysis.familiar.most_similar([np.array([0.0]), np.array([0.5])])
    assert analysis.cases.inputs[1].values[found] == pytest.approx(0.5, abs=0.01)


def test_a_percentage_is_refused_for_fractions_even_under_a_heading_with_the_sign():
    fractions = np.linspace(0.1, 0.6, len(X))
    analysis = analyse({"Discount %": fractions, "y": X + NOISE[0]}, "Discount %", "y")
    with pytest.raises(InputError, match="could mean 12 or"):
        analysis.predictions({"Discount %": ["12%"]}, 0.9)


def test_a_rate_with_nobody_to_count_is_not_said_to_be_none():
    frame = {"Score": [1, 2, 3, 4] * 20, "Won": [1] * 40 + [0, 0, 1, 0, 1] * 8, "Team": ["Red"] * 40 + ["Blue"] * 40}
    assert "an unknown rate for “Red”" in audit(frame, "Score", "Won", "Team", cutoff=3).summary()


def test_rounding_dust_is_no_gap_and_no_warning():
    ounces = np.random.default_rng(0).integers(60, 160, 400)
    frame = {"Ounces": ounces, "Grams": ounces * 28.35, "Sex": ["F", "M"] * 200}
    result = compare(frame, "Grams", "Sex", "Ounces")
    assert "× 10" not in result.summary()
    assert "to no different" not in result.summary()
    assert "gap_needs_curve" not in [each.code for each in result.warnings]
