"""Choosing K by cross-validation."""

from typing import Any

import numpy as np

from mlcore.words import PER_CENT, percent
from plainfit.kit import chart, palette, text, vega
from plainfit.kit.chart import Axis, Chart
from plainfit.kit.page import Page
from plainfit.kit.text import Figure
from plainfit.lessons.land import pictures, results
from plainfit.lessons.land.controls import SIDEBAR, WRONG, K
from plainfit.lessons.land.results import Study, cover

USUAL_K = 5


def show(page: Page) -> None:
    page.sidebar(*SIDEBAR)
    study, k = results.study(page.settings), page.settings[K]
    hidden = study.cross_validated(k)
    with vega.row((3, 2), _every_k(study, k)):
        text.eyebrow(f"With K = {k}")
        text.figures(
            Figure("Plots it learned from", percent(study.training[k - 1]), "right", "training set"),
            Figure("Hidden plots", percent(hidden.accuracy.share), "right", "cross-validation"),
            *pictures.mistakes(hidden),
        )
        page.try_this({"Use the best K": {K: study.tuning.best_k}, "Mislabel 1 plot in 5": {WRONG: 20}})
    page.takeaway(*_best_k(study))
    with page.detail():
        low, high = hidden.accuracy.interval
        text.say(
            "In real life there is no true map to peek at. So deal the known plots into five piles, hide each pile in "
            "turn, and predict it from the other four. That is [[cross-validation]]. Doing well on familiar plots and "
            "badly on hidden ones is [[overfitting]].",
            f"With {study.plan.plots:,} plots, a score of {percent(hidden.accuracy.share)} could by chance be anywhere "
            f"from about {percent(low)} to {percent(high)}. So small differences between one K and the next mean "
            "little, and the winner's score flatters it. Move Shuffle and see whether the best K stays put.",
        )


def _every_k(study: Study, k: int) -> Chart:
    ks, best = np.arange(1, K.high + 1), study.tuning.best_k
    training, hidden, majority = 100 * study.training, 100 * study.tuning.accuracy, 100 * study.survey.majority_share
    floor = min(50, 10 * (min(hidden.min(), training.min()) // 10) - 10)
    inward: dict[str, Any] = {"align": "left", "dx": 6} if k < 30 else {"align": "right", "dx": -6}
    layers = [
        chart.rules(y=[majority], label=f"Always “{cover(study.survey.majority)}”", dashed=True, width=2),
        chart.rules([USUAL_K], width=1),
        chart.rules([k], colour=palette.YOURS, width=2.5),
        chart.line(ks, training, label="Plots it learned from", colour=palette.DATA, width=2, dashed=True),
        chart.line(ks, hidden, label="Hidden plots", colour=palette.UNSEEN),
        chart.dots([best], [hidden[best - 1]], label=f"Best: K = {best}", colour=palette.INK, shape="ring", size=200),
        chart.labels([USUAL_K], [floor], [f"Usual default: {USUAL_K}"], align="left", dx=6, dy=-10),
        chart.labels([k], [floor], [f"Yours: {k}"], dy=-28, fontWeight=600, **inward),
    ]
    alt = f"Accuracy for every K. On hidden plots it peaks at K = {best}, with {percent(study.tuning.accuracy.max())}."
    x = Axis("Neighbours who vote (K)", domain=(0.93, K.high), kind="log", ticks=(1, 2, 5, 10, 20, 50, 100))
    return Chart(layers, x, Axis("Plots it gets right", PER_CENT, (floor, 102)), alt, 350)


def _best_k(study: Study) -> tuple[str, str]:
    best = study.tuning.best_k
    top = study.cross_validated(best).accuracy
    lead = f"K = {best} does best on hidden plots, with {percent(top.share)} right."
    if top.interval[0] <= study.survey.majority_share:
        return lead, "With this survey, that is not clearly better than always giving the commoner answer."
    return lead, f"K = 1 scores {percent(study.training[0])} on familiar plots only because each votes for itself."
