"""The model's map beside the true one."""

from dataclasses import replace

import streamlit as st

from mlcore.arrays import Mask
from mlcore.words import count, percent
from plainfit.kit import palette, text
from plainfit.kit.chart import Chart
from plainfit.kit.page import Page
from plainfit.kit.text import Figure
from plainfit.lessons.land import pictures, results
from plainfit.lessons.land.controls import PLOTS, SIDEBAR, K
from plainfit.lessons.land.results import Study, cover, land


def show(page: Page) -> None:
    page.sidebar(*SIDEBAR)
    study, k = results.study(page.settings), page.settings[K]
    maps = {
        "model": _cover_map(study.predicted(k), "Model"),
        "truth": _cover_map(results.land().vegetated, "Truth"),
        "mistakes": _mistakes_map(study, k),
    }
    for column, (name, drawn) in zip(st.columns(3), maps.items(), strict=True):
        with column:
            pictures.show_map(drawn, name=name)
    checked = study.checked(k)
    right = Figure("Right", percent(checked.accuracy.share), f"of {count(checked.total, 'plot')}", "accuracy")
    text.figures(right, *pictures.mistakes(checked))
    page.takeaway(*_against_the_truth(study, k))
    with page.detail():
        page.try_this({"Survey 2,000 plots": {PLOTS: 2000}, "Ask a hundred neighbours": {K: 100}})
        text.say(
            "Only plots that the survey did not visit are marked. One score hides two kinds of mistake, and they "
            "seldom cost the same: protecting bare ground wastes money, while building on a habitat cannot be undone.",
            "Always compare a score with the [[baseline]] of giving the commoner answer every time.",
        )


def _cover_map(vegetated: Mask, whose: str) -> Chart:
    layers = pictures.ground(vegetated, whose)
    return pictures.as_map(layers, f"{whose}: {percent(vegetated.mean())} of the map is vegetated.", 280)


def _mistakes_map(study: Study, k: int) -> Chart:
    predicted, truth, checked = study.predicted(k), land().vegetated, study.checked(k)
    wrong = (predicted != truth) & study.survey.unvisited
    layers = [
        pictures.shade(~wrong, palette.MUTED, 0.14),
        replace(pictures.shade(wrong & predicted, palette.MISS, 0.9, "Wrong: really bare"), swatch="square"),
        pictures.shade(wrong & truth, palette.YOURS, 0.55, "really vegetated"),
    ]
    return pictures.as_map(layers, f"Where the model is wrong: {checked.false_alarms + checked.misses:,} plots.", 280)


def _against_the_truth(study: Study, k: int) -> tuple[str, str]:
    right, guess = study.checked(k).accuracy, study.survey.check_majority().accuracy
    lead = f"The model is right on {percent(right.share)} of the plots nobody visited."
    rest = f"Saying “{cover(study.survey.majority)}” every time gets {percent(guess.share)}"
    return lead, rest + ("." if right.share - guess.share >= 0.02 else ", so the model adds little or nothing.")
