"""Dice rolled against their exact distribution."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from mlcore.arrays import Floats
from mlcore.teaching.chance.dice import Dice
from mlcore.words import PER_CENT, count
from plainfit.kit import chart, palette, text, vega
from plainfit.kit.chart import Axis, Chart
from plainfit.kit.lesson import Settings
from plainfit.kit.page import Page
from plainfit.kit.text import Figure
from plainfit.lessons.chance.controls import DICE, ROLLS, SHUFFLE


def show(page: Page) -> None:
    page.sidebar(DICE, ROLLS, SHUFFLE)
    result = rolled(page.settings)
    with vega.row((2, 1), _picture(result)):
        text.say("**A mood is like a handful of dice:** sleep, weather and company, added up.")
        text.figures(
            Figure(f"Exact chance of {result.dice.likeliest}", result.exact, result.ways),
            Figure(f"In {count(result.rolls, 'roll')}, it came up", result.seen, "of the time"),
        )
        page.try_this({"Roll 10,000 times": {ROLLS: 10_000}, "Ten dice": {DICE: 10, ROLLS: 10_000}})
    page.takeaway(*result.takeaway())
    page.explain(
        "The second pillar is **probability**. Two dice can make 7 in six ways, but 2 in only one. Counting the "
        "ways for every total gives the [[distribution]]. A few rolls can look nothing like it; thousands come "
        "close.",
        "With more dice, highs and lows mostly cancel, and the shape becomes a bell. It turns up wherever many "
        "small, separate accidents add together.",
    )


@dataclass(frozen=True)
class Rolled:
    dice: Dice
    rolls: int
    shares: Floats

    @property
    def times_likelier(self) -> str:
        """The likeliest total against the lowest, which has just one way."""
        return f"{self.dice.ways.max():,}"

    @property
    def exact(self) -> str:
        return PER_CENT(100 * self.dice.chances.max())

    @property
    def ways(self) -> str:
        return f"{count(int(self.dice.ways.max()), 'way')} in {self.dice.outcomes:,}"

    @property
    def seen(self) -> str:
        return PER_CENT(100 * self.shares[self.dice.ways.argmax()])

    def takeaway(self) -> tuple[str, str]:
        dice, rest = self.dice, "Nobody can predict one roll. The pattern of many can be worked out exactly."
        if dice.how_many == 1:
            return "With one die, every number is equally likely.", rest
        odds = f"a total of {dice.likeliest} is {self.times_likelier} times as likely as a total of {dice.how_many}"
        return f"With {dice.how_many} dice, {odds}.", rest


@lru_cache(maxsize=256)
def _rolled(how_many: int, rolls: int, seed: int) -> Rolled:
    dice = Dice(how_many)
    return Rolled(dice, rolls, dice.shares(dice.roll(rolls, np.random.default_rng(seed))))


def rolled(settings: Settings) -> Rolled:
    return _rolled(settings[DICE], settings[ROLLS], settings[SHUFFLE])


def _picture(result: Rolled) -> Chart:
    totals, exact, seen = result.dice.totals, 100 * result.dice.chances, 100 * result.shares
    tips = [f"{total}: {count(int(ways), 'way')}" for total, ways in zip(totals, result.dice.ways, strict=True)]
    label = f"Share of {count(result.rolls, 'roll')}"
    layers = [
        chart.boxes(totals - 0.42, 0 * seen, totals + 0.42, seen, label=label, colour=palette.DATA, opacity=0.75),
        chart.line(totals, exact, colour=palette.INK, width=1),
        chart.dots(totals, exact, label="Exact chance", colour=palette.INK, opacity=1, tip=tips),
    ]
    x = Axis("Total of the dice", domain=(totals[0] - 0.6, totals[-1] + 0.6), whole=True)
    y = Axis("How often", PER_CENT, domain=(0, max(1.6 * exact.max(), 1.03 * seen.max())))
    alt = f"A total of {result.dice.likeliest} has a chance of {result.exact}, and came up {result.seen} of the time."
    return Chart(layers, x, y, alt, 340)
