"""Cross-validating every K from one search a fold, against a search for each K."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.neighbors import KNeighborsClassifier

from benchmarks.figure import Figure, best_time, race
from mlcore.stats.neighbours import cross_validate
from mlcore.stats.scoring import assign_folds

MOST = 50


def measure() -> Iterator[Figure]:
    for rows in (500, 20_000):
        chance = np.random.default_rng(0)
        points = chance.uniform(-3, 3, (rows, 2))
        labels = (np.sin(2 * points[:, 0]) + chance.normal(0, 0.7, rows) > points[:, 1]).astype(int)
        folds = assign_folds(rows)
        grid = {"n_neighbors": range(1, MOST + 1)}
        search = GridSearchCV(KNeighborsClassifier(), grid, cv=PredefinedSplit(folds), refit=False)
        ours = best_time(partial(cross_validate, points, labels, MOST, folds=folds))
        theirs = best_time(partial(search.fit, points, labels))
        yield race(f"Cross-validate K = 1 to {MOST}, {rows:,} points", ours, "GridSearchCV", theirs, times=30)
