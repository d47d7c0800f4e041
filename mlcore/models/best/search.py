"""One run of the search, on arrays: logarithms or not, then columns and bends, then pairs."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np

from mlcore.arrays import Floats, Ints
from mlcore.models.best.fitting import Fit
from mlcore.models.best.pieces import Design, Input, Piece, ways_to_measure
from mlcore.models.best.scales import Scale
from mlcore.stats import evidence

_MOST_PAIRS = 8
_MOST_INPUTS = 80
_MOST_COLUMNS = 500  # for labels and straight lines
_COLUMNS_FOR_BENDS = 260
_ROWS_A_STOP = 35
_FEWEST_STOPS, _MOST_STOPS = 9, 28
_ROWS_RANKED = 3_000
_FOR_LOGARITHMS = 1.005  # they are harder to read, so they must do better
_RESHAPED = 0.85  # of the error of straight lines
_WORTH_A_TRY = 1.03
_TWINS = 0.9999
_LOOKS = 3  # for pairs
_BEND_BAR = 0.5
_PAIR_BAR = 1.0
_HEAD_START = 2.0
_PAIRS_TRIED = 6
_PLAIN_PAIR = 15  # evidence for a pair that makes another look for more worth the time
_STRONG_PAIR = 30  # and that earns it fine detail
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
    ways = _without_twins(ways)
    reached = _within_reach(ways, y)

    simple = [piece for found in reached for piece in (*(each.main for each in found), *found[0].blanks)]
    fits = [Fit(design, y, scale, clients).learn(simple, 1 + (len(scales) > 1)) for scale in scales]

    def cost(fit: Fit) -> float:
        return fit.error * (1 if fit is fits[0] else _FOR_LOGARITHMS)

    first, *other = sorted(fits, key=cost)
    straight = first.error
    _shape(first, reached, len(ways))
    if not other or first.error > _RESHAPED * straight:
        return first
    # So much bending may only be making up for the wrong scale.
    trial = Fit(design, y, other[0].scale, clients)
    trial.total = trial.scale.measured(np.clip(first.scale.in_units(first.total), y.min(), y.max()))
    if trial.learn(first.pieces, 2).error > _WORTH_A_TRY * first.error:
        return first
    _shape(other[0], reached, len(ways))
    return min(fits, key=cost)


def _shape(fit: Fit, ways: Sequence[Sequence[Input]], columns: int) -> None:
    """From a fit of straight lines, measured every way. `columns` counts those that were screened out too."""
    spans = fit.spans
    inputs = [max(found, key=lambda each: abs(fit.weights[spans[each.main].start])) for found in ways]
    bars = partial(_bars, inputs=len(inputs), screened=columns - len(inputs))
    kept = fit.learn([piece for each in inputs for piece in (each.main, *each.bends, *each.blanks)], 2).earning(bars)
    tried: set[tuple[int, ...]] = set()
    for _ in range(_LOOKS):
        room = _MOST_PAIRS - sum(piece.kind == "pair" for piece in kept)
        pairs = {piece: merit for piece, merit in _promising_pairs(fit, inputs, tried) if room}
        if not pairs:
            break
        tried |= {piece.inputs for piece in pairs}
        kept = fit.learn([*kept, *pairs], 2).earning(bars)
        if max(pairs.values()) < _PLAIN_PAIR:
            break
    fit.learn(kept, 3, last=True)


def constant(values: Sequence[Floats], y: Floats, scale: Scale) -> Fit:
    """The same prediction for every case."""
    fit = Fit(Design(values), y, scale)
    fit.covariance = np.array([[1 / fit.step().weights.sum()]])
    return fit


def _without_twins(ways: list[list[Input]]) -> list[list[Input]]:
    """Of columns that say the same thing, such as minutes and the charge for them, only the first."""
    straight = [found for found in ways if found[0].main.kind == "straight" and not found[0].blanks]
    if len(straight) < 2:
        return ways
    # Places are ranks, more or less, so one wild row that both columns share does not make them twins.
    places = np.array([found[0].position.read(np.arange(float(found[0].axis.places))) for found in straight])
    places -= places.mean(axis=1, keepdims=True)
    places /= np.linalg.norm(places, axis=1, keepdims=True) + 1e-300
    twins = np.triu(np.abs(places @ places.T) > _TWINS, 1).any(axis=0)
    dropped = {straight[at][0].place for at in np.flatnonzero(twins)}
    return [found for found in ways if found[0].place not in dropped]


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


def _pair_bar(inputs: int) -> float:
    """The more pairs there are to look at, the more one must show."""
    return _PAIR_BAR + float(np.log(max(inputs * (inputs - 1) / 2, 4)))


def _bars(found: Mapping[Piece, float], inputs: int, screened: int) -> dict[Piece, float]:
    """The evidence that each piece needs: more, where most of its kind have turned out to be noise."""
    bars: dict[Piece, float] = {}
    for kinds, bar in ((("straight", "labels", "blank"), 0.0), (("bend",), _BEND_BAR)):
        alike = [piece for piece in found if piece.kind in kinds]
        against, odds = np.exp(-np.clip([found[piece] for piece in alike], -60, 60) / 2), 1.0
        for _ in range(10):
            real = float((odds / (odds + against)).sum())
            odds = (real + 1) / (len(alike) + screened - real + 1)
        bars |= dict.fromkeys(alike, bar - 2 * np.log(odds))
    pairs = sorted((piece for piece in found if piece.kind == "pair"), key=lambda piece: -found[piece])
    return bars | {piece: _pair_bar(inputs) if rank < _MOST_PAIRS else np.inf for rank, piece in enumerate(pairs)}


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
    first, second = np.triu_indices(len(inputs), 1)
    # The test does not see that the inputs' own shapes would give way to a pair, so it understates, and gets a start.
    merits = merits[first, second] - _pair_bar(len(inputs)) + _HEAD_START
    best = np.argsort(-merits)[: _PAIRS_TRIED + len(tried)]
    fine = max(_STRONG_PAIR, merits.max() / 3)
    pairs = [
        (inputs[first[at]].paired_with(inputs[second[at]], fine=merits[at] > fine), float(merits[at]))
        for at in best[merits[best] > max(merits.max() / 30, 0)]  # a strong pair, still missing, lends others merit
    ]
    return [each for each in pairs if each[0].inputs not in tried][:_PAIRS_TRIED]
