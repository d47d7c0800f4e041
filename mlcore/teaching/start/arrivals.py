"""A line fitted afresh as each example arrives."""

from mlcore.arrays import Floats
from mlcore.stats.least_squares import LinearFit, fit_linear


def fit_as_they_arrive(x: Floats, y: Floats, fewest: int) -> tuple[LinearFit, ...]:
    """The least-squares line through the first `fewest` examples, then through one more, and so on to the last."""
    return tuple(fit_linear(x[:seen], y[:seen]) for seen in range(fewest, len(y) + 1))
