"""Chances in words: "about 45 in 100", and what each input goes with, in points of chance."""

import numpy as np

from mlcore.arrays import Floats
from mlcore.models import sentences
from mlcore.models.chance import Chance
from mlcore.models.design import Amount, Labels
from mlcore.models.event import has_two_answers
from mlcore.stats.margin import Margin
from mlcore.table import Column
from mlcore.words import number, quoted


def event_in(outcome: Column) -> str:
    """Such as "“Result” being “Won”"."""
    return f"{quoted(outcome.name)} being {quoted(outcome.labels[1])}"


def _out_of(chance: float) -> int:
    return 1_000 if min(chance, 1 - chance) < 0.0095 else 100


def _so_many(chance: float, total: int) -> str:
    """Rounding never turns a chance into a certainty."""
    cases = round(chance * total)
    return "under 1" if cases == 0 else f"over {total - 1:,}" if cases == total else f"{cases:,}"


def frequency(chance: float) -> str:
    """ "about 45 in 100", or "about 3 in 1,000"."""
    words = f"{_so_many(chance, _out_of(chance))} in {_out_of(chance):,}"
    return words if words[0].isalpha() else f"about {words}"


def frequency_range(chance: float, low: float, high: float) -> str:
    """ "38 to 52 in 100", out of the same total as `frequency(chance)`."""
    total = _out_of(chance)
    ends = dict.fromkeys(_so_many(end, total) for end in (low, high))
    return f"{' to '.join(ends)} in {total:,}"


def _points(size: float) -> str:
    return number(100 * abs(size), 2)


def _moved(rise: Margin, *, with_margin: bool) -> str:
    """ "12 points higher (between 8 and 16)"."""
    size = _points(rise.estimate)
    words = f"{size} {'point' if size == '1' else 'points'} {'higher' if rise.estimate > 0 else 'lower'}"
    if abs(rise.estimate) < 1e-9:
        words = "no different"
    if not with_margin:
        return words
    if not rise.excludes_zero:
        return f"{words} (between {_points(rise.low)} lower and {_points(rise.high)} higher, so it could be luck)"
    nearer, farther = sorted((rise.low, rise.high), key=abs)
    digits = next((n for n in (2, 3) if number(100 * nearer, n) != number(100 * farther, n)), 4)
    return f"{words} (between {number(100 * abs(nearer), digits)} and {number(100 * abs(farther), digits)})"


def meanings(model: Chance) -> list[str]:
    """One sentence for each input."""
    return [
        _meaning(model, part, model.weights[span])
        if model.fit.kept[span].any()
        else f"{quoted(part.column.name)} adds nothing to the inputs before it, so it has no weight."
        for part, span in zip(model.design.parts, model.design.slices, strict=True)
    ]


def _meaning(model: Chance, part: Amount | Labels, weights: Floats) -> str:
    column, name = part.column, quoted(part.column.name)
    others = ", with the other inputs held the same" if len(model.request.x) > 1 else ", on average"
    goes_with = f"goes with the chance of {event_in(model.cases.outcome)} running"

    def moved(before: Floats | float, after: Floats | float) -> str:
        rise = model.rise(part, np.atleast_1d(before), np.atleast_1d(after))
        return _moved(rise, with_margin=not model.splits_perfectly)

    if isinstance(part, Labels):
        # A handful of rows can have the widest gap and say the least.
        place = int((np.abs(weights) * np.sqrt(part.shares)).argmax())
        return f"{sentences.contrast(part, place)} {goes_with} {moved(part.usual, part.others[place])}{others}."
    low, high = column.values.min(), column.values.max()
    if has_two_answers(column):
        return (
            f"In {name}, {column.say(high, 6)} rather than {column.say(low, 6)} {goes_with} {moved(low, high)}{others}."
        )
    if part.width > 1:
        middle = low / 2 + high / 2
        return (
            f"{name} going from {column.say(low)} to {column.say(middle)} {goes_with} {moved(low, middle)}; "
            f"from there to {column.say(high)}, {moved(middle, high)}{others}."
        )
    (size, step), values = sentences.step(part), model.sampled(part)
    ends = [values * np.exp(half) if part.logged else values + half for half in (-size / 2, size / 2)]
    return f"Each {step} {goes_with} {moved(*ends)}{others}."


def sweep(model: Chance) -> str:
    """With one amount as input, the chance near each end of it. An average step hides how steep the middle is."""
    (column, *more), outcome = model.cases.inputs, model.cases.outcome
    if more or column.kind == "category" or model.request.season:
        return ""
    ends = np.quantile(model.sampled(model.design.parts[0]), [0.02, 0.98], method="nearest")
    ends = ends if ends[0] < ends[1] else np.array([column.values.min(), column.values.max()])
    first, last = map(frequency, model.predict([ends]))
    return (
        f"The chance of {event_in(outcome)} is {first} where {quoted(column.name)} is {column.say(ends[0])}, "
        f"and {last} where it is {column.say(ends[1])}."
    )
