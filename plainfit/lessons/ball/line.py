"""A line drawn by hand is a model."""

import streamlit as st

from mlcore.teaching.weighted_sum import mean_absolute_error
from plainfit.kit import text
from plainfit.kit.page import Page
from plainfit.kit.text import Figure
from plainfit.lessons.ball import pictures
from plainfit.lessons.ball.results import length, rule


def show(page: Page) -> None:
    trial = pictures.choose_drops(page)
    left, right = st.columns([2, 1])
    with left:
        pictures.drag(page, trial)
    with right:
        text.say("**Drag the round handle** until the red squares are as small as you can make them.")
        text.figures(
            Figure("Your rule for the bounce", rule(trial.yours), term="model"),
            Figure("Typical miss", length(mean_absolute_error(trial.drops, [trial.yours])), "on these drops"),
        )
    advice = "You have found the best slope." if trial.at_the_bottom else "A better line would shrink the squares."
    page.takeaway(
        "Your line is a model: a rule that turns a fact into a prediction.",
        f"It says a drop of {length(trial.question)} bounces {length(trial.yours * trial.question)}. {advice}",
    )
    page.explain(
        "A ball dropped from no height does not bounce, so the line is pinned at zero. That leaves one number to "
        "choose: how steep it is, its [[slope]]. By keyboard, tab to the handle and use the arrow keys.",
        "Each red stroke is a [[miss|residual]], and each square has that miss as its side. Twice the miss makes "
        "four times the square, so big misses count most.",
    )
