import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.neighbors import KNeighborsClassifier

from mlcore import InputError
from mlcore.stats.neighbours import Neighbours, cross_validate
from mlcore.stats.scoring import assign_folds


def cloud(rows, dimensions, classes):
    chance = np.random.default_rng(rows)
    labels = chance.integers(classes, size=rows)
    return chance.normal(size=(rows, dimensions)) + labels[:, None] / 2, labels


@pytest.mark.parametrize("power", [1, 2])
@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize(("dimensions", "classes"), [(1, 2), (2, 2), (6, 5)])
def test_agrees_with_scikit_learn_wherever_there_is_no_tie(dimensions, classes, weighted, power):
    points, labels = cloud(300, dimensions, classes)
    asked = np.vstack([cloud(200, dimensions, classes)[0], points[:5]])
    poll = Neighbours(points, labels, weighted=weighted, power=power).poll(asked, 40)
    for k in (1, 2, 5, 18, 40):
        peer = KNeighborsClassifier(k, weights="distance" if weighted else "uniform", p=power).fit(points, labels)
        shares, totals = peer.predict_proba(asked), poll.tally(k, classes)
        clear = (shares == shares.max(axis=1, keepdims=True)).sum(axis=1) == 1
        assert clear.sum() > 50
        assert np.array_equal(poll.winners(40)[k - 1][clear], peer.predict(asked)[clear])
        np.testing.assert_allclose(totals / totals.sum(axis=1, keepdims=True), shares, atol=1e-9)


@given(st.lists(st.integers(0, 3), min_size=1, max_size=12))
def test_a_level_vote_drops_the_farthest_voter_until_one_class_leads(votes):
    model = Neighbours(np.arange(1.0, len(votes) + 1)[:, None], np.array(votes))
    left = list(votes)
    while (np.bincount(left) == np.bincount(left).max()).sum() > 1:
        left.pop()
    assert model.predict(np.zeros((1, 1)), len(votes)) == [np.bincount(left).argmax()]


def test_cross_validation_matches_grid_search():
    points, labels = cloud(250, 3, 2)
    folds, odd = assign_folds(250), list(range(1, 30, 2))
    peer = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": odd}, cv=PredefinedSplit(folds)).fit(points, labels)
    tuning = cross_validate(points, labels, 30, folds=folds)
    np.testing.assert_allclose(tuning.accuracy[::2], peer.cv_results_["mean_test_score"])
    assert tuning.best_k == peer.best_params_["n_neighbors"]


def test_everyone_votes_when_k_exceeds_the_known_cases():
    model = Neighbours(np.array([[0.0], [1.0], [2.0]]), np.array([0, 1, 1]))
    assert model.poll(np.zeros((1, 1)), 5).winners(5)[:, 0].tolist() == [0, 0, 1, 1, 1]


@pytest.mark.parametrize("code", [127, 128, 300])
def test_large_class_codes_survive(code):
    points, labels = np.arange(10.0)[:, None], np.full(10, code)
    assert (cross_validate(points, labels, 3).predictions == code).all()


def test_widest_gap_is_the_loneliest_case():
    assert Neighbours(np.array([[0.0], [1.0], [5.0]]), np.zeros(3, dtype=int)).widest_gap() == 4


def test_one_row_cannot_be_cross_validated():
    with pytest.raises(InputError, match="at least one known case"):
        cross_validate(np.zeros((1, 2)), np.zeros(1, dtype=int), 3)
