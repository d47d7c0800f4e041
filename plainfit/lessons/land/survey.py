"""A survey that stays in one region passes its own test."""

import streamlit as st

from mlcore.words import count, percent
from plainfit.kit import palette, text, vega
from plainfit.kit.chart import Chart
from plainfit.kit.page import Page
from plainfit.kit.pairs import Side, pairs
from plainfit.lessons.land import pictures, results
from plainfit.lessons.land.controls import LATITUDE, LONGITUDE, REGION, SIDEBAR, K
from plainfit.lessons.land.results import Study

_ALIKE = 0.05  # accuracies closer than this tell the same story


def show(page: Page) -> None:
    page.sidebar(*SIDEBAR)
    study, k = results.study(page.settings), page.settings[K]
    left, right = st.columns(2)
    with left:
        vote = pictures.show_vote(page, show_far=True)
    with right:
        vega.show(_every_region(study, k))
        page.takeaway(*_promise_and_delivery(study, k))
        pictures.warn(page, vote)
        page.try_this(
            {"Survey the south, ask about Las Vegas": {REGION: "south", LATITUDE: 36.175, LONGITUDE: -115.125}}
        )
    with page.detail():
        text.plain(" ".join(pictures.counted_aloud(vote, page.settings)))
        text.say(
            "A survey that stays in one region has [[sampling bias]], and [[cross-validation]] cannot see it, because "
            "the hidden plots come from the same region. The model still colours in the whole map.",
            "Grey marks land that is farther from the survey than any known plot is from its nearest fellow. An answer "
            "there is [[extrapolation]], however lopsided the vote.",
        )


def _every_region(study: Study, k: int) -> Chart:
    studies = [study.in_region(region) for region in REGION.options]
    promised = [round(100 * each.cross_validated(k).accuracy.share) for each in studies]
    delivered = [round(100 * each.checked(k).accuracy.share) for each in studies]
    return pairs(
        list(REGION.options.values()),
        Side("On its own survey", promised, palette.DATA, "circle"),
        Side("On the rest of the map", delivered, palette.UNSEEN, "diamond"),
        title="Plots it gets right",
        chosen=REGION.options[study.plan.region],
        height=205,
    )


def _promise_and_delivery(study: Study, k: int) -> tuple[str, str]:
    promised, delivered = study.cross_validated(k).accuracy.share, study.checked(k).accuracy.share
    lead = f"Tested on its own survey, the model scores {percent(promised)}. On the rest of the map it scores "
    lead += f"{percent(delivered)}."
    if abs(promised - delivered) < _ALIKE:
        return lead, "Here the test was a fair guide."
    if promised > delivered and study.plan.region != REGION.default:
        return lead, "A test cannot vouch for places the survey never went."
    if promised < delivered and study.plan.wrong:
        return lead, "The test itself is marked against wrong labels."
    return lead, f"A test on {count(study.plan.plots, 'plot')} is only a rough guide."
