from itertools import combinations

import numpy as np
import pytest
import statsmodels.formula.api as smf

from mlcore.teaching.income.goodness_of_fit import GoodnessOfFit
from mlcore.words import dollars
from plainfit import datasets
from plainfit.lessons.income import beyond, cause, line, mislead, r2, twins
from plainfit.lessons.income.controls import ALL, SETS
from plainfit.lessons.income.r2 import card_score
from tests.support import open_page, words_on

SURVEY = datasets.load("heights_income")
COLUMNS = {
    "sex": "sex",
    "education": "education_years",
    "score": "afqt_percentile",
    "age": "age",
    "weight": "weight_lb",
}


def press(app, label):
    [button] = [button for button in app.button if button.label.replace("\\", "") == label]
    assert not button.click().run().exception
    return words_on(app)


def test_from_the_rule_of_thumb_to_the_fitted_line_and_the_textbook():
    app = open_page("income")
    assert "$1,000 × height" in words_on(app)
    assert "5′9″ to earn $7,000 more than someone of 5′2″" in words_on(app)
    words = press(app, "Let the machine fit a line")
    assert "$2,982 × height − $158,888" in words
    assert "$20,900 more" in words
    short, tall = (SURVEY.query(f"height_in == {height}")["income_usd"].to_numpy() for height in (62, 69))
    assert f"In {np.mean(short[:, None] > tall):.0%} of real pairs" in words
    words = press(app, "See how a textbook would show it")
    assert "$989 × height + $30,687" in words
    assert "made up" in words
    assert "real pairs" not in words


def test_it_owns_up_to_the_capped_incomes_of_real_people_only():
    [(_, message)] = line.cap_warnings()
    assert "143" in message
    assert "343,830" in message
    assert message in words_on(open_page("income"))
    assert "343,830" not in words_on(open_page("income", data="textbook"))


def test_two_people_of_one_height_earn_the_same():
    assert "the same as" in words_on(open_page("income", guess="fitted", first=65, second=65))


def test_r2_of_everyone_of_one_and_of_zero():
    app = open_page("income", part="r2", held=0)
    assert "R² in training 0.05 7,006 people" in words_on(app)
    words = press(app, "R² of 1")
    assert "R² is 1" in words
    assert "R² in the test −0." in words
    assert "R² is 0. Yet height settles every income" in press(app, "R² of 0")
    assert "R² is 1" in words_on(open_page("income", part="r2", data="arch", degree=2, rows="test"))


def test_r2_is_not_quoted_where_it_means_nothing():
    assert "all have the same income" in words_on(open_page("income", part="r2", size=2))
    assert "Nobody is held back" in words_on(open_page("income", part="r2", rows="test", held=0))


def test_a_card_never_reads_0_beside_a_sentence_about_an_r2_below_0():
    scenes = [r2.scene("test", "real", size, 20, 1, shuffle) for size in (20, 50, 100) for shuffle in range(1, 21)]
    assert "just below 0" in [scene.facts["r2_test"] for scene in scenes]
    for scene in scenes:
        assert ("does worse" in scene.lead) == scene.facts["r2_test"].startswith(("−", "just below 0", "below"))


@pytest.mark.parametrize(
    ("r2", "shown"), [(0, "0.00"), (0.004, "just above 0"), (0.006, "0.01"), (0.996, "just below 1"), (1, "1.00")]
)
def test_only_a_true_0_or_1_is_shown_as_one(r2, shown):
    assert card_score(GoodnessOfFit(average=0, r2=r2, varies=True)) == shown


def test_a_fit_to_two_heights_is_called_a_line_however_many_bends_are_allowed():
    assert beyond.scene((62, 63), 72, 5, ALL, 1).lead == beyond.scene((62, 63), 72, 1, ALL, 1).lead
    assert "The curve says" in beyond.scene((62, 64), 72, 5, ALL, 1).lead
    assert "the line hits every dot" in r2.scene("training", "real", 2, 20, 3, 4).lead


def test_r2_jumps_about_less_in_larger_samples():
    def spread(few):
        facts = r2.luck(few, 1, 1).facts
        return float(facts["r2_highest"]) - float(facts["r2_lowest"])

    assert spread(5) > spread(20) > 0.2 > spread(1000)


def test_the_range_quoted_is_the_range_drawn_even_when_a_sample_has_one_income():
    scene = r2.luck(5, 3, 1)
    drawn = scene.charts[1].layers[1].data["y"]
    assert np.isnan(drawn).any()
    assert f"from {np.nanmin(drawn):.2f} to {np.nanmax(drawn):.2f}" in scene.lead


def test_every_constructed_table_is_shown_and_has_its_twins_numbers():
    assert {row[1:] for row in twins.tables("anscombe", True)[1]} == {("9.0", "7.5", "0.5 × x + 3.0", "0.67")}
    scenes = [twins.tables(sets, True) for sets in SETS.options if sets != "anscombe"]
    assert {(*row[1:3], row[4]) for _, rows in scenes for row in rows} == {("54.3", "47.8", "0.00")}
    assert len({chart.layers[1].data["x"].tobytes() for charts, _ in scenes for chart in charts}) == 13


def test_the_slope_melts_as_more_is_allowed_for():
    app = open_page("income", part="cause")
    assert "becomes $1,817. That is unlikely to be luck" in press(app, "Allow for sex")
    assert "becomes $606" in press(app, "Allow for education")
    words = press(app, "Allow for test score")
    assert "$2,982 an inch becomes $194. That could be luck alone" in words
    assert "does not prove that height causes nothing" in words
    assert "6,735 271 with blanks left out" in words


@pytest.mark.parametrize("size", range(6))
def test_every_allowance_agrees_with_statsmodels_and_with_robust_errors(size):
    for names in combinations(COLUMNS, size):
        peer = smf.ols(f"income_usd ~ {' + '.join(['height_in', *map(COLUMNS.get, names)])}", SURVEY).fit()
        allowed, slope = cause.allowed(names), peer.params["height_in"]
        assert (allowed.slope, allowed.standard_error) == pytest.approx((slope, peer.bse["height_in"]))
        assert allowed.insignificant == (abs(slope) < 2 * peer.HC3_se["height_in"])


def test_a_child_earns_less_than_nothing_and_is_flagged():
    line = np.polyfit(*SURVEY.query("height_in >= 60")[["height_in", "income_usd"]].to_numpy().T, 1)
    words = words_on(open_page("income", part="beyond"))
    assert f"3′9″ earns {dollars(np.polyval(line, 45))}" in words
    assert "earns −$" in words
    assert "Outside the data. It only saw heights from 5′0″ to 7′0″" in words


@pytest.mark.parametrize(("ask", "flagged"), [(61, True), (62, False), (70, False), (71, True)])
def test_the_flag_follows_the_range(ask, flagged):
    assert bool(beyond.scene((62, 70), ask, 1, ALL, 1).caution) == flagged


@pytest.mark.parametrize("heights", ["83,83", "66,66"])
def test_a_range_without_two_heights_says_so(heights):
    assert "at least two different heights" in words_on(open_page("income", part="beyond", heights=heights))


@pytest.mark.parametrize(
    ("who", "rows", "way"),
    [
        ("graduates", "education_years >= 16", "high"),
        ("earners", "income_usd > 0", "high"),
        ("women", "sex == 'female'", "low"),
    ],
)
def test_the_cost_of_leaving_people_out(who, rows, way):
    guesses = smf.ols("income_usd ~ height_in", SURVEY.query(rows)).fit().predict(SURVEY)
    cost = dollars(abs((guesses - SURVEY["income_usd"]).mean()))
    assert f"{cost} too {way}" in mislead.left_out(who, ALL, 1).lead


def test_the_cost_of_a_world_that_changes():
    words = words_on(open_page("income", part="mislead", flaw="drift"))
    assert (
        f"10 simulated years, the model's guesses are {dollars(SURVEY['income_usd'].mean() * (1.03**10 - 1))} too low"
        in words
    )
    assert "too high" in mislead.drift(5, -2).lead
    assert (
        mislead.drift(0, 3).facts["drift_lean"] == mislead.left_out("everyone", ALL, 1).facts["sample_lean"] == "right"
    )
