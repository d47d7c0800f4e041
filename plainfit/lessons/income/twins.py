"""Tables with the same summary numbers and different pictures: Anscombe's quartet and the Datasaurus."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from mlcore.teaching.income.samples import Sample
from mlcore.words import fixed, plus
from plainfit import datasets
from plainfit.kit import chart
from plainfit.kit.chart import Axis, Chart

HEADER = ("Table", "Average x", "Average y", "Fitted line", "R²")
_QUARTET = {"I": "A fair line", "II": "A curve", "III": "One stray dot", "IV": "One dot sets the line"}
_DINOSAUR = {"dino": "A dinosaur"}
_SETS = {
    "anscombe": _QUARTET,
    "dino1": _DINOSAUR | {"star": "A star", "bullseye": "A bullseye", "x_shape": "A cross"},
    "dino2": _DINOSAUR | {"circle": "A ring", "dots": "Nine clumps", "away": "A cloud"},
    "dino3": _DINOSAUR | {"h_lines": "Rows", "v_lines": "Columns", "slant_up": "Rising stripes"},
    "dino4": _DINOSAUR | {"high_lines": "Two bands", "wide_lines": "Two pillars", "slant_down": "Falling stripes"},
}


@dataclass(frozen=True)
class Twins:
    charts: Sequence[Chart]
    rows: Sequence[Sequence[str]]  # under HEADER


@lru_cache(maxsize=16)
def scene(sets: str, dots: bool) -> Twins:
    quartet = sets == "anscombe"
    table = datasets.load("anscombe" if quartet else "datasaurus")
    across, up = ((2, 20), (2, 14)) if quartet else ((0, 105), (-5, 105))
    charts, rows = [], []
    for letter, (name, look) in zip("ABCD", _SETS[sets].items(), strict=True):
        cases = Sample(*table.loc[table["dataset"] == name, ["x", "y"]].to_numpy(dtype=float).T)
        curve, shown = cases.curve(), cases.draw(len(cases) * dots, seed=0)
        intercept, slope = curve.coefficients
        title = f"{letter}: {look.lower()}" if dots else letter
        layers = [
            chart.line(across, curve(np.array(across))),
            chart.dots(shown.x, shown.y, size=55 if quartet else 20, opacity=0.9),
        ]
        charts.append(Chart(layers, Axis(title, domain=across), Axis(domain=up), f"{title}, with its line.", 245))
        line = f"{fixed(slope, 1)} × x {plus(fixed(intercept, 1))}"
        rows.append((letter, fixed(cases.x.mean(), 1), fixed(cases.y.mean(), 1), line, fixed(curve.fit.r2)))
    return Twins(charts, rows)


def source(sets: str) -> str:
    makers = "F. J. Anscombe (1973)" if sets == "anscombe" else "Alberto Cairo, Justin Matejka and George Fitzmaurice"
    return f"Made up by {makers}."
