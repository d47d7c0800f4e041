"""Significance tests that work on ranks, so that one wild value cannot pass for a pattern."""

import numpy as np
from scipy import special

from mlcore.arrays import Floats, Ints, Mask


def spaced(rows: int, most: int) -> Ints:
    """Every position, or a seeded choice of `most` of them, in order."""
    if rows <= most:
        return np.arange(rows)
    return np.sort(np.random.default_rng(0).choice(rows, most, replace=False, shuffle=False))


def normal_scores(values: Floats) -> Floats:
    """Ranks, with ties sharing one, stretched to a bell curve and scaled to average 0 and spread 1."""
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    bell = special.ndtri((np.cumsum(counts) - counts / 2) / len(values))[places]
    return (bell - bell.mean()) / bell.std() if len(counts) > 1 else np.zeros(len(values))


def t_test_p(t: float, df_residual: float) -> float:
    """The two-sided p-value."""
    return float(2 * special.stdtr(max(df_residual, 1), -abs(t)))


def f_test_p(explained: float, terms: int, df_residual: int) -> float:
    """For a partial R² of `explained`, from `terms` more columns."""
    if terms < 1 or df_residual < 1:
        return 1.0
    return float(special.betaincc(terms / 2, df_residual / 2, min(max(explained, 0), 1)))


def correlation_p(first: Floats, second: Floats) -> float:
    """For two sets of `normal_scores` rising or falling together."""
    return f_test_p(float(first @ second / len(first)) ** 2, 1, len(first) - 2)


def rank_sum_p(scores: Floats, members: Mask) -> float:
    """For the `normal_scores` of the members differing from the rest."""
    return correlation_p(scores, normal_scores(members.astype(float)))


def eta_squared(values: Floats, codes: Floats | Ints) -> float:
    """How much of the variation in `values` lies between the groups."""
    places, centred = codes.astype(np.intp), values - values.mean()
    between = (np.bincount(places, centred) ** 2 / np.maximum(np.bincount(places), 1)).sum()
    return float(between / (centred @ centred)) if centred.any() else 0.0


def intraclass_correlation(values: Floats, clusters: Ints) -> tuple[float, float]:
    """How alike two rows of one cluster are, from 0 to 1 (one-way ANOVA), and the p-value."""
    sizes = np.bincount(clusters)
    rows, how_many = len(values), int(np.count_nonzero(sizes))
    if not 1 < how_many < rows:
        return 0.0, 1.0
    share = eta_squared(values, clusters)
    between, within = share / (how_many - 1), (1 - share) / (rows - how_many)
    size = (rows - sizes @ sizes / rows) / (how_many - 1)
    correlation = (between - within) / (between + (size - 1) * within)
    return float(np.clip(correlation, 0, 1)), f_test_p(share, how_many - 1, rows - how_many)


def design_effect(correlation: float, values: Floats, clusters: Ints) -> float:
    """Moulton's factor: how many times an intraclass `correlation` inflates the variance of a slope along `values`."""
    centred = values - values.mean()
    totals = np.bincount(clusters, centred)
    return max(1.0, 1 + correlation * float(totals @ totals / (centred @ centred or np.inf) - 1))


def link(x: Floats, x_is_category: bool, y: Floats, y_is_category: bool) -> float:
    """How closely two columns go together, from 0 to 1."""
    if x_is_category and y_is_category:
        return float(np.mean([eta_squared((y == label).astype(float), x) for label in np.unique(y)]))
    if x_is_category or y_is_category:
        return eta_squared(normal_scores(y), x) if x_is_category else eta_squared(normal_scores(x), y)
    return float(normal_scores(x) @ normal_scores(y) / len(x)) ** 2
