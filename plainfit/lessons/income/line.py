"""A rule of thumb, the fitted line, and what each says about two people."""

from functools import cache, lru_cache

import numpy as np
import streamlit as st

import mlcore
from mlcore.stats.scoring import mean_absolute_error
from mlcore.teaching.examples import Examples
from mlcore.teaching.income.samples import probability_of_superiority
from mlcore.teaching.polynomial import fit_polynomial
from mlcore.words import percent, plus
from plainfit import datasets
from plainfit.kit import chart, palette, text, vega
from plainfit.kit.chart import Chart, Layer
from plainfit.kit.lesson import Ending
from plainfit.kit.page import Page
from plainfit.kit.text import Figure
from plainfit.lessons.income import pictures, results
from plainfit.lessons.income.controls import ALL, DATA, FIRST, GUESS, SECOND, SHUFFLE, SIZE, THE_USUAL, feet
from plainfit.lessons.income.pictures import Scene
from plainfit.lessons.income.results import UNKNOWN, exact, money

ENDING = Ending(
    "That height goes with income does not show that height brings it about.",
    "How far off is it for a typical person, in dollars?",
)

_RULE = 1000  # dollars an inch
_ENDS = pictures.SPAN[[0, -1]]


def show(page: Page) -> None:
    guess, data, size, shuffle = page.choose(GUESS), page.choose(DATA), page.choose(SIZE), page.choose(SHUFFLE)
    seen = scene(guess, data, size, shuffle, page.settings[FIRST], page.settings[SECOND])
    with vega.row((3, 2), seen.charts[0]):
        for figure in seen.figures:
            text.figures(figure)
        for column, person in zip(st.columns(2), (FIRST, SECOND), strict=True):
            with column:
                page.ask(person)
        if guess == "rule":
            page.try_this({"Let the machine fit a line": {GUESS: "fitted"}})
        elif data == "real":
            page.try_this({"See how a textbook would show it": {DATA: "textbook", SIZE: ALL}})
        else:
            page.try_this({"Back to real people": THE_USUAL})
    page.takeaway(seen.lead, seen.rest)
    with page.detail():
        text.say(
            "A rule of thumb is a [[model]] that a person made up. The machine looks at the examples instead, and "
            "finds the line with the smallest squared misses ([[least squares]]). Its [[slope]] is the dollars that go "
            "with an inch. Its [[intercept]] only anchors the line: nobody is zero inches tall.",
            "The line aims at the **average** for each height, and one person can be far from it. "
            "The typical miss is measured on everyone in the table, however few it learned from.",
        )
        if data == "real":
            text.say(
                "**The top incomes are not the real ones.** The survey swapped each for the average of them all, "
                "and the chart pins those people to its top edge as triangles. The zeros are people who reported "
                "no income. Plainfit's own checks, run on this table, notice both:"
            )
            for title, message in cap_warnings():
                text.warning(f"{title}.", message)
        text.small(results.source(data))


@lru_cache(maxsize=128)
def scene(guess: str, data: str, size: int, shuffle: int, first: int, second: int) -> Scene:
    everyone = results.everyone(data)
    sample = everyone.draw(size, shuffle)
    curve, fitted = fit_polynomial(sample), guess == "fitted"
    intercept, slope = curve.coefficients
    heights = np.array(sorted((first, second)), dtype=float)
    pair = Examples(heights, curve(heights) if fitted else _RULE * heights)
    short, tall = map(feet, heights)
    upset = _upset(everyone, *heights)
    facts = {
        "people": f"{len(sample):,}",
        "slope": exact(slope),
        "intercept": exact(intercept),
        "rule_miss": money(mean_absolute_error(everyone.y, _RULE * everyone.x)),
        "line_miss": money(mean_absolute_error(everyone.y, curve(everyone.x))),
        "average_miss": money(mean_absolute_error(everyone.y, everyone.y.mean())),
        "shorter": short,
        "taller": tall,
        "shorter_income": money(pair.y[0]),
        "taller_income": money(pair.y[1]),
        "gap": money(abs(pair.y[1] - pair.y[0])),
        "shorter_wins": upset or UNKNOWN,
    }
    gap = (
        f"{facts['gap']} {'more' if pair.y[1] > pair.y[0] else 'less'} than" if facts["gap"] != "$0" else "the same as"
    )
    compared = f"{'The line' if fitted else 'It'} expects someone of {tall} to earn {gap} someone of {short}."
    if fitted:
        lead = _reading(slope, sample, data)
        equation = f"{facts['slope']} × height {plus(facts['intercept'])}"
        rule = Figure("The fitted line", equation, "height in inches", learned=True)
        rivals = f"rule of thumb: {facts['rule_miss']} · plain average: {facts['average_miss']}"
        miss = Figure("Typical miss", facts["line_miss"], rivals)
    else:
        lead = f"The rule of thumb typically misses by {facts['rule_miss']}."
        rule = Figure("A rule of thumb", f"{exact(_RULE)} × height", "chosen by a person · height in inches")
        miss = Figure("Typical miss", facts["rule_miss"], term="mean absolute error")
    layers = [
        *pictures.cloud(sample, data),
        *_averages(sample),
        chart.line(_ENDS, _RULE * _ENDS, label="Rule of thumb", colour=palette.YOURS, dashed=True),
        *([chart.line(_ENDS, curve(_ENDS), label="Fitted line")] * fitted),
        *_pair(pair, 180_000 if data == "real" else 125_000),
    ]
    picture = Chart(layers, pictures.height_axis(), pictures.income_axis(data), f"Income against height. {lead}", 330)
    rest = f"{compared} In {upset} of real pairs like that, the shorter one earns more." if upset else compared
    return Scene([picture], [rule, miss], lead, rest, facts)


def _reading(slope: float, sample: Examples, data: str) -> str:
    among = f"Among these {len(sample):,}{' made-up' * (data != 'real')} people"
    if not round(slope):
        return f"{among}, the line is flat."
    return f"{among}, an extra inch goes with {exact(abs(slope))} {'more' if slope > 0 else 'less'} a year."


def _upset(everyone: Examples, short: float, tall: float) -> str | None:
    shorter, taller = (everyone.between(height, height).y for height in (short, tall))
    enough = short < tall and min(len(shorter), len(taller)) >= results.FEWEST
    return percent(probability_of_superiority(shorter, taller)) if enough else None


def _averages(sample: Examples) -> list[Layer]:
    averages = sample.averages(2 * results.FEWEST)
    rings = chart.dots(averages.x, averages.y, label="Average at each height", colour=palette.INK, shape="ring")
    return [rings] if len(averages) else []


def _pair(pair: Examples, level: float) -> list[Layer]:
    """The two people, labelled to either side so that close heights do not collide."""
    names = [f"{feet(height)}: {money(income)}" for height, income in zip(pair.x, pair.y, strict=True)]
    sides = (("right", -4), ("left", 4))
    return [
        chart.rules(pair.x, colour=palette.INK, width=1, opacity=0.5),
        chart.dots(pair.x, pair.y, colour=palette.INK, shape="square", size=110, opacity=1),
        *(
            chart.labels([height], [level], [name], fontWeight=600, align=align, dx=dx)
            for height, name, (align, dx) in zip(pair.x, names, sides, strict=True)
        ),
    ]


@cache
def cap_warnings() -> list[tuple[str, str]]:
    """The title and message that anyone who uploaded the survey would get about its capped incomes."""
    names = {"height_in": "Height", "income_usd": "Income"}
    result = mlcore.analyse(
        datasets.load("heights_income")[list(names)].rename(columns=names), x=["Height"], y="Income"
    )
    return [(warning.title, warning.message) for warning in result.warnings if warning.code == "capped"]
