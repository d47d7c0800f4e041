"""Viewers as lists of numbers, and the weights that predict their ratings: set by hand, then learned."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from mlcore.arrays import Floats
from mlcore.teaching.chance import ratings
from mlcore.teaching.chance.dice import Dice
from mlcore.teaching.weighted_sum import Examples
from mlcore.words import fixed, listing, number
from plainfit.kit import chart, palette
from plainfit.kit.chart import Axis, Chart, Layer
from plainfit.kit.lesson import Settings
from plainfit.kit.playback import moving
from plainfit.lessons.chance import controls

# Early steps change the most, so later ones are shown further apart.
SHOWN_STEPS = np.unique(np.geomspace(1, 801, 45).round().astype(int)) - 1


def points(miss: float) -> str:
    return f"{fixed(miss, 1)} points"


def mood(settings: Settings) -> ratings.Mood:
    return ratings.Mood(Dice(settings[controls.MOOD]))


@dataclass(frozen=True)
class Screening:
    """The audience, your weights, and the viewer being looked at."""

    audience: Examples
    weights: tuple[float, ...]
    row: int

    @property
    def name(self) -> str:
        return f"Viewer {self.row + 1}"

    @property
    def tastes(self) -> Floats:
        return np.asarray(self.audience.inputs[self.row])

    @property
    def vector(self) -> str:
        return f"({', '.join(map(number, self.tastes))})"

    @property
    def predicted(self) -> str:
        return number(self.audience.predict(self.weights)[self.row], 4)

    @property
    def actual(self) -> str:
        return number(self.audience.actual[self.row])

    @property
    def miss(self) -> float:
        return self.audience.typical_miss(self.weights)

    def sum_rows(self) -> list[tuple[str, ...]]:
        terms = zip(ratings.TASTES, self.tastes, self.weights, strict=True)
        rows = [(name, number(like), f"× {fixed(weight, 1)}", number(like * weight)) for name, like, weight in terms]
        return [*rows, ("Prediction", "", "", self.predicted), ("Rating given", "", "", self.actual)]

    def takeaway(self) -> tuple[str, str]:
        return (
            f"To the model, {self.name.lower()} is {self.vector}, and a prediction is a weighted sum.",
            f"Your weights say {self.predicted}; the viewer gave {self.actual}.",
        )


@lru_cache(maxsize=128)
def _audience(dice: int, seed: int) -> Examples:
    return ratings.audience(controls.AUDIENCE, ratings.Mood(Dice(dice)), seed=seed)


def screening(settings: Settings) -> Screening:
    audience = _audience(settings[controls.MOOD], settings[controls.SHUFFLE])
    weights = tuple(round(settings[weight], 1) for weight in controls.WEIGHTS)  # as shown, so the sum adds up
    return Screening(audience, weights, settings[controls.VIEWER] - 1)


@dataclass(frozen=True)
class Learning:
    """The weights and the typical miss at each of `SHOWN_STEPS`."""

    weights: Floats
    misses: tuple[float, ...]

    @property
    def learned(self) -> str:
        return listing(fixed(weight, 1) for weight in self.weights[-1])

    def takeaway(self) -> tuple[str, str]:
        lead = f"The machine settles on {self.learned}, with a typical miss of {points(self.misses[-1])}."
        if self.misses[-1] < 0.05:
            return lead, "These viewers follow the formula exactly. Real people do not."
        if round(self.misses[0], 1) < round(self.misses[-1], 1):
            return lead, "Yours had a smaller typical miss. The machine accepts that to shrink the big misses."
        return lead, "No weights hit every rating. Something other than taste is at work."


@lru_cache(maxsize=128)
def _learning(dice: int, seed: int, start: tuple[float, ...]) -> Learning:
    audience = _audience(dice, seed)
    weights = audience.walk(start, stride=0.6, steps=int(SHOWN_STEPS[-1])).parameters[SHOWN_STEPS]
    return Learning(weights, tuple(map(audience.typical_miss, weights)))


def learning(settings: Settings) -> Learning:
    return _learning(settings[controls.MOOD], settings[controls.SHUFFLE], screening(settings).weights)


def _comparison(layers: list[Layer], alt: str, height: int) -> Chart:
    perfect = chart.line([0, 100], [0, 100], label="Exactly right", colour=palette.MUTED, dashed=True, width=2)
    x, y = Axis("Rating given", domain=(0, 100)), Axis("Rating predicted", domain=(0, 100))
    return Chart([perfect, *layers], x, y, alt, height)


def _marks(actual: Floats, predicted: Floats, misses: str = "") -> list[Layer]:
    """A prediction that is off the scale waits at its edge, as a triangle."""
    shown = np.clip(predicted, 0, 100)
    shape = np.select([predicted > 100, predicted < 0], ["triangle-up", "triangle-down"], "circle")
    dots = chart.dots(actual, shown, label="Made-up viewers", size=70, opacity=0.9)
    return [
        chart.rules(actual, shown, y2=actual, label=misses, colour=palette.MISS, opacity=0.6),
        replace(
            dots,
            mark={**dots.mark, "clip": False},
            data={**dots.data, "shape": shape},
            extra={"encoding": {"shape": {"field": "shape", "type": "nominal", "scale": None}}},
        ),
    ]


def by_hand(show: Screening) -> Chart:
    actual, predicted = show.audience.actual, show.audience.predict(show.weights)
    x, y = actual[[show.row]], np.clip(predicted[[show.row]], 0, 100)
    ring = chart.dots(x, y, colour=palette.INK, shape="ring", size=320, opacity=1)
    alt = f"Predicted against given ratings for {len(actual)} viewers. The typical miss is {points(show.miss)}."
    name = chart.labels(x, y, [show.name], align="right", dx=-13, dy=-8, fontWeight=600)
    return _comparison([*_marks(actual, predicted, f"Typical miss: {points(show.miss)}"), ring, name], alt, 330)


def by_machine(show: Screening, run: Learning) -> Chart:
    layers = [moving(layer) for layer in _marks(show.audience.actual, show.audience.predict(run.weights))]
    alt = f"As the machine learns, the typical miss goes from {points(run.misses[0])} to {points(run.misses[-1])}."
    return _comparison(layers, alt, 280)
