"""One viewer rates the same film on ten days."""

from dataclasses import dataclass

import numpy as np

from mlcore.arrays import Floats
from mlcore.stats.scoring import mean_absolute_error
from mlcore.teaching.chance import ratings
from mlcore.words import number
from plainfit.kit import chart, palette, text, vega
from plainfit.kit.chart import Axis, Chart
from plainfit.kit.lesson import Settings
from plainfit.kit.page import Page
from plainfit.kit.text import Figure
from plainfit.lessons.chance import results
from plainfit.lessons.chance.controls import GUESS, MOOD, SHUFFLE, VIEWER
from plainfit.lessons.chance.results import points

DAYS = 10


def show(page: Page) -> None:
    page.sidebar(MOOD, VIEWER, SHUFFLE)
    spell = days(page.settings)
    with vega.row((2, 1), _diary(spell)):
        text.say("**One viewer rates the same film on ten days.** How small can you make the miss?")
        page.ask(GUESS)
        text.figures(Figure("Your typical miss", points(spell.miss)))
        page.try_this({"Make the best prediction": {GUESS: spell.best_guess}})
    page.takeaway(*spell.takeaway())
    page.explain(
        "The viewer's list of numbers is the same every day, so any model must give the same answer every day. The "
        "viewer need not. Each rating is their true opinion plus their mood, and that part is [[noise]]."
    )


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
    film = results.screening(settings)
    given = ratings.ask_again(film.tastes, DAYS, results.mood(settings), seed=(settings[SHUFFLE], film.row))
    return Days(film.name, given, settings[GUESS])


def _diary(spell: Days) -> Chart:
    day = np.arange(1, DAYS + 1)
    layers = [
        chart.rules(day, spell.given, y2=np.full(DAYS, spell.guess), colour=palette.MISS, width=2),
        chart.dots(day, spell.given, label=f"{spell.name}'s made-up ratings", size=110, opacity=1),
        chart.rules(y=[spell.guess], label="Your prediction", colour=palette.YOURS, width=3),
    ]
    x, y = Axis("Day", domain=(0.5, DAYS + 0.5), whole=True), Axis("Rating", domain=(0, 100))
    return Chart(layers, x, y, f"Ratings on {DAYS} days, {spell.span}, beside your prediction of {spell.guess}.", 340)
