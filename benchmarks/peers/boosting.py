"""Two boosted models at their defaults, on one core. Each learns from `train` and predicts `test`."""

import warnings

import numpy as np
import pandas as pd
from interpret.glassbox import ExplainableBoostingClassifier, ExplainableBoostingRegressor
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor
from threadpoolctl import threadpool_limits

from harness.real_tables import Task


def black_box(task: Task, train: pd.DataFrame, test: pd.DataFrame) -> np.ndarray:
    kind = HistGradientBoostingRegressor if task.is_amount else HistGradientBoostingClassifier
    return _predict(kind(random_state=0), task, train, test)


def explainable(task: Task, train: pd.DataFrame, test: pd.DataFrame) -> np.ndarray:
    kind = ExplainableBoostingRegressor if task.is_amount else ExplainableBoostingClassifier
    return _predict(kind(outer_bags=2, n_jobs=1, random_state=0), task, train, test)


def _predict(model, task: Task, train: pd.DataFrame, test: pd.DataFrame) -> np.ndarray:
    inputs = pd.concat([train, test], ignore_index=True)[task.x]
    words = [name for name in task.x if not pd.api.types.is_numeric_dtype(inputs[name])]
    inputs = inputs.astype(dict.fromkeys(words, "category"))
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        model.fit(inputs[: len(train)], task.actual(train))
        new = inputs[len(train) :]
        return model.predict(new) if task.is_amount else model.predict_proba(new)[:, 1]
