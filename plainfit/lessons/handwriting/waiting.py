"""What a visitor sees while a network trains, and when training goes wrong."""

import time
from collections.abc import Callable

import streamlit as st

from plainfit.kit import text
from plainfit.lessons.handwriting import training
from plainfit.letter_trainer import Progress, Recipe

_REDRAW_EVERY = 0.1  # seconds


def trained(recipe: Recipe, *, each_pass: Callable[[Progress], object] | None = None) -> Progress:
    """The finished run, with a progress bar here until then. Moving a control interrupts the wait."""
    bar, drawn_at, scores = st.empty(), 0.0, 1  # the first score is from before any pass

    def watch(so_far: Progress) -> None:
        nonlocal drawn_at, scores
        if time.monotonic() - drawn_at < _REDRAW_EVERY:
            return
        drawn_at = time.monotonic()
        bar.progress(*_stage(recipe, so_far))
        if each_pass and len(so_far.seen) > scores:
            scores = len(so_far.seen)
            each_pass(so_far)

    run = training.trained(recipe, watch)
    bar.empty()
    return run


def _stage(recipe: Recipe, so_far: Progress) -> tuple[float, str]:
    """The share of the work done, counting the writing of the examples as one more pass, and its description."""
    done = (min(so_far.written, recipe.examples) + so_far.shown) / (recipe.examples * (recipe.passes + 1))
    if not so_far.shown:
        return done, "Writing the training letters"
    return done, f"Training: pass {min(len(so_far.seen), recipe.passes)} of {recipe.passes}"


def warn_if_failed(run: Progress) -> bool:
    if run.blew_up:
        text.warning("Training blew up and was stopped.", "The weights grew out of control. Lower the learning rate.")
    elif run.failed:
        text.warning(
            "This network has learned next to nothing.",
            "A learning rate that is too high overshoots; one that is too low needs more passes and examples.",
        )
    return run.failed
