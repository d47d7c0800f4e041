"""One viewer on ten days, and the floor that moods put under every model's miss."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from mlcore.arrays import Floats
from mlcore.stats.scoring import mean_absolute_error
from mlcore.teaching.chance import ratings
from mlcore.teaching.chance.dice import Dice
from mlcore.words import number
from plainfit.kit import chart, palette
from plainfit.kit.chart import Axis, Chart
from plainfit.kit.lesson import Settings
from plainfit.lessons.chance import controls, tastes
from plainfit.lessons.chance.tastes import points

DAYS = 10
SIZES = tuple(controls.EXAMPLES.stops)


@dataclass(frozen=True)
class Days:
    name: str
    given: Floats
    guess: int

    @property
    def miss(self) -> float:
        return mean_absolute_error(self.given, self.guess)

    @property
    def best_guess(self) -> int:
        """Any number between the middle two ratings has the smallest typical miss."""
        return round(float(np.median(self.given)))

    @property
    def best_miss(self) -> float:
        return mean_absolute_error(self.given, self.best_guess)

    @property
    def span(self) -> str:
        low, high = number(self.given.min()), number(self.given.max())
        return f"always {low}" if low == high else f"from {low} to {high}"

    def takeaway(self) -> tuple[str, str]:
        if self.best_miss == 0:
            return f"The rating is {self.span}.", "With no moods, one prediction can be right every day."
        return (
            f"Same person, same film, and ratings {self.span}.",
            f"Even the best prediction, chosen with hindsight, has a typical miss of {points(self.best_miss)}.",
        )


def days(settings: Settings) -> Days:
    show = tastes.screening(settings)
    given = ratings.ask_again(show.tastes, DAYS, tastes.mood(settings), seed=(settings[controls.SHUFFLE], show.row))
    return Days(show.name, given, settings[controls.GUESS])


def diary(spell: Days) -> Chart:
    day = np.arange(1, DAYS + 1)
    layers = [
        chart.rules(day, spell.given, y2=np.full(DAYS, spell.guess), colour=palette.MISS, width=2),
        chart.dots(day, spell.given, label=f"{spell.name}'s made-up ratings", size=110, opacity=1),
        chart.rules(y=[spell.guess], label="Your prediction", colour=palette.YOURS, width=3),
    ]
    x, y = Axis("Day", domain=(0.5, DAYS + 0.5), whole=True), Axis("Rating", domain=(0, 100))
    return Chart(layers, x, y, f"Ratings on {DAYS} days, {spell.span}, beside your prediction of {spell.guess}.", 340)


@dataclass(frozen=True)
class Floor:
    """The long-run miss after learning from each of `SIZES`, and the least it can be."""

    misses: Floats
    level: float
    examples: int

    @property
    def miss(self) -> float:
        return float(self.misses[SIZES.index(self.examples)])

    def takeaway(self) -> tuple[str, str]:
        if self.level == 0:
            return "With no moods there is no floor.", "Only in a made-up world do the inputs decide everything."
        lead = f"From tastes alone, no model can get its long-run typical miss below {points(self.level)}."
        if points(self.miss) == points(self.level):
            return lead, "This one is already there, and more data cannot take it lower."
        return lead, "More data can bring this one down to that floor, never through it."


@lru_cache(maxsize=128)
def _curve(dice: int, seed: int) -> Floats:
    return ratings.learning_curve(SIZES, ratings.Mood(Dice(dice)), seed=seed)


def floor(settings: Settings) -> Floor:
    misses = _curve(settings[controls.MOOD], settings[controls.SHUFFLE])
    return Floor(misses, tastes.mood(settings).floor, settings[controls.EXAMPLES])


def approach(result: Floor) -> Chart:
    sizes = [f"{size:,}" for size in SIZES]
    layers = [
        chart.boxes(y=[0], y2=[result.level], label="Out of any model's reach", colour=palette.MISS),
        chart.line(sizes, result.misses, label="The learned model, on made-up viewers"),
        chart.rules(y=[result.level], colour=palette.MISS, dashed=True),
        chart.dots([f"{result.examples:,}"], [result.miss], colour=palette.MODEL, size=220, opacity=1),
    ]
    x = Axis("Viewers it learned from", domain=sizes, kind="name")
    y = Axis("Typical miss on new ratings", domain=(0, max(10, 1.08 * result.misses.max())))
    return Chart(layers, x, y, f"With more viewers the miss nears a floor of {points(result.level)}.", 340)
