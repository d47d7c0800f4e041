import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st

from mlcore.teaching.examples import Examples
from mlcore.teaching.income.adjustment import adjust_for


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.integers(0, 9999), st.integers(0, 4))
def test_it_agrees_with_statsmodels_despite_blanks(seed, width):
    chance = np.random.default_rng(seed)
    others = chance.normal(size=(width, 80))
    x = others.sum(axis=0) + chance.normal(size=80)
    y = 3 * others.sum(axis=0) + 0.3 * x + chance.normal(size=80)
    others[chance.random(others.shape) < 0.05] = np.nan
    reference = sm.OLS(y, sm.add_constant(np.column_stack([x, *others])), missing="drop").fit()
    allowed = adjust_for(Examples(x, y), list(others))
    assert (allowed.slope, allowed.standard_error) == pytest.approx((reference.params[1], reference.bse[1]))
    assert allowed.insignificant == (abs(reference.tvalues[1]) <= 2)
    assert len(allowed.partial_residuals) == reference.nobs
    assert np.polyfit(allowed.partial_residuals.x, allowed.partial_residuals.y, 1)[0] == pytest.approx(allowed.slope)
