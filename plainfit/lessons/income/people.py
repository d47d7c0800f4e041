"""The tables of people, and the marks that stand for them."""

from functools import cache

import numpy as np

import mlcore
from mlcore.arrays import Floats
from mlcore.teaching.income.samples import Curve, Sample
from mlcore.words import count, dollars
from plainfit import datasets
from plainfit.kit import chart
from plainfit.kit.chart import Axis, Layer

_FILES = {"real": "heights_income", "textbook": "made_up/income_textbook", "arch": "made_up/income_arch"}
_SURVEY = (
    "Real people: US Bureau of Labor Statistics, National Longitudinal Survey of Youth 1979, "
    "interviewed in 2012 at ages 47 to 56. Unweighted, so not a national estimate. "
    "The survey replaced the highest 2% of incomes with their average."
)
_CEILING = 200_000  # above every income but the capped one
_MOST_DRAWN = 500

SPAN = np.linspace(52, 84, 65)
USUAL = np.array([58.0, 78.0])  # nearly everyone's height is between these
FEWEST = 10  # people of one height, before they are averaged or compared


def column(name: str) -> Floats:
    return datasets.load(_FILES["real"])[name].to_numpy(dtype=float)


@cache
def everyone(data: str = "real") -> Sample:
    return Sample(*datasets.numbers(_FILES[data], "height_in", "income_usd"))


@cache
def men() -> Floats:
    """1 for a man and 0 for a woman."""
    return np.where(datasets.load(_FILES["real"])["sex"] == "male", 1.0, 0.0)


@cache
def cap_warnings() -> list[tuple[str, str]]:
    """The title and message that anyone who uploaded the survey would get about its capped incomes."""
    names = {"height_in": "Height", "income_usd": "Income"}
    result = mlcore.analyse(datasets.load(_FILES["real"])[list(names)].rename(columns=names), x=["Height"], y="Income")
    return [(warning.title, warning.message) for warning in result.warnings if warning.code == "capped"]


def source(data: str = "real") -> str:
    return _SURVEY if data == "real" else "These people and their incomes are made up."


def head_count(cases: Sample) -> str:
    return count(len(cases), "person", "people")


def height_axis(low: float = 52, high: float = 84, title: str = "Height in inches") -> Axis:
    return Axis(title, domain=(low - 0.6, high + 0.6))


def income_axis(data: str) -> Axis:
    return Axis("Yearly income", dollars, domain=(-10_000, _CEILING) if data == "real" else (50_000, 130_000))


def full_income_axis() -> Axis:
    """Tall enough for the capped incomes, where their misses must be seen in full."""
    return Axis("Yearly income", dollars, domain=(-20_000, 360_000))


def drawn(cases: Sample, data: str, most: int = _MOST_DRAWN) -> Sample:
    """Few enough people to draw. Real heights are whole inches, so they are nudged apart."""
    some = cases.draw(most, seed=0)
    crowded = data == "real" and len(some) > 20
    return Sample(some.x + np.random.default_rng(0).uniform(-0.45, 0.45, len(some)), some.y) if crowded else some


def dots_label(shown: Sample, cases: Sample, data: str) -> str:
    kind = "real" if data == "real" else "made-up"
    who = count(len(cases), f"{kind} person", f"{kind} people")
    return who if len(shown) == len(cases) else f"{len(shown):,} of {who}"


def cloud(cases: Sample, data: str) -> list[Layer]:
    """People as dots. Capped incomes are pinned to the top edge, or they would squash everyone else flat."""
    shown = drawn(cases, data)
    capped = shown[shown.y > _CEILING]
    size, opacity = (22, 0.4) if len(shown) > 100 else (50, 0.75) if len(shown) > 10 else (140, 0.75)
    return [
        chart.dots(shown.x, shown.y, label=dots_label(shown, cases, data), size=size, opacity=opacity),
        chart.dots(
            capped.x,
            np.full(len(capped), 0.975 * _CEILING),
            label="Top incomes, off the chart" if len(capped) else "",
            shape="triangle",
        ),
    ]


def trace(curve: Curve, x: Floats = SPAN) -> Floats:
    """The curve's heights, kept within what a browser can draw."""
    return np.clip(curve(x), -1e7, 1e7)
