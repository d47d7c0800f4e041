"""A linear model that can be read, beside a network that cannot."""

from dataclasses import replace
from functools import lru_cache

import streamlit as st

from mlcore.teaching.handwriting.letters.alphabet import LETTERS
from mlcore.teaching.handwriting.letters.pixels import PIXELS
from mlcore.teaching.handwriting.trainer import Progress, Recipe
from mlcore.words import count, listing, percent
from plainfit.kit import chart, palette, text, vega
from plainfit.kit.lesson import Ending
from plainfit.kit.page import Page
from plainfit.kit.text import Figure
from plainfit.lessons.handwriting import pictures, results
from plainfit.lessons.handwriting.controls import NETWORK, REVEAL
from plainfit.lessons.handwriting.results import MADE_UP

ENDING = Ending(
    "The gap differs from task to task, and a model that can be read can still be wrong or unfair.",
    "How much better is it than a simple model, and what reason can we give someone it gets wrong?",
)

_FEATURED = "CDEIJLOSXZ"  # simple shapes, whose pictures are the easiest to read
_KEY = (
    replace(chart.boxes(label="Ink here counts for", colour=palette.MODEL), swatch="square"),
    replace(chart.boxes(label="Against", colour=palette.DATA), swatch="striped"),
    chart.rules(label="The letter, as a guide", colour=palette.INK),
)
_USES = (
    ("Sorting post", "A letter is a day late", "Yes, at once", "No"),
    ("Ranking documents for review", "One that matters is missed", "Only by sampling the rest", "For the method"),
    (
        "Refusing a loan",
        "Someone loses a home or a business",
        "Rarely: the refused get no chance to repay",
        "Often, by law",
    ),
    (
        "Refusing bail",
        "Someone loses their liberty",
        "Rarely: the detained cannot disprove it",
        "Yes, so it can be challenged",
    ),
)


def show(page: Page) -> None:
    page.sidebar(*NETWORK)
    linear_recipe, network_recipe = results.linear_recipe(page.settings), results.recipe(page.settings)
    left, right = st.columns(2, gap="medium")
    with left:
        linear = _model(page, linear_recipe, "Linear model")
        st.html(_letter_weights(linear_recipe, _FEATURED))
    with right:
        network = _model(page, network_recipe, "Neural network")
        st.html(_unit_weights(network_recipe))
    key, switch = st.columns(2, gap="medium", vertical_alignment="center")
    with key:
        vega.legend(*_KEY)
    with switch:
        revealed = page.ask(REVEAL)
    if revealed:
        page.takeaway(*_verdict(linear, network))
    else:
        page.takeaway("Which reads more letters correctly?", "And which could you explain to a judge?")
    with page.detail():
        text.say(
            f"The linear model has no hidden layer. Each letter has one [[weight]] for each of the {PIXELS} pixels, so "
            "its picture is its reasoning: lay the drawing on top and add up. Look at the middle of the O. "
            "The network's pictures are "
            "clues that later units mix together, and none of them stands for a letter. Every [[parameter]] is there "
            "to inspect, and still it is a [[black box]]."
        )
        text.eyebrow("All of the linear model's weights")
        st.html(_letter_weights(linear_recipe, LETTERS))
        text.say("**Where is a black box acceptable?** Three questions help. Where would you draw the line?")
        text.table(["Use", "What does a mistake cost?", "Would anyone notice it?", "Is a reason owed?"], _USES)
        text.small(f"Both models have the same examples, passes and learning rate. {MADE_UP}")


def _model(page: Page, recipe: Recipe, name: str) -> Progress:
    text.eyebrow(name)
    run = pictures.wait_for(recipe)
    text.figures(
        Figure("New letters read", percent(run.unseen[-1]) if page.settings[REVEAL] else "?", "made-up letters"),
        Figure("Numbers inside", f"{run.network.parameters:,}", term="parameter", learned=True),
    )
    return run


@lru_cache(maxsize=16)
def _letter_weights(recipe: Recipe, letters: str) -> str:
    weights = results.trained(recipe).network.weights[0].T[[LETTERS.index(letter) for letter in letters]]
    alt = f"Where ink counts for and against {listing(letters, most=3)}, as pictures."
    return pictures.tiles(weights, letters, colour=palette.MODEL, alt=alt, large=letters == _FEATURED, traced=True)


@lru_cache(maxsize=16)
def _unit_weights(recipe: Recipe) -> str:
    weights = results.trained(recipe).network.weights[0].T[: len(_FEATURED)]
    names = [f"Unit {place}" for place in range(1, len(weights) + 1)]
    alt = f"The weights of {count(len(weights), 'hidden unit')}, as pictures."
    return pictures.tiles(weights, names, colour=palette.MODEL, alt=alt, large=True)


def _verdict(linear: Progress, network: Progress) -> tuple[str, str]:
    scores = f"The network reads {percent(network.unseen[-1])} and the linear model {percent(linear.unseen[-1])}."
    if network.failed or linear.failed:
        return scores, "Training has failed at these settings, so this is no fair contest."
    if network.unseen[-1] - linear.unseen[-1] < 0.02:
        return scores, "Here the black box buys little or nothing, so use the model you can explain."
    return scores, "Is that gain worth giving up the reasons?"
