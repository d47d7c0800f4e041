import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

from mlcore.stats.votes import Voters


@pytest.mark.parametrize("seed", range(12))
def test_every_row_tied_at_the_last_distance_votes(seed):
    rng = np.random.default_rng(seed)
    classes, rows, dimensions = 2 + seed % 3, 5 + 30 * seed, 1 + seed % 5
    grid, asked = rng.integers(4, size=(rows, dimensions)), rng.integers(8, size=(30, dimensions)) / 2
    labels, ks = rng.integers(classes, size=rows), np.array([1, 2, 7, 20])
    winners, won, last, voters = Voters(grid / 0.7, labels, classes).vote(asked / 0.7, ks)
    for case, point in enumerate(asked):
        distances = ((grid - point) ** 2).sum(axis=1)
        for place, k in enumerate(ks):
            counts = np.bincount(labels[distances <= np.sort(distances)[min(k, rows) - 1]], minlength=classes)
            assert (won[case, place], last[case, place], voters[case, place]) == (max(counts), counts[-1], sum(counts))
            assert counts[winners[case, place]] == max(counts)


def test_agrees_with_scikit_learn_without_ties():
    rng = np.random.default_rng(0)
    points, labels, asked = rng.normal(size=(300, 3)), rng.integers(2, size=300), rng.normal(size=(99, 3))
    winners, _, events, voters = Voters(points, labels, 2).vote(asked, np.array([9]))
    peer = KNeighborsClassifier(9).fit(points, labels)
    assert (winners[:, 0] == peer.predict(asked)).all()
    assert (events / voters)[:, 0] == pytest.approx(peer.predict_proba(asked)[:, 1])
