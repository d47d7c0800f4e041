"""The network reads a drawing. A visitor's strokes live in their session alone: never in a link, a cache or a file."""

from pathlib import Path
from typing import Any

import numpy as np
import streamlit as st

from mlcore.arrays import Floats
from mlcore.teaching.handwriting.letters import drawing
from mlcore.teaching.handwriting.letters.alphabet import LETTERS, SCRIBBLES
from mlcore.teaching.handwriting.letters.pixels import PIXELS, SIDE
from mlcore.teaching.handwriting.trainer import Progress
from mlcore.words import count, percent
from plainfit.kit import palette, text
from plainfit.kit.lesson import Ending
from plainfit.kit.page import Page
from plainfit.lessons.handwriting import pictures, results
from plainfit.lessons.handwriting.controls import DRAWING, NETWORK, OWN
from plainfit.lessons.handwriting.results import MADE_UP, Reading

ENDING = Ending(
    "It knows single capitals from A to Z, and nothing of small letters, digits or other alphabets.",
    "What does it do when given something unlike anything it was trained on?",
)

_SCRIPT, _STYLE = (Path(__file__).with_suffix(kind).read_text(encoding="utf-8") for kind in (".js", ".css"))
_PAD = """<div class="pad">
<svg viewBox="0 0 1 1" aria-hidden="true"><path/><circle r=".025"/></svg>
<div class="paper" tabindex="0" role="application" aria-label="Drawing pad" aria-describedby="keys"></div>
<button type="button">Clear</button>
<output></output>
<small id="keys">Arrows move the pen. Space lowers or lifts it.</small>
</div>"""
_KEY = "handwriting-pad"
STROKES = "handwriting-strokes"
_GUESSES = 5


def show(page: Page) -> None:
    page.sidebar(*NETWORK)
    recipe = results.recipe(page.settings)
    left, right = st.columns([1, 3], gap="medium")
    with left:
        strokes = _pad(page)
        page.ask(DRAWING, label_visibility="collapsed")
    with right:
        journey = st.empty()

        def read(so_far: Progress) -> Reading:
            seen = results.read(so_far.network, strokes)
            with journey:
                if seen.blank:
                    text.notice("info", "Nothing to read yet.", "Draw a capital on the pad, or pick a sample under it.")
                else:
                    st.html(_journey(seen))
            return seen

        run = pictures.wait_for(recipe, each_pass=read)
        seen = read(run)
        pictures.warn_if_failed(run, recipe)
        text.small(MADE_UP)
    if not seen.blank:
        page.takeaway(*_verdict(seen, page.settings[DRAWING]))
    page.try_this({"Show it a scribble": {DRAWING: "scribble"}, "Show it a face": {DRAWING: "face"}})
    page.explain(
        f"The network never sees a letter, only {PIXELS} numbers: how much ink is in each pixel once the "
        "drawing has been centred, stood upright and brought to one size. Each unit in a [[hidden layer]] weighs "
        "the numbers before it, like the [[perceptron]], and passes on its total if that is above zero. The last "
        f"{len(LETTERS)} units share out 100% between the letters.",
        "**Confidence is not correctness.** “Not a letter” is not among the answers, so a scribble gets a letter "
        "too, often with great confidence.",
        "Your drawing stays in this visit: it is not saved, put in the link or used for training. With a keyboard, "
        "pick a sample from the menu, or move to the pad and draw with the arrow keys and the space bar.",
    )


def _pad(page: Page) -> list[Floats]:
    """Draw the pad, and return what is on it."""

    def drawn() -> None:
        if page.frozen:
            return
        with text.refusals():
            st.session_state[STROKES] = drawing.read_strokes(st.session_state[_KEY]["drawn"])
            page.set({DRAWING: OWN})

    name = page.settings[DRAWING]
    strokes = st.session_state.get(STROKES, []) if name == OWN else drawing.sample(name)
    # Not a dict: Streamlit would import pandas to inspect its values, which delays the first guess.
    data = [
        "" if name == OWN else name,
        [stroke.round(3).tolist() for stroke in strokes],
        drawing.MOST_POINTS,
        page.frozen,
    ]
    # Registered on every call, because each server (and each AppTest) keeps its own list of components.
    component: Any = st.components.v2.component("handwriting_pad", html=_PAD, css=_STYLE, js=_SCRIPT)
    component(key=_KEY, data=data, on_drawn_change=drawn)
    return strokes


def _journey(reading: Reading) -> str:
    """Markup for a drawing on its way through the network: pixels, hidden units, guesses."""
    pixels = pictures.image(reading.pixels.reshape(SIDE, SIDE), palette.DATA, "The drawing as 20 by 20 pixels")
    layers = "".join(map(_layer, reading.hidden))
    guesses = "".join(
        f'<li><b>{letter}</b><i style="--share:{share:.3f}"></i><span>{percent(share)}</span></li>'
        for letter, share in reading.guesses[:_GUESSES]
    )
    stages = {
        f"{reading.pixels.size} pixels, tidied": f'<div class="pf-pixels">{pixels}</div>',
        count(sum(map(len, reading.hidden)), "hidden unit"): f'<div class="pf-layers">{layers}</div>',
        "Its top guesses": f'<ol class="pf-guesses">{guesses}</ol>',
    }
    figures = (f"<figure><figcaption>{name}</figcaption>{picture}</figure>" for name, picture in stages.items())
    return f'<div class="pf-journey">{"".join(figures)}</div>'


def _layer(signals: Floats) -> str:
    grid = signals.reshape(min(len(signals), 16 if len(signals) <= 128 else 32), -1)
    return pictures.image(
        grid, palette.MODEL, f"A hidden layer with {np.count_nonzero(signals)} of {len(signals)} units on"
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
