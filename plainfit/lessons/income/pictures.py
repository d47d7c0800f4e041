"""The marks that stand for people, and what a part shows at one setting."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from mlcore.arrays import Floats
from mlcore.teaching.examples import Examples
from mlcore.teaching.polynomial import Polynomial
from mlcore.words import count, dollars
from plainfit.kit import chart
from plainfit.kit.chart import Axis, Chart, Layer
from plainfit.kit.text import Figure

_CEILING = 200_000  # above every income but the capped one
_MOST_DRAWN = 500
SPAN = np.linspace(52, 84, 65)
USUAL = np.array([58.0, 78.0])  # nearly everyone's height is between these


@dataclass(frozen=True)
class Scene:
    """Cached and shared, so nothing may change one."""

    charts: Sequence[Chart]
    figures: Sequence[Figure]
    lead: str
    rest: str
    facts: Mapping[str, str]
    caution: str = ""


def height_axis(low: float = 52, high: float = 84, title: str = "Height in inches") -> Axis:
    return Axis(title, domain=(low - 0.6, high + 0.6))


def income_axis(data: str) -> Axis:
    return Axis("Yearly income", dollars, domain=(-10_000, _CEILING) if data == "real" else (50_000, 130_000))


def full_income_axis() -> Axis:
    """Tall enough for the capped incomes, where their misses must be seen in full."""
    return Axis("Yearly income", dollars, domain=(-20_000, 360_000))


def drawn(cases: Examples, data: str, most: int = _MOST_DRAWN) -> Examples:
    """Few enough people to draw. Real heights are whole inches, so they are nudged apart."""
    some = cases.draw(most, seed=0)
    crowded = data == "real" and len(some) > 20
    return Examples(some.x + np.random.default_rng(0).uniform(-0.45, 0.45, len(some)), some.y) if crowded else some


def dots_label(shown: Examples, cases: Examples, data: str) -> str:
    kind = "real" if data == "real" else "made-up"
    who = count(len(cases), f"{kind} person", f"{kind} people")
    return who if len(shown) == len(cases) else f"{len(shown):,} of {who}"


def cloud(cases: Examples, data: str) -> list[Layer]:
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


def trace(curve: Polynomial, x: Floats = SPAN) -> Floats:
    """The curve's heights, kept within what a browser can draw."""
    return np.clip(curve(x), -1e7, 1e7)
