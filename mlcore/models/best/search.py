"""One run of the search, on arrays: logarithms or not, then columns and bends, then pairs."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np

from mlcore.arrays import Floats, Ints
from mlcore.models.best.fitting import Fit
from mlcore.models.best.pieces import Design, Input, Piece, ways_to_measure
from mlcore.models.best.scales import Scale
from mlcore.stats import evidence

MOST_PAIRS = 6
_MOST_INPUTS = 80
_MOST_COLUMNS = 500  # for labels and straight lines
_COLUMNS_FOR_BENDS = 260
_ROWS_A_STOP = 25
_FEWEST_STOPS, _MOST_STOPS = 7, 28
_ROWS_RANKED = 3_000
_FOR_LOGARITHMS = 0.99  # they are rarely much worse, and sometimes much better
_EVEN_CHANCE = 0.5  # of the promise that every input is given, however weak
_BEND_BAR = 0.5
_PAIR_BAR = 2.0
_PAIRS_TRIED = 6
_PLAIN_PAIR = 15  # evidence for a pair that makes a second look for more worth the time
_STRONG_PAIR = 30  # and that earns it twice the detail
_PAIR_SIZES = np.array([3, 30, 300])  # variances to screen with, in squared standard errors


def search(
    values: Sequence[Floats], labelled: Sequence[bool], y: Floats, scales: Sequence[Scale], clients: Ints | None = None
) -> Fit:
    """`values` has an array for each input, with NaN for blanks. `scales` are those to try, the plainest first."""
    design = Design(values)
    by_size = min(_COLUMNS_FOR_BENDS / max(labelled.count(False), 1), len(y) / _ROWS_A_STOP)
    stops = int(np.clip(by_size, _FEWEST_STOPS, _MOST_STOPS))
    ways = [found for place, each in enumerate(labelled) if (found := ways_to_measure(design, place, each, stops))]
    if not ways or not np.ptp(y):
        return constant(values, y, scales[0])
    ways = _within_reach(ways, y)

    simple = [piece for found in ways for piece in (*(each.main for each in found), *found[0].blanks)]
    fits = [Fit(design, y, scale, clients).learn(simple, 1 + (len(scales) > 1)) for scale in scales]
    fit = min(fits, key=lambda each: each.error * (1 if each is fits[0] else _FOR_LOGARITHMS))
    spans = fit.spans
    inputs = [max(found, key=lambda each: abs(fit.weights[spans[each.main].start])) for found in ways]

    fit.promise = _promise(fit, inputs)
    bars = partial(_bars, inputs=len(inputs), fit=fit)
    kept = fit.learn([piece for each in inputs for piece in (each.main, *each.bends, *each.blanks)], 2).earning(bars)
    fit.promise = _promise(fit, inputs)
    tried: set[tuple[int, ...]] = set()
    for _ in range(2):
        room = MOST_PAIRS - sum(piece.kind == "pair" for piece in kept)
        pairs = {piece: merit for piece, merit in _promising_pairs(fit, inputs, tried) if room}
        if not pairs:
            break
        tried |= {piece.inputs for piece in pairs}
        kept = fit.learn([*kept, *pairs], 2).earning(bars)
        if max(pairs.values()) < _PLAIN_PAIR:
            break
    return fit.learn(kept, 3, last=True)


def constant(values: Sequence[Floats], y: Floats, scale: Scale) -> Fit:
    """The same prediction for every case."""
    fit = Fit(Design(values), y, scale)
    fit.covariance = np.array([[1 / fit.step().weights.sum()]])
    return fit


def _within_reach(ways: list[list[Input]], y: Floats) -> list[list[Input]]:
    """From a very wide table, the columns that go most closely with the outcome on their own."""
    if len(ways) <= _MOST_INPUTS and sum(found[0].main.width for found in ways) <= _MOST_COLUMNS:
        return ways
    rows = evidence.spaced(len(y), _ROWS_RANKED)
    scores = evidence.normal_scores(y[rows])

    def closeness(found: list[Input]) -> float:
        places = found[0].position.low[rows]
        others = max(len(np.unique(places)) - 1, 1)
        return (evidence.eta_squared(scores, places) * len(rows) - others) / others**0.5

    ranked = sorted(ways, key=closeness, reverse=True)[:_MOST_INPUTS]
    return ranked[: np.searchsorted(np.cumsum([found[0].main.width for found in ranked]), _MOST_COLUMNS, "right")]


def _promise(fit: Fit, inputs: Sequence[Input]) -> dict[int, float]:
    heights = {each.place: np.zeros(each.axis.places) for each in inputs}
    for piece, span in fit.spans.items():
        heights[piece.inputs[0]] += piece.heights(fit.weights[span])
    variances = np.array([heights[each.place] ** 2 @ each.shares for each in inputs])
    promise = (variances / (variances.mean() or 1) + _EVEN_CHANCE) / (1 + _EVEN_CHANCE)
    return dict(zip(heights, promise.tolist(), strict=True))


def _pair_bar(promise: Floats | float, inputs: int) -> Floats:
    """The more pairs there are to look at, the more one must show. Pairs of strong inputs are the likeliest."""
    return np.asarray(np.maximum(_PAIR_BAR + np.log(inputs * (inputs - 1) / 2) - 2 * np.log(promise), _PAIR_BAR))


def _bars(found: Mapping[Piece, float], inputs: int, fit: Fit) -> dict[Piece, float]:
    """The evidence that each piece needs: more, where most of its kind have turned out to be noise."""
    bars: dict[Piece, float] = {}
    for kinds, bar in ((("straight", "labels", "blank"), 0.0), (("bend",), _BEND_BAR)):
        alike = [piece for piece in found if piece.kind in kinds]
        against, odds = np.exp(-np.clip([found[piece] for piece in alike], -60, 60) / 2), 1.0
        for _ in range(10):
            real = float((odds / (odds + against)).sum())
            odds = (real + 1) / (len(alike) - real + 1)
        bars |= dict.fromkeys(alike, bar - 2 * np.log(odds))
    pairs = sorted((piece for piece in found if piece.kind == "pair"), key=lambda piece: -found[piece])
    for rank, piece in enumerate(pairs):
        promise = fit.promise[piece.inputs[0]] * fit.promise[piece.inputs[1]]
        bars[piece] = float(_pair_bar(promise, inputs)) if rank < MOST_PAIRS else np.inf
    return bars


def _promising_pairs(fit: Fit, inputs: Sequence[Input], tried: set[tuple[int, ...]]) -> list[tuple[Piece, float]]:
    """A score test of every pair at once, against what the model still misses."""
    if len(inputs) < 2:
        return []
    step = fit.step()
    outlines = [each.position.read(each.outline()) for each in inputs]
    starts = np.cumsum([0, *map(len, outlines[:-1])])
    columns = np.concatenate(outlines, dtype=np.float32)
    weights = step.weights / step.weights.sum()
    score = (columns * (weights * step.residuals * step.weights.sum() ** 0.5).astype(np.float32)) @ columns.T
    squares = columns**2 * np.sqrt(weights, dtype=np.float32)
    sizes, information = _PAIR_SIZES[:, None, None], squares @ squares.T
    gains = score**2 / (information + 1 / sizes) - np.log1p(sizes * information)
    merits = np.add.reduceat(np.add.reduceat(gains, starts, axis=1), starts, axis=2).max(axis=0)
    promise = np.array([fit.promise[each.place] for each in inputs])
    first, second = np.triu_indices(len(inputs), 1)
    # The test does not see that the inputs' own shapes would give way to a pair, so it understates, and gets a start.
    merits = merits[first, second] - _pair_bar(promise[first] * promise[second], len(inputs)) + _PAIR_BAR
    best = np.argsort(-merits)[: _PAIRS_TRIED + len(tried)]
    pairs = [
        (inputs[first[at]].paired_with(inputs[second[at]], 1 + int(merits[at] > _STRONG_PAIR)), float(merits[at]))
        for at in best[merits[best] > 0]
    ]
    return [each for each in pairs if each[0].inputs not in tried][:_PAIRS_TRIED]
