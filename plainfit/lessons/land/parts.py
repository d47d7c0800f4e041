"""The lesson's four screens."""

import streamlit as st

from mlcore.stats.rates import Outcomes
from mlcore.teaching.land.survey import Vote
from mlcore.words import count, percent
from plainfit.kit import text, vega
from plainfit.kit.page import Page
from plainfit.kit.text import Figure
from plainfit.lessons.land import charts, picker, results, wording
from plainfit.lessons.land.controls import LATITUDE, LONGITUDE, PLOTS, REGION, WRONG, K


def _show_vote(page: Page, *, show_far: bool = False) -> Vote:
    settings = page.settings
    vote, cell = results.vote(settings), results.chosen_cell(settings)
    drawn = charts.voting_map(results.study(settings), settings[K], cell, vote, show_far=show_far)
    picker.show(drawn, name="vote", page=page)
    return vote


def _warn(page: Page, vote: Vote) -> None:
    if results.land().plot_at(results.chosen_cell(page.settings)) is None:
        text.warning("This is water.", "The model was taught only two answers, so it gives one anyway.")
    elif vote.far:
        text.warning(*wording.too_far(vote, results.study(page.settings)))


def _mistakes(outcomes: Outcomes) -> tuple[Figure, Figure]:
    alarms, misses = outcomes.false_alarm_rate, outcomes.miss_rate
    return (
        Figure("Bare, called vegetated", f"{alarms.cases:,}", f"of {alarms.total:,}", "false positive"),
        Figure("Vegetated, called bare", f"{misses.cases:,}", f"of {misses.total:,}", "false negative"),
    )


def ask_the_neighbours(page: Page) -> None:
    left, right = st.columns(2)
    with left:
        vote = _show_vote(page)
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
        text.takeaway(*wording.counted_aloud(vote, page.settings))
        _warn(page, vote)
        page.try_this({"Ask one neighbour": {K: 1}, "Ask a hundred": {K: 100}})
    with page.detail():
        text.say(
            "Sorting things into kinds is [[classification]]. This method, [[nearest neighbours]], has no formula and "
            "learns no numbers: it keeps the known plots, and lets the closest [[K]] vote. One voter copies every "
            "quirk of the survey. A hundred drown out what is local.",
            "**Ties.** If the vote is level, the farthest voter drops out. Plots at exactly the same distance are "
            "taken in a fixed, arbitrary order.",
        )


def reveal_the_truth(page: Page) -> None:
    study, k = results.study(page.settings), page.settings[K]
    maps = {
        "model": charts.cover_map(study.predicted(k), "Model"),
        "truth": charts.cover_map(results.land().vegetated, "Truth"),
        "mistakes": charts.mistakes_map(study, k),
    }
    for column, (name, drawn) in zip(st.columns(3), maps.items(), strict=True):
        with column:
            picker.show(drawn, name=name)
    checked = study.checked(k)
    right = Figure("Right", percent(checked.accuracy.share), f"of {count(checked.total, 'plot')}", "accuracy")
    text.figures(right, *_mistakes(checked))
    text.takeaway(*wording.against_the_truth(study, k))
    with page.detail():
        page.try_this({"Survey 2,000 plots": {PLOTS: 2000}, "Ask a hundred neighbours": {K: 100}})
        text.say(
            "Only plots that the survey did not visit are marked. One score hides two kinds of mistake, and they "
            "seldom cost the same: protecting bare ground wastes money, while building on a habitat cannot be undone.",
            "Always compare a score with the [[baseline]] of giving the commoner answer every time.",
        )


def choose_k(page: Page) -> None:
    study, k = results.study(page.settings), page.settings[K]
    hidden = study.cross_validated(k)
    left, right = st.columns([3, 2])
    with left:
        vega.show(charts.every_k(study, k))
    with right:
        text.eyebrow(f"With K = {k}")
        text.figures(
            Figure("Plots it learned from", percent(study.training[k - 1]), "right", "training set"),
            Figure("Hidden plots", percent(hidden.accuracy.share), "right", "cross-validation"),
            *_mistakes(hidden),
        )
        page.try_this({"Use the best K": {K: study.tuning.best_k}, "Mislabel 1 plot in 5": {WRONG: 20}})
    text.takeaway(*wording.best_k(study))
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


def lopsided_survey(page: Page) -> None:
    study, k = results.study(page.settings), page.settings[K]
    left, right = st.columns(2)
    with left:
        vote = _show_vote(page, show_far=True)
    with right:
        vega.show(charts.every_region(study, k))
        text.takeaway(*wording.promise_and_delivery(study, k))
        _warn(page, vote)
        page.try_this(
            {"Survey the south, ask about Las Vegas": {REGION: "south", LATITUDE: 36.175, LONGITUDE: -115.125}}
        )
    with page.detail():
        text.plain(" ".join(wording.counted_aloud(vote, page.settings)))
        text.say(
            "A survey that stays in one region has [[sampling bias]], and [[cross-validation]] cannot see it, because "
            "the hidden plots come from the same region. The model still colours in the whole map.",
            "Grey marks land that is farther from the survey than any known plot is from its nearest fellow. An answer "
            "there is [[extrapolation]], however lopsided the vote.",
        )
