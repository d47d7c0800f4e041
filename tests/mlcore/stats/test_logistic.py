import numpy as np
import pytest
import statsmodels.api as sm
from scipy import optimize

from mlcore.stats.logistic import chance_of, fit_logistic, maximise_likelihood


def made_up(seed, rows, width=3):
    rng = np.random.default_rng(seed)
    plain = rng.normal(size=(rows, width))
    y = rng.random(rows) < chance_of(plain @ rng.normal(size=width) + rng.normal())
    return (plain + rng.normal(size=width) * 5) * 10.0 ** rng.integers(-2, 4, width), y.astype(float)


@pytest.mark.parametrize(("seed", "rows"), [*enumerate([80, 200, 200, 1_000, 5_000, 70_000])])
def test_agrees_with_statsmodels(seed, rows):
    x, y = made_up(seed, rows)
    fit, reference = fit_logistic(x, y), sm.Logit(y, sm.add_constant(x)).fit(disp=0)
    assert not fit.separated
    assert [fit.intercept, *fit.weights] == pytest.approx(reference.params, rel=1e-6)
    assert fit.standard_errors == pytest.approx(reference.bse[1:], rel=1e-3)
    assert (fit.deviance, fit.null_deviance) == pytest.approx((-2 * reference.llf, -2 * reference.llnull))


def test_an_input_that_repeats_another_gets_no_weight():
    x, y = made_up(0, 300)
    fit = fit_logistic(np.column_stack([x, 2 * x[:, 0] + 1]), y)
    assert fit.weights == pytest.approx([*fit_logistic(x, y).weights, 0])


def test_a_label_with_one_answer_gets_half_a_case_of_each():
    fit = fit_logistic(np.repeat([0.0, 1.0], [40, 9])[:, None], np.repeat([1, 0, 0], [10, 30, 9]))
    assert fit.separated
    assert fit.predict(np.array([[0.0], [1.0]])) == pytest.approx([10.5 / 41, 0.5 / 10], rel=1e-3)


@pytest.mark.parametrize("rows", [6, 30, 400])
def test_a_perfect_split_gets_firths_weights(rows):
    x = np.linspace(-1, 1, rows)
    y, design = (x > 0.1).astype(float), sm.add_constant(x)

    def cost(weights):
        odds = design @ weights
        information = design.T * (chance_of(odds) * chance_of(-odds)) @ design
        return 2 * np.logaddexp(0, (1 - 2 * y) * odds).sum() - np.linalg.slogdet(information)[1]

    fit = fit_logistic(x[:, None], y)
    assert fit.separated
    assert [fit.intercept, *fit.weights] == pytest.approx(
        optimize.minimize(cost, [0, 1], method="Nelder-Mead").x, rel=0.02, abs=1e-3
    )


def test_a_far_row_on_the_right_side_is_not_separation():
    x, y = made_up(1, 200, 1)
    before = fit_logistic(x, y)
    after = fit_logistic(np.vstack([x, x.mean() + 1e4 * x.std()]), np.append(y, before.weights[0] > 0))
    assert not after.separated
    assert after.weights == pytest.approx(before.weights)


@pytest.mark.parametrize("seed", range(60))
def test_every_small_table_gets_finite_weights(seed):
    x, y = made_up(seed, 3 + seed // 2, 1 + seed % 5)
    fit = fit_logistic(x.round(), y)
    assert np.isfinite([fit.intercept, *fit.weights, *fit.standard_errors]).all()


def test_a_penalty_agrees_with_scikit_learn():
    from sklearn.linear_model import LogisticRegression

    x, y = made_up(2, 200)
    x = (x - x.mean(axis=0)) / x.std(axis=0)
    found = maximise_likelihood(sm.add_constant(x), y, np.zeros(4), penalty=np.diag([0, 5.0, 5, 5]))
    assert found.weights[1:] == pytest.approx(LogisticRegression(C=0.2, tol=1e-10).fit(x, y).coef_[0], rel=1e-4)
