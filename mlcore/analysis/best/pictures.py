"""Which inputs matter, and a small picture and a sentence for each: the prediction as it varies in a typical case."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from mlcore.analysis.blocks import Gallery, Picture
from mlcore.analysis.plots import Plot, Series
from mlcore.arrays import Floats, Ints
from mlcore.lazy import cached_property
from mlcore.models.best.additive import Feature, Shape
from mlcore.models.best.axes import Groups, Position, Stops
from mlcore.models.best.model import Best
from mlcore.stats import evidence
from mlcore.table import Column
from mlcore.words import PER_CENT, number, quoted

_ROWS = 4_000
_MOST_LABELS = 12
_MOST_LINES = 4
_POINTS = 60
_HEIGHT = 190
_WIDE = 30  # times the smallest value, from which a logarithmic axis shows more than it distorts
_TURN = 0.15  # of a shape's rise, that it must fall back by to be said to turn
_PLAINLY = 1.5  # times as much in one half as in the other


@dataclass(frozen=True)
class Voice:
    """How predictions are drawn and said: as amounts, or as chances in per cent."""

    axis: Column
    factor: float
    say: Callable[[float], str]
    say_gap: Callable[[float], str]
    noun: str

    def gaps(self, title: str) -> Column:
        """An axis for differences between predictions. Between percentages they are points."""
        in_points = self.axis.unit == PER_CENT
        return Column(title + " (points)" * in_points, "number", np.zeros(0), number if in_points else self.axis.unit)


class Pictures:
    def __init__(self, model: Best, voice: Voice) -> None:
        self._model, self._additive, self._voice = model, model.additive, voice
        self._given = model.given(evidence.spaced(len(model.cases), _ROWS))

    @cached_property
    def _added(self) -> dict[Shape, Floats]:
        return {shape: shape.at(self._given) for shape in self._additive.shapes}

    def _sway(self, shapes: Sequence[Shape]) -> float:
        """How far the predictions move, on average, if these add nothing."""
        total, in_units = self._additive.level + np.sum([*self._added.values()], axis=0), self._additive.scale.in_units
        without = total - np.sum([self._added[each] for each in shapes], axis=0)
        return float(np.abs(in_units(total) - in_units(without)).mean())

    @cached_property
    def importance(self) -> dict[str, float]:
        """For each column, most important first: how far the predictions move if it is made typical."""
        shapes = self._additive.shapes
        found = {
            name: self._sway([each for each in shapes if any(own.source.name == name for own in each.features)])
            for name in self._additive.names
        }
        return dict(sorted(found.items(), key=lambda each: -each[1]))

    @cached_property
    def shapes(self) -> list[Shape]:
        """Single inputs and then pairs, the most important first."""
        order = list(self.importance)
        return sorted(
            self._additive.shapes,
            key=lambda each: (len(each.features), [order.index(own.source.name) for own in each.features]),
        )

    def _stations(self, feature: Feature, axis: Stops | Groups, shares: Sequence[float]) -> Floats:
        """The values to show: the commonest labels, or amounts at these `shares` of the way through the rows."""
        values = feature.read(self._given)
        values = values[np.isfinite(values)]
        if isinstance(axis, Groups):
            counts = np.bincount(values.astype(np.intp), minlength=axis.codes.max() + 1)[axis.codes]
            return np.sort(axis.codes[np.argsort(-counts, kind="stable")[: len(shares)]]).astype(float)
        found = np.unique(np.quantile(values, shares, method="nearest")) if len(values) else axis.stops[:1]
        return found if len(found) > 1 else axis.stops[[0, -1]]

    def _predicted(self, at: Mapping[Feature, Floats]) -> Floats:
        """For typical cases, but for these features."""
        total = np.full(len(next(iter(at.values()))), self._additive.level)
        for shape in self._additive.shapes:
            if all(each in at for each in shape.features):
                places: list[Position] = [
                    axis.locate(at[each]) for each, axis in zip(shape.features, shape.axes, strict=True)
                ]
                total += shape.read(places)
        return self._additive.scale.in_units(total)

    def _across(self, feature: Feature, axis: Stops | Groups) -> Floats:
        if isinstance(axis, Groups):
            heights = self._predicted({feature: axis.codes.astype(float)})
            extremes = axis.codes[[heights.argmin(), heights.argmax()]]
            return np.union1d(self._stations(feature, axis, [0] * _MOST_LABELS), extremes)
        low, high = self._stations(feature, axis, [0.01, 0.99])
        between = np.geomspace(low, high, _POINTS) if axis.shift == 0 else np.linspace(low, high, _POINTS)
        return np.union1d(between, axis.stops[(axis.stops > low) & (axis.stops < high)])

    def _sides(self, shape: Shape) -> list[tuple[Feature, Stops | Groups]]:
        """The one to draw along comes first: an amount with many stops, if there is one."""
        sides = zip(shape.features, shape.axes, strict=True)
        return sorted(sides, key=lambda each: (isinstance(each[1], Groups) or each[1].places < 4, -each[1].places))

    def _lines(self, shape: Shape, across: Floats) -> dict[str, Floats]:
        (first, _), *other = self._sides(shape)
        if not other:
            return {"": self._predicted({first: across})}
        second, axis = other[0]
        stations = self._stations(second, axis, [0] * _MOST_LINES if isinstance(axis, Groups) else [0.1, 0.5, 0.9])
        return {
            second.column.say(each): self._predicted({first: across, second: np.full(len(across), each)})
            for each in stations
        }

    def _plot(self, shape: Shape) -> Plot:
        (feature, axis), *other = self._sides(shape)
        across, series = self._across(feature, axis), []
        for place, (label, heights) in enumerate(self._lines(shape, across).items()):
            heights = self._voice.factor * heights
            named = f"{other[0][0].column.name[:20]}: {label}" if other and not place else label
            one = Series("levels", heights, across) if isinstance(axis, Groups) else Series("model", across, heights)
            series.append(replace(one, label=named, group=place if other else None))
        alt, outcome = self.sentence(shape), self._voice.axis
        if isinstance(axis, Groups):
            return Plot(outcome, feature.column, series, alt, height=max(_HEIGHT, 60 + 19 * len(across)))
        whole = bool((axis.stops % 1 == 0).all())
        return Plot(
            feature.column,
            outcome,
            series,
            alt,
            bool(0 < _WIDE * across[0] < across[-1] and axis.shift == 0),
            whole_x=whole,
            height=_HEIGHT,
        )

    def alone(self, outcome: Column, rows: Ints) -> Plot:
        """The picture of a model's only input, over the `rows` if both are amounts."""
        shape = self.shapes[0]
        plot = replace(self._plots[shape], height=max(self._plots[shape].height, 300))
        if plot.y.labels or outcome.labels or shape.form == "blanks":
            return plot
        x, y = shape.features[0].read(self._model.given(rows)), outcome.values[rows]
        known = np.isfinite(x)
        across = np.union1d(plot.series[0].x, np.quantile(x[known], np.linspace(0, 1, _POINTS)))
        series = [
            Series("rows", x[known], y[known], "Rows", cases=rows[known]),
            Series("model", across, self._predicted({shape.features[0]: across}), "The best line"),
        ]
        return replace(plot, y=outcome, series=series)

    def gallery(self, pairs: bool) -> Gallery:
        """Single inputs share one scale, so that a steeper picture is a larger difference."""
        shapes = [each for each in self.shapes if (len(each.features) > 1) == pairs]

        def drawn(shape: Shape) -> Plot:
            plot = self._plots[shape]
            if pairs:
                return plot
            return replace(plot, x_domain=self._domain) if plot.y.labels else replace(plot, y_domain=self._domain)

        return Gallery([(each.name, self.sentence(each), Picture(partial(drawn, each))) for each in shapes])

    @cached_property
    def _plots(self) -> dict[Shape, Plot]:
        return {shape: self._plot(shape) for shape in self.shapes}

    @cached_property
    def _domain(self) -> tuple[float, float]:
        singles = (plot for shape, plot in self._plots.items() if len(shape.features) == 1)
        heights = np.concatenate([plot.series[0].x if plot.y.labels else plot.series[0].y for plot in singles])
        margin = 0.05 * (np.ptp(heights) or abs(heights[0]) or 1)
        low, high = float(heights.min() - margin), float(heights.max() + margin)
        return max(low, 0) if heights.min() >= 0 else low, high

    def sentence(self, shape: Shape) -> str:
        """About a typical case, which the reader has been told of."""
        if len(shape.features) > 1:
            return self._about_pair(shape)
        feature, axis = shape.features[0], shape.axes[0]
        words = [self._about_labels(feature, axis) if isinstance(axis, Groups) else self._about_amount(feature, axis)]
        if shape.form == "blanks":
            words = []
        if "blank" in shape.kinds:
            words.append(f"Where it is blank, {self._voice.say(self._predicted({feature: np.full(1, np.nan)})[0])}.")
        return " ".join(words)

    def _said_apart(self, *amounts: float) -> list[str]:
        said = [self._voice.say(each) for each in amounts]
        unit, factor = self._voice.axis.unit, self._voice.factor
        return said if len(set(said)) == len(said) else [unit(factor * each, 4) for each in amounts]

    def _about_labels(self, feature: Feature, axis: Groups) -> str:
        heights = self._predicted({feature: axis.codes.astype(float)})
        low, high = (quoted(feature.column.say(axis.codes[at])) for at in (heights.argmin(), heights.argmax()))
        least, most = self._said_apart(heights.min(), heights.max())
        if not np.ptp(heights):
            return f"For {low}, {self._voice.say(heights[0])}."
        seen = feature.read(self._given)
        pooled = len(np.setdiff1d(seen[np.isfinite(seen)], axis.codes))
        return f"From {least} for {low} to {most} for {high}." + " Rare labels are pooled." * (pooled > 1)

    def _about_amount(self, feature: Feature, axis: Stops) -> str:
        ends = self._stations(feature, axis, [0.05, 0.95])
        across = np.union1d(ends, axis.stops[(axis.stops > ends[0]) & (axis.stops < ends[1])])
        heights, say = self._predicted({feature: across}), feature.column.say
        if not np.ptp(heights):
            return f"It stays at {self._voice.say(heights[0])} from {say(ends[0])} to {say(ends[-1])}."
        first, last = self._said_apart(heights[0], heights[-1])
        for turn, word in ((heights.argmax(), "up"), (heights.argmin(), "down")):
            if np.abs(heights[turn] - heights[[0, -1]]).min() > _TURN * np.ptp(heights):
                middle = f"{word} to {self._voice.say(heights[turn])} near {say(across[turn])}"
                return f"From {first} at {say(ends[0])}, {middle}, then {last} at {say(ends[1])}."
        halfway = self._predicted({feature: np.array([ends.mean()])})[0]
        early, late = abs(halfway - heights[0]), abs(heights[-1] - halfway)
        pace = ", mostly early on" if early > _PLAINLY * late else ", mostly later on" * int(late > _PLAINLY * early)
        return f"From {first} at {say(ends[0])} to {last} at {say(ends[1])}{pace * (len(across) > 2)}."

    def _about_pair(self, shape: Shape) -> str:
        (feature, axis), (other, _) = self._sides(shape)
        if isinstance(axis, Groups):
            labels = self._across(feature, axis)
            added = np.array(list(self._lines(shape, labels).values()))
            swing = (
                added[-1] - added[0] if len(added) < 3 else added[np.ptp(added, axis=1).argmax()] - added.mean(axis=0)
            )
            ends = labels[[swing.argmin(), swing.argmax()]]
        else:
            ends = self._stations(feature, axis, [0.1, 0.9])
        rises = {label: float(each[1] - each[0]) for label, each in self._lines(shape, ends).items()}
        first, second = (self._value(feature, each) for each in ends)
        changes = [
            f"{self._voice.say_gap(abs(rises[label]))} {'higher' if rises[label] >= 0 else 'lower'}"
            for label in (max(rises, key=rises.__getitem__), min(rises, key=rises.__getitem__))
        ]
        most, least = (
            quoted(label) if other.column.labels else label
            for label in (max(rises, key=rises.__getitem__), min(rises, key=rises.__getitem__))
        )
        return (
            f"With {quoted(feature.column.name)} at {second} rather than {first}, {self._voice.noun} is {changes[0]} "
            f"where {quoted(other.column.name)} is {most}, and {changes[1]} where it is {least}."
        )

    @staticmethod
    def _value(feature: Feature, value: float) -> str:
        return quoted(feature.column.say(value)) if feature.column.labels else feature.column.say(value)


def bars(title: Column, values: Mapping[str, float], alt: str, *, by_sign: bool = False) -> Plot:
    """A bar for each name, in order."""
    sizes, places = np.array(list(values.values())), np.arange(len(values), dtype=float)
    names = Column("", "category", places, labels=list(values))
    falls = (sizes < 0) & by_sign
    series = [Series("bars", sizes[~falls], places[~falls]), Series("falls", sizes[falls], places[falls])]
    return Plot(title, names, [each for each in series if len(each.x)], alt, height=70 + 24 * max(len(values), 3))
