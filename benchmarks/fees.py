"""Training a whole recorded run of the fees lesson, against stepping scikit-learn a pass at a time."""

from collections.abc import Iterator
from functools import partial

from sklearn.linear_model import SGDRegressor

from benchmarks.figure import Figure, best_time, duration
from mlcore.teaching.fees import optimisers
from mlcore.teaching.fees.costs import Squared
from mlcore.teaching.fees.training import train
from plainfit.lessons.fees.controls import MATTERS

PASSES = 500


def measure() -> Iterator[Figure]:
    examples = MATTERS.examples[:40]
    x, y = examples.inputs[:, :1] / examples.x.max(), examples.y / examples.y.max()

    def stepped() -> None:
        peer = SGDRegressor(random_state=0)
        for _ in range(PASSES):
            peer.partial_fit(x, y)

    for optimiser in (optimisers.gradient_descent, optimisers.hot_or_cold, optimisers.one_at_a_time):
        ours = best_time(partial(train, examples, Squared(), optimiser, start=(0, 180_000), rate=0.3, passes=PASSES))
        same_method = optimiser is optimisers.one_at_a_time
        peer = f"SGDRegressor.partial_fit: {duration(best_time(stepped))}" if same_method else ""
        yield Figure(
            f"Record {PASSES} passes over 40 matters, {optimiser.__name__.replace('_', ' ')}", duration(ours), peer
        )
