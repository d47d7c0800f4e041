"""The short cuts for long and wide designs give what the long way gives."""

import numpy as np
import pytest
import statsmodels.api as sm

from mlcore.stats.least_squares import fit_linear


def design(kind, chance):
    if kind == "labels":
        codes = chance.integers(0, 60, (2, 3_000))
        return np.column_stack([*(each[:, None] == np.arange(1, 60) for each in codes), chance.uniform(-1, 1, 3_000)])
    inputs = chance.normal(1e3, 3, (60_000, 4))
    if kind == "nearly redundant":
        inputs[:, 3] = inputs[:, 0] + chance.normal(0, 1e-4, len(inputs))
    return inputs


@pytest.mark.parametrize("kind", ["labels", "long", "nearly redundant"])
def test_against_statsmodels(kind):
    chance = np.random.default_rng(0)
    inputs = design(kind, chance)
    centred = inputs - inputs.mean(axis=0)
    y = centred @ chance.normal(size=inputs.shape[1]) + chance.normal(size=len(inputs))
    ours, theirs = fit_linear(inputs, y), sm.OLS(y, sm.add_constant(centred)).fit(method="qr")
    np.testing.assert_allclose(ours.weights, theirs.params[1:], rtol=1e-8)
    np.testing.assert_allclose(ours.ss_residual, theirs.ssr, rtol=1e-10)
    leverage = (np.linalg.qr(sm.add_constant(centred))[0] ** 2).sum(axis=1)
    np.testing.assert_allclose(ours.leverage(inputs), leverage, rtol=1e-5)


def test_a_label_that_repeats_another_gets_no_weight():
    chance = np.random.default_rng(0)
    inputs = design("labels", chance)
    fit = fit_linear(np.column_stack([inputs, inputs[:, 0]]), chance.normal(size=len(inputs)))
    assert fit.kept.tolist() == [True] * inputs.shape[1] + [False]
