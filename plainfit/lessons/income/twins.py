"""Tables with the same summary numbers and different pictures: Anscombe's quartet and the Datasaurus."""

from functools import lru_cache

import numpy as np
import streamlit as st

from mlcore.teaching.examples import Examples
from mlcore.teaching.polynomial import fit_polynomial
from mlcore.words import fixed, plus
from plainfit import datasets
from plainfit.kit import chart, text, vega
from plainfit.kit.chart import Axis, Chart
from plainfit.kit.lesson import Ending
from plainfit.kit.page import Page
from plainfit.lessons.income.controls import DOTS, SETS

ENDING = Ending(
    "These tables were built to fool the numbers. Real ones fool them more quietly, "
    "with a bend, two groups or one mistyped row.",
    "Can I see the dots, and not just the score?",
)

_QUARTET = {"I": "A fair line", "II": "A curve", "III": "One stray dot", "IV": "One dot sets the line"}
_DINOSAUR = {"dino": "A dinosaur"}
_SETS = {
    "anscombe": _QUARTET,
    "dino1": _DINOSAUR | {"star": "A star", "bullseye": "A bullseye", "x_shape": "A cross"},
    "dino2": _DINOSAUR | {"circle": "A ring", "dots": "Nine clumps", "away": "A cloud"},
    "dino3": _DINOSAUR | {"h_lines": "Rows", "v_lines": "Columns", "slant_up": "Rising stripes"},
    "dino4": _DINOSAUR | {"high_lines": "Two bands", "wide_lines": "Two pillars", "slant_down": "Falling stripes"},
}


def show(page: Page) -> None:
    charts, rows = tables(page.choose(SETS), page.choose(DOTS))
    vega.row(len(charts), *charts)
    left, right = st.columns([3, 2], gap="medium")
    with left:
        text.table(("Table", "Average x", "Average y", "Fitted line", "R²"), rows, numeric=(1, 2, 3, 4))
    with right:
        page.takeaway("Four tables, nearly the same numbers.", "Only the dots show whether the line makes sense.")
        if not page.settings[DOTS]:
            page.try_this({"Show the dots": {DOTS: True}})
        elif page.settings[SETS] == "anscombe":
            page.try_this({"Meet the Datasaurus": {SETS: "dino1"}})
    with page.detail():
        text.say(
            "Averages, a [[slope]] and [[R²]] squeeze a whole table into a few numbers, and very different tables "
            "squeeze down to the same ones. Hide the dots, and you have all that most reports would give you."
        )
        dinosaurs = "Alberto Cairo, Justin Matejka and George Fitzmaurice"
        text.small(f"Made up by {'F. J. Anscombe (1973)' if page.settings[SETS] == 'anscombe' else dinosaurs}.")


@lru_cache(maxsize=16)
def tables(sets: str, dots: bool) -> tuple[list[Chart], list[tuple[str, ...]]]:
    quartet = sets == "anscombe"
    table = datasets.load("anscombe" if quartet else "datasaurus")
    across, up = ((2, 20), (2, 14)) if quartet else ((0, 105), (-5, 105))
    charts, rows = [], list[tuple[str, ...]]()
    for letter, (name, look) in zip("ABCD", _SETS[sets].items(), strict=True):
        cases = Examples(*table.loc[table["dataset"] == name, ["x", "y"]].to_numpy(dtype=float).T)
        curve, shown = fit_polynomial(cases), cases.draw(len(cases) * dots, seed=0)
        intercept, slope = curve.coefficients
        title = f"{letter}: {look.lower()}" if dots else letter
        layers = [
            chart.line(across, curve(np.array(across))),
            chart.dots(shown.x, shown.y, size=55 if quartet else 20, opacity=0.9),
        ]
        charts.append(Chart(layers, Axis(title, domain=across), Axis(domain=up), f"{title}, with its line.", 245))
        line = f"{fixed(slope, 1)} × x {plus(fixed(intercept, 1))}"
        rows.append((letter, fixed(cases.x.mean(), 1), fixed(cases.y.mean(), 1), line, fixed(curve.least_squares.r2)))
    return charts, rows
