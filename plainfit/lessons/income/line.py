"""A rule of thumb, the fitted line, and what each says about two people."""

from functools import lru_cache

import numpy as np

from mlcore.stats.scoring import mean_absolute_error
from mlcore.teaching.income.samples import Sample, share_ahead
from mlcore.words import percent, plus
from plainfit.kit import chart, palette
from plainfit.kit.chart import Chart, Layer
from plainfit.kit.text import Figure
from plainfit.lessons.income import people
from plainfit.lessons.income.controls import feet
from plainfit.lessons.income.scene import Scene
from plainfit.lessons.income.wording import UNKNOWN, exact, money

_RULE = 1000  # dollars an inch
_ENDS = people.SPAN[[0, -1]]


@lru_cache(maxsize=128)
def scene(guess: str, data: str, size: int, shuffle: int, first: int, second: int) -> Scene:
    everyone = people.everyone(data)
    sample = everyone.draw(size, shuffle)
    curve, fitted = sample.curve(), guess == "fitted"
    intercept, slope = curve.coefficients
    heights = np.array(sorted((first, second)), dtype=float)
    pair = Sample(heights, curve(heights) if fitted else _RULE * heights)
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
        *people.cloud(sample, data),
        *_averages(sample),
        chart.line(_ENDS, _RULE * _ENDS, label="Rule of thumb", colour=palette.YOURS, dashed=True),
        *([chart.line(_ENDS, curve(_ENDS), label="Fitted line")] * fitted),
        *_pair(pair, 180_000 if data == "real" else 125_000),
    ]
    picture = Chart(layers, people.height_axis(), people.income_axis(data), f"Income against height. {lead}", 330)
    rest = f"{compared} In {upset} of real pairs like that, the shorter one earns more." if upset else compared
    return Scene([picture], [rule, miss], lead, rest, facts)


def _reading(slope: float, sample: Sample, data: str) -> str:
    among = f"Among these {len(sample):,}{' made-up' * (data != 'real')} people"
    if not round(slope):
        return f"{among}, the line is flat."
    return f"{among}, an extra inch goes with {exact(abs(slope))} {'more' if slope > 0 else 'less'} a year."


def _upset(everyone: Sample, short: float, tall: float) -> str | None:
    shorter, taller = (everyone.between(height, height).y for height in (short, tall))
    enough = short < tall and min(len(shorter), len(taller)) >= people.FEWEST
    return percent(share_ahead(shorter, taller)) if enough else None


def _averages(sample: Sample) -> list[Layer]:
    averages = sample.averages(2 * people.FEWEST)
    rings = chart.dots(averages.x, averages.y, label="Average at each height", colour=palette.INK, shape="ring")
    return [rings] if len(averages) else []


def _pair(pair: Sample, level: float) -> list[Layer]:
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
