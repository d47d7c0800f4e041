"""The nearest known plots vote on a place that you choose."""

import streamlit as st

from plainfit.kit import text
from plainfit.kit.page import Page
from plainfit.kit.text import Figure
from plainfit.lessons.land import pictures
from plainfit.lessons.land.controls import PLOTS, SIDEBAR, K


def show(page: Page) -> None:
    page.sidebar(*SIDEBAR)
    left, right = st.columns(2)
    with left:
        vote = pictures.show_vote(page)
    with right:
        text.say(
            f"Surveyors visited {page.settings[PLOTS]:,} plots of a NASA satellite map. "
            "The shading is the model's guess for the rest. "
            "**Click anywhere**, or tab to the map and use the arrow keys."
        )
        text.figures(
            Figure("▲ Votes for vegetated", str(vote.for_vegetated)),
            Figure("● Votes for bare", str(len(vote.voters) - vote.for_vegetated)),
        )
        page.takeaway(*pictures.counted_aloud(vote, page.settings))
        pictures.warn(page, vote)
        page.try_this({"Ask one neighbour": {K: 1}, "Ask a hundred": {K: 100}})
    page.explain(
        "Sorting things into kinds is [[classification]]. This method, [[nearest neighbours]], has no formula and "
        "learns no numbers: it keeps the known plots, and lets the closest [[K]] vote. One voter copies every "
        "quirk of the survey. A hundred drown out what is local.",
        "**Ties.** If the vote is level, the farthest voter drops out. Plots at exactly the same distance are "
        "taken in a fixed, arbitrary order.",
    )
