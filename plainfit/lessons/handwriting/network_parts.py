"""The network at work: reading a drawing, and being trained."""

import numpy as np
import streamlit as st

from mlcore.teaching.handwriting.letters.alphabet import LETTERS, SCRIBBLES
from mlcore.teaching.handwriting.letters.pixels import PIXELS
from mlcore.words import PER_CENT, count, percent
from plainfit.kit import chart, palette, text, vega
from plainfit.kit.cache import shared
from plainfit.kit.chart import Axis, Chart
from plainfit.kit.page import Page
from plainfit.kit.text import Figure
from plainfit.lessons.handwriting import pictures, results, waiting
from plainfit.lessons.handwriting.controls import DRAWING, EXAMPLES, NETWORK, OWN, PASSES, RATE
from plainfit.lessons.handwriting.pad import pad
from plainfit.lessons.handwriting.results import Reading
from plainfit.letter_trainer import SCORED, Progress, Recipe, first_examples

MADE_UP = "The training letters are made up: Plainfit generates them from pen strokes."
_DEFAULTS = {control: control.default for control in NETWORK}


def reading(page: Page, recipe: Recipe) -> None:
    left, right = st.columns([1, 3], gap="medium")
    with left:
        strokes = pad(page)
        page.ask(DRAWING, label_visibility="collapsed")
    with right:
        journey = st.empty()

        def read(so_far: Progress) -> Reading:
            seen = results.read(so_far.network, strokes)
            with journey:
                if seen.blank:
                    text.notice("info", "Nothing to read yet.", "Draw a capital on the pad, or pick a sample under it.")
                else:
                    st.html(pictures.journey(seen))
            return seen

        run = waiting.trained(recipe, each_pass=read)
        seen = read(run)
        waiting.warn_if_failed(run)
        text.small(MADE_UP)
    if not seen.blank:
        text.takeaway(*_verdict(seen, page.settings[DRAWING]))
    page.try_this({"Show it a scribble": {DRAWING: "scribble"}, "Show it a face": {DRAWING: "face"}})
    with page.detail():
        text.say(
            f"The network never sees a letter, only {PIXELS} numbers: how much ink is in each pixel once the "
            "drawing has been centred, stood upright and brought to one size. Each unit in a [[hidden layer]] weighs "
            "the numbers before it, like the [[perceptron]], and passes on its total if that is above zero. The last "
            f"{len(LETTERS)} units share out 100% between the letters.",
            "**Confidence is not correctness.** “Not a letter” is not among the answers, so a scribble gets a letter "
            "too, often with great confidence.",
            "Your drawing stays in this visit: it is not saved, put in the link or used for training. With a keyboard, "
            "pick a sample from the menu, or move to the pad and draw with the arrow keys and the space bar.",
        )


def _verdict(seen: Reading, name: str) -> tuple[str, str]:
    letter, share = seen.guesses[0]
    if name in SCRIBBLES:
        comment = f"It is a {name}. The network has no way to say “that is not a letter”."
    elif name == OWN:
        comment = "It would name a letter whatever you drew."
    elif name == letter:
        comment = "Now draw your own, or something that is no letter at all."
    else:
        comment = f"That is wrong: the sample is the letter {name}."
    return f"It reads {letter}, and is {percent(share)} sure.", comment


def practice(page: Page, recipe: Recipe) -> None:
    left, right = st.columns(2, gap="medium")
    curve = left.empty()

    def plot(so_far: Progress) -> None:
        with curve.container():
            vega.show(_learning_curve(so_far, recipe.passes))

    with right:
        run = waiting.trained(recipe, each_pass=plot)
        plot(run)
        text.figures(
            Figure("Letters it studied", percent(run.seen[-1]), "read correctly"),
            Figure("New letters", percent(run.unseen[-1]), "read correctly"),
        )
        st.html(_first_alphabet())
        text.small(MADE_UP)
    if not waiting.warn_if_failed(run):
        text.takeaway(f"It reads {percent(run.unseen[-1])} of new made-up letters correctly.", _diagnosis(run))
    page.try_this(
        {
            "One example of each letter": _DEFAULTS | {EXAMPLES: len(LETTERS), PASSES: PASSES.high},
            "Learn too fast": _DEFAULTS | {RATE: RATE.stops[-1]},
        }
    )
    with page.detail():
        text.say(
            "The network starts with random weights. It is shown a few letters at a time, and every weight is nudged "
            "in the direction that would have made its answers less wrong: [[gradient descent]]. The [[learning rate]] "
            "is the size of the first nudges, which shrink to nothing by the end.",
            f"After each [[pass]] it is scored on {count(min(recipe.examples, SCORED), 'letter')} from its "
            f"[[training set]] and on {SCORED:,} new ones, some of them very badly written. "
            "Only the score on new letters says whether it has learned.",
        )


def _diagnosis(run: Progress) -> str:
    if run.seen[-1] - run.unseen[-1] >= 0.1:
        return "It has partly memorised the ones it studied (overfitting)."
    if run.seen[-1] < 0.7:
        return "It struggles even with the letters it studied."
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
