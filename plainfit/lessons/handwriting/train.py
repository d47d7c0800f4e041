"""The network being trained."""

import numpy as np
import streamlit as st

from mlcore.teaching.handwriting.letters.alphabet import LETTERS
from mlcore.teaching.handwriting.trainer import SCORED, Progress, Recipe, first_examples
from mlcore.words import PER_CENT, count, percent
from plainfit.kit import chart, palette, text, vega
from plainfit.kit.cache import shared
from plainfit.kit.chart import Axis, Chart
from plainfit.kit.lesson import Ending
from plainfit.kit.page import Page
from plainfit.kit.text import Figure
from plainfit.lessons.handwriting import pictures, results
from plainfit.lessons.handwriting.controls import EXAMPLES, NETWORK, PASSES, RATE
from plainfit.lessons.handwriting.results import MADE_UP

ENDING = Ending(
    "The new letters come from the same generator as the studied ones. Real handwriting will score differently.",
    "Was it tested on real cases like ours, or on more of what it was trained on?",
)

_DEFAULTS = {control: control.default for control in NETWORK}


def show(page: Page) -> None:
    page.sidebar(*NETWORK)
    recipe = results.recipe(page.settings)
    left, right = st.columns(2, gap="medium")
    curve = left.empty()

    def plot(so_far: Progress) -> None:
        with curve.container():
            vega.show(_learning_curve(so_far, recipe.passes))

    with right:
        run = pictures.wait_for(recipe, each_pass=plot)
        plot(run)
        text.figures(
            Figure("Letters it studied", percent(run.seen[-1]), "read correctly"),
            Figure("New letters", percent(run.unseen[-1]), "read correctly"),
        )
        st.html(_first_alphabet())
        text.small(MADE_UP)
    if not pictures.warn_if_failed(run, recipe):
        page.takeaway(f"It reads {percent(run.unseen[-1])} of new made-up letters correctly.", _diagnosis(run, recipe))
    page.try_this(
        {
            "One example of each letter": _DEFAULTS | {EXAMPLES: len(LETTERS), PASSES: PASSES.high},
            "Learn too fast": _DEFAULTS | {RATE: RATE.stops[-1]},
        },
        here_only=True,
    )
    page.explain(
        "The network starts with random weights. It is shown a few letters at a time, and every weight is nudged "
        "in the direction that would have made its answers less wrong: [[gradient descent]]. The [[learning rate]] "
        "is the size of the first nudges, which shrink to nothing by the end.",
        f"After each [[pass]] it is scored on {count(min(recipe.examples, SCORED), 'letter')} from its "
        f"[[training set]] and on {SCORED:,} new ones, some of them very badly written. "
        "Only the score on new letters says whether it has learned.",
    )


def _diagnosis(run: Progress, recipe: Recipe) -> str:
    if run.seen[-1] < 0.7:
        return f"It struggles even with the letters it studied. {results.hindrances(recipe)}"
    if run.seen[-1] - run.unseen[-1] >= 0.1:
        return "It has partly memorised the ones it studied (overfitting)."
    return f"Blind guessing would get {percent(1 / len(LETTERS))}."


def _learning_curve(run: Progress, passes: int) -> Chart:
    done = np.arange(len(run.seen))
    seen, unseen = 100 * np.array(run.seen), 100 * np.array(run.unseen)
    layers = [
        chart.line(done, seen, colour=palette.DATA, width=2),
        chart.dots(done, seen, label="Letters it studied", size=70, opacity=1),
        chart.line(done, unseen, colour=palette.UNSEEN, width=2),
        chart.dots(done, unseen, label="New letters", colour=palette.UNSEEN, shape="diamond", size=90, opacity=1),
        chart.rules(y=[100 / len(LETTERS)], label="Blind guessing", dashed=True),
    ]
    return Chart(
        layers,
        Axis("Passes through the examples", domain=(-0.03 * passes, 1.03 * passes), whole=True),
        Axis("Read correctly", PER_CENT, domain=(0, 104)),
        "The share of studied letters and of new letters read correctly, after each pass.",
    )


@shared
def _first_alphabet() -> str:
    rows = first_examples(len(LETTERS))
    return pictures.tiles(rows, LETTERS, colour=palette.DATA, alt="One made-up training example of each letter.")
