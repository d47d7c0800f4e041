import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.neighbors import KNeighborsClassifier

from mlcore.stats.neighbours import Neighbours, cross_validate
from mlcore.teaching.land.ground import EARTH_KM, Grid
from mlcore.teaching.land.survey import Survey
from plainfit import datasets
from plainfit.lessons.land.results import GRID, land

LAND = land()
EVERYWHERE = np.ones(len(LAND.cells), dtype=bool)
PLACES = np.column_stack(GRID.centre(LAND.cells))
PEERS = {
    "ground": ("haversine", np.radians(PLACES)),
    "degrees": ("euclidean", PLACES),
    "blocks": ("manhattan", PLACES * [1, np.cos(np.radians(35))]),
}


def test_every_row_of_the_table_has_its_own_cell():
    table = datasets.load("land_cover").sort_values(["latitude", "longitude"])
    np.testing.assert_allclose(PLACES, table[["latitude", "longitude"]])
    assert np.array_equal(LAND.vegetated, table["vegetative"] == 1)


@pytest.mark.parametrize("measure", PEERS)
@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("k", [1, 6, 41])
def test_the_map_agrees_with_scikit_learn_wherever_there_is_no_tie(measure, weighted, k):
    survey, (metric, points) = Survey(LAND, 300, allowed=EVERYWHERE, measure=measure, weighted=weighted), PEERS[measure]
    peer = KNeighborsClassifier(k, metric=metric, weights="distance" if weighted else "uniform")
    shares = peer.fit(points[survey.known], survey.labels).predict_proba(points)[:, 1]
    distances, _ = peer.kneighbors(points, k + 1)
    clear = (distances[:, k] - distances[:, k - 1] > 1e-4 * distances[:, k]) & (abs(shares - 0.5) > 1e-4)
    assert clear.mean() > 0.75
    assert np.array_equal(survey.maps(k)[-1][clear], shares[clear] > 0.5)


@pytest.mark.parametrize("measure", PEERS)
def test_the_vote_and_the_map_agree_even_in_a_tie(measure):
    survey = Survey(LAND, 2000, allowed=EVERYWHERE, measure=measure, wrong=0.3)
    maps = survey.maps(30)
    assert np.array_equal(survey.maps(4), maps[:4])
    votes = [survey.vote(cell, 4) for cell in LAND.cells[::50]]
    assert any(vote.level for vote in votes)
    assert [vote.vegetated for vote in votes] == maps[3, ::50].tolist()


def test_far_plots_are_flagged_with_their_ground_distance():
    survey = Survey(LAND, 300, allowed=PLACES[:, 0] < 34, measure="degrees")
    peer = KNeighborsClassifier(1, metric="haversine").fit(np.radians(PLACES[survey.known]), survey.labels)
    km = EARTH_KM * peer.kneighbors(np.radians(PLACES))[0][:, 0]
    assert survey.vote(LAND.cells[-1], 5).nearest_km == pytest.approx(km[-1], rel=1e-3)
    assert survey.far()[km > 100].all()
    assert not survey.far()[km < 20].any()


@given(st.integers(20, 500), st.sampled_from([0, 0.05, 0.2, 0.5]), st.integers(0, 20))
def test_a_survey_has_the_size_and_slips_asked_for_and_is_not_marked_on_its_own_plots(size, wrong, seed):
    survey = Survey(LAND, size, allowed=EVERYWHERE, wrong=wrong, seed=seed)
    assert (survey.labels != LAND.vegetated[survey.known]).sum() == round(wrong * size)
    assert survey.check_majority().total == len(LAND.cells) - size


@given(st.lists(st.booleans(), min_size=12, max_size=12))
def test_strips_cover_exactly_the_chosen_cells(chosen):
    grid, painted = Grid(0, 0, rows=3, columns=4, step=1), np.zeros((3, 4), dtype=int)
    for west, south, east, north in np.array(grid.strips(np.arange(12), np.array(chosen)), dtype=int).T:
        painted[south:north, west:east] += 1
    assert painted.ravel().tolist() == chosen


@pytest.mark.parametrize("measure", PEERS)
@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize(("size", "allowed"), [(20, EVERYWHERE), (300, PLACES[:, 0] > 36), (2000, PLACES[:, 1] < -117)])
def test_tiles_give_exactly_the_votes_of_a_k_d_tree_for_every_k(measure, weighted, size, allowed):
    survey = Survey(LAND, size, allowed=allowed, measure=measure, weighted=weighted, wrong=0.2, seed=size)
    points, labels = LAND.points[measure], survey.labels.astype(int)
    options = {"weighted": weighted, "power": 1 if measure == "blocks" else 2}
    tree = Neighbours(points[survey.known], labels, **options)
    assert np.array_equal(survey.maps(60)[:, ::7], tree.poll(points[::7], 60).winners(60))
    tuning = cross_validate(points[survey.known], labels, 60, **options)
    assert np.array_equal(survey.tune(60).predictions, tuning.predictions)
