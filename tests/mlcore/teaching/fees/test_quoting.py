from itertools import product

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as some
from scipy.linalg import orth
from scipy.optimize import linprog
from sklearn.linear_model import LinearRegression, QuantileRegressor, SGDRegressor
from sklearn.metrics import mean_absolute_error

from data.make.fees import chapter_11, matters, schoolbook
from mlcore.stats.extrapolation import Cloud
from mlcore.teaching.examples import Examples
from mlcore.teaching.fees import by_hand
from mlcore.teaching.fees.costs import Absolute, Squared
from mlcore.teaching.fees.landscape import contours
from mlcore.teaching.fees.optimisers import gradient_descent, hot_or_cold, one_at_a_time
from mlcore.teaching.fees.training import Convergence, train
from mlcore.teaching.fees.validation import Split, drop_column_importances, local_error, validation_curve
from mlcore.teaching.polynomial import design, fit_polynomial, quantile_regression


def examples_of(table, inputs=1):
    values = table.to_numpy(float)
    return Examples(values[:, :inputs], values[:, -1])


MATTERS, CASES, SUMS = examples_of(matters(), 5), examples_of(chapter_11()), examples_of(schoolbook())[:5]
SEEN = MATTERS[:40]
COSTS = [Squared(), Absolute(), Absolute(6)]
OPTIMISERS = [gradient_descent, hot_or_cold, one_at_a_time]


def run(examples=SEEN, cost=COSTS[0], optimiser=gradient_descent, **options):
    return train(examples, cost, optimiser, **{"start": (0, 180_000), "rate": 0.3, "passes": 500} | options)


@pytest.mark.parametrize("rows", [40, 80])
def test_the_chapter_11_line_is_4_92_percent_plus_116_314(rows):
    intercept, slope = sm.OLS(CASES[:rows].y, sm.add_constant(CASES[:rows].x)).fit().params
    assert (round(100 * slope, 4), round(intercept)) == (4.92, 116_314)


@pytest.mark.parametrize("examples", [SEEN, CASES[:40], MATTERS[:200]])
def test_gradient_descent_arrives_at_least_squares_in_real_units(examples):
    trained = run(examples)
    expected = sm.OLS(examples.y, sm.add_constant(examples.x)).fit().params[::-1]
    assert trained.parameters[0] == pytest.approx([0, 180_000])
    assert trained.parameters[-1] == pytest.approx(expected, rel=1e-6)
    assert trained.least_squares == pytest.approx(expected)
    assert trained.convergence is Convergence.EXACT
    assert (np.diff(trained.costs()) <= 1e-6).all()


def test_a_trained_curve_is_the_least_squares_polynomial():
    x = np.linspace(300, 5000, 9)
    assert run(degree=6).predictions(x)[-1] == pytest.approx(
        np.polynomial.Polynomial.fit(SEEN.x, SEEN.y, 6)(x), rel=1e-6
    )


@pytest.mark.parametrize("optimiser", OPTIMISERS)
@pytest.mark.parametrize("cost", COSTS)
def test_every_optimiser_reaches_the_lowest_cost(cost, optimiser):
    trained = run(cost=cost, optimiser=optimiser)
    assert trained.convergence in (Convergence.EXACT, Convergence.CLOSE)
    assert trained.costs()[-1] == pytest.approx(trained.costs(trained.best), rel=0.01)


@pytest.mark.parametrize("under", [1, 6])
def test_an_absolute_cost_is_quantile_regression(under):
    peer = QuantileRegressor(quantile=under / (under + 1), alpha=0).fit(MATTERS[:100].inputs, MATTERS[:100].y)
    model = fit_polynomial(MATTERS[:100], quantile=Absolute(under).quantile, columns=range(5))
    assert model.predict(MATTERS.inputs) == pytest.approx(peer.predict(MATTERS.inputs), rel=1e-6)


def lowest_by_linear_programme(features, y, under):
    features = orth(features)  # the solver reads the tiny entries of high powers as zero
    rows, width = features.shape
    prices = np.concatenate([np.zeros(width), np.ones(rows), np.full(rows, under)])
    bounds = [(None, None)] * width + [(0, None)] * 2 * rows
    return linprog(prices, A_eq=np.hstack([features, -np.eye(rows), np.eye(rows)]), b_eq=y, bounds=bounds).fun / rows


@pytest.mark.parametrize("under", [1, 6])
@pytest.mark.parametrize("examples", [*(MATTERS[:rows] for rows in (5, 8, 12, 40, 200)), CASES[:12], CASES[:40], SUMS])
def test_no_curve_has_a_lower_absolute_cost(examples, under):
    every_input = range(examples.inputs.shape[1])
    for columns, degree in product([[], [0], every_input[1:], every_input], [1, 2, 5, 9]):
        model = fit_polynomial(examples, quantile=Absolute(under).quantile, columns=columns, degree=degree)
        features = np.column_stack([np.ones(len(examples)), design(examples.inputs, model.columns, model.powers)])
        lowest = lowest_by_linear_programme(features, examples.y, under)
        assert Absolute(under)(model.residuals(examples)) == pytest.approx(lowest, rel=1e-7, abs=1e-6)


@pytest.mark.parametrize("under", [1, 6])
def test_ties_and_repeated_rows_do_not_stop_it_short_of_the_minimum(under):
    chance = np.random.default_rng(0)
    for width in [1, 2, 3, 5] * 25:
        features = np.vstack([np.eye(width), chance.integers(0, 3, (25, width))])
        y = chance.integers(0, 3, len(features)).astype(float)
        cost = Absolute(under)(y - features @ quantile_regression(features, y, Absolute(under).quantile))
        assert cost == pytest.approx(lowest_by_linear_programme(features, y, under))


def test_fear_of_under_quoting_lifts_the_line():
    trained = run(cost=Absolute(6))
    assert (trained.residuals(trained.least_squares) - trained.residuals()[-1]).mean() > 0.15 * SEEN.y.mean()
    assert trained.covered(trained.parameters[-1]) >= 35 > 25 >= trained.covered(trained.least_squares)


def test_a_high_rate_overshoots_and_a_low_one_falls_short():
    wild = run(rate=1.2)
    assert wild.convergence is Convergence.OVERSHOOTING
    assert 5 < wild.steps[-1] < 30
    assert (np.diff(np.sign(wild.residuals().mean(axis=1))) != 0).all()
    assert run(rate=0.001).convergence is Convergence.ON_THE_WAY


def test_wedging_in_a_crease_is_not_called_overshooting():
    assert run(SUMS, Absolute(6), hot_or_cold, start=(0.5, 3)).convergence is Convergence.STUCK


def test_one_small_step_at_the_end_of_a_pass_is_not_called_stuck():
    assert run(optimiser=hot_or_cold, rate=0.003, passes=3, degree=2).convergence is Convergence.ON_THE_WAY
    assert run(optimiser=hot_or_cold, rate=0.03, passes=10, degree=6).convergence is Convergence.ON_THE_WAY


def test_ending_far_better_than_it_started_is_not_blamed_on_big_steps():
    trained = run(optimiser=one_at_a_time, passes=30)
    assert trained.costs().min() < trained.costs()[-1] < trained.costs()[0] / 4
    assert trained.convergence is Convergence.BOUNCING


def test_one_example_at_a_time_takes_the_same_steps_as_scikit_learn():
    features, y = np.column_stack([SEEN.x / 3000, np.ones(40)]), SEEN.y / 100_000
    peer = SGDRegressor(penalty=None, fit_intercept=False, shuffle=False, learning_rate="constant")
    for passes in range(3):
        peer.set_params(eta0=0.15 * 0.985**passes).partial_fit(features, y)
    assert one_at_a_time(features, y, Squared(), 0.3).take(np.zeros(2), range(120)) == pytest.approx(peer.coef_)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    some.sampled_from(COSTS),
    some.sampled_from(OPTIMISERS),
    some.floats(0.001, 3),
    some.integers(1, 60),
    some.integers(1, 9),
    some.integers(5, 30),
)
def test_any_run_is_finite_and_never_beats_the_exact_answer(cost, optimiser, rate, passes, degree, rows):
    trained = run(MATTERS[:rows], cost, optimiser, rate=rate, passes=passes, degree=degree)
    assert np.isfinite(trained.costs()).all()
    assert trained.costs().min() >= trained.costs(trained.best) - 0.01
    assert (np.diff(trained.steps) > 0).all()
    assert trained.convergence is Convergence.OVERSHOOTING or trained.passes[-1] == passes


@pytest.mark.parametrize("cost", COSTS)
def test_each_contour_keeps_to_one_cost(cost):
    trained = run(cost=cost)
    heights = trained.costs(contours(SEEN, cost, trained.best, trained.residuals(trained.best)))
    assert (heights.max(axis=1) < 1.02 * heights.min(axis=1)).all()
    assert (np.diff(heights, axis=0) > 0).all()


def test_the_first_turn_of_hot_or_cold_as_worked_on_paper():
    first, *_, last = by_hand.play(SUMS, by_hand.Line(0.5, 3), 0.25)
    assert (first.x, first.line.predict(1), first.absolute_error(first.line)) == (1, 3.5, 1.5)
    assert (first.absolute_error(first.up), first.absolute_error(first.down)) == (1.6, 1.4)
    assert first.result == by_hand.Line(0.25, 3)
    assert last.line == last.result == by_hand.Line(1, 1)


def test_hot_or_cold_stops_when_it_goes_round_in_circles():
    turns = list(by_hand.play(SUMS, by_hand.Line(0.5, 3), 0.1))
    assert not by_hand.solves(turns[-1].line, SUMS)
    assert turns[-1].result in [turn.line for turn in turns[::10]]


def test_the_three_papers_share_no_row_and_the_exams_never_change():
    rows = Examples(np.arange(400.0)[:, None], np.arange(400.0))
    few, many = Split.of(rows, 5), Split.of(rows, 1000)
    assert [*many.training.y, *many.validation.y, *many.test.y] == list(range(400))
    assert (few.validation.y == many.validation.y).all()
    assert (few.test.y == many.test.y).all()


def test_marks_and_parameters_agree_with_scikit_learn():
    def features(examples):
        return np.column_stack([examples.x / 1e3, (examples.x / 1e3) ** 2, examples.inputs[:, 2]])

    papers = Split.of(MATTERS, 40)
    peer = LinearRegression().fit(features(SEEN), SEEN.y)
    model = fit_polynomial(SEEN, columns=[2, 0], degree=2)
    assert model.terms == [(0, 1), (0, 2), (2, 1)]
    assert model.coefficients == pytest.approx([peer.intercept_, *peer.coef_ / [1e3, 1e6, 1]])
    expected = mean_absolute_error(papers.test.y, peer.predict(features(papers.test)))
    assert model.mean_absolute_error(papers.test) == pytest.approx(expected)


def test_a_curve_through_a_straight_line_has_no_dust_for_bends():
    assert list(fit_polynomial(SUMS, degree=4).coefficients[1:]) == [pytest.approx(1), 0, 0, 0]


def test_with_no_inputs_the_model_is_the_average_or_the_median():
    assert fit_polynomial(SEEN, columns=[]).at(SEEN.inputs[0]) == pytest.approx(SEEN.y.mean())
    assert fit_polynomial(SEEN[:39], quantile=Absolute().quantile, columns=[]).at(SEEN.inputs[0]) == pytest.approx(
        np.median(SEEN.y[:39])
    )


def test_a_bendy_curve_overfits_few_examples_but_not_many():
    (seen, unseen), (_, plenty) = (validation_curve(Split.of(MATTERS, n), Squared(), [0], 9) for n in (12, 200))
    assert seen[-1] < seen[0] / 3
    assert unseen[-1] > 10 * unseen[0]
    assert plenty[-1] < 1.1 * plenty[0]


def test_big_matters_are_given_a_bigger_typical_miss():
    model, mock = fit_polynomial(SEEN), Split.of(MATTERS, 40).validation
    assert local_error(model, mock, 500) < model.mean_absolute_error(mock) < local_error(model, mock, 4500)


@pytest.mark.parametrize("rows", [40, 100, 200])
def test_only_the_noise_column_is_no_help(rows):
    assert [each.helps for each in drop_column_importances(Split.of(MATTERS, rows), Squared(), 1)] == [True] * 4 + [
        False
    ]


def test_no_training_example_is_a_strange_mix_but_opposite_corners_are():
    cloud = Cloud(SEEN.inputs)
    assert not cloud.excludes(SEEN.inputs).any()
    assert cloud.excludes(np.array([[300, 5, 5, 4, 1.0]]))[0]
