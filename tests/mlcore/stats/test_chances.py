from itertools import pairwise

import numpy as np
import pytest
from scipy.stats import norm
from sklearn.metrics import brier_score_loss, roc_auc_score

from mlcore.stats.chances import Ranking, auc, bands, brier


@pytest.mark.parametrize("seed", range(10))
def test_scores_agree_with_scikit_learn_with_and_without_ties(seed):
    rng = np.random.default_rng(seed)
    chances = rng.random(300).round(1 + seed % 3 * 2)
    happened = rng.random(300) < chances
    assert auc(happened, chances) == pytest.approx(roc_auc_score(happened, chances))
    assert brier(happened, chances) == pytest.approx(brier_score_loss(happened, chances))
    found = bands(happened, chances, by=chances + 0.1 if seed % 2 else None)
    assert sum(band.happened.total for band in found) == 300
    assert sum(band.happened.cases for band in found) == happened.sum()
    assert all(lower.high < higher.low for lower, higher in pairwise(found))


@pytest.mark.parametrize(("events", "others", "shift"), [(8, 200, 0), (8, 200, 2), (100, 100, 1), (15, 15, 3)])
def test_the_margin_of_the_auc_holds(events, others, shift):
    rng = np.random.default_rng(0)
    happened = np.arange(events + others) < events
    intervals = [Ranking.of(happened, rng.normal(size=len(happened)) + shift * happened).interval for _ in range(400)]
    assert np.mean([low <= norm.cdf(shift / 2**0.5) <= high for low, high in intervals]) > 0.91
