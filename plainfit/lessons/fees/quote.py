"""Quote a new case, and say when the data cannot back the quote."""

from dataclasses import replace

import numpy as np
import streamlit as st

from mlcore.arrays import Floats
from mlcore.teaching.fees.validation import local_error
from mlcore.words import listing
from plainfit.kit import chart, palette, text, vega
from plainfit.kit.chart import Chart
from plainfit.kit.lesson import Ending
from plainfit.kit.page import Page
from plainfit.kit.text import Figure
from plainfit.lessons.fees import controls, pictures, results
from plainfit.lessons.fees.controls import DEGREE, INPUTS, MATTERS, PLAIN
from plainfit.lessons.fees.results import Recipe

ENDING = Ending(
    "A case can be within range and still be unusual in a way that no column records.",
    "What does it do when our case is unlike anything it was trained on?",
)

_FAR_ABOVE = 1.25  # times the highest outcome


def show(page: Page) -> None:
    recipe = Recipe.of(page.settings)
    page.sidebar(*controls.for_judging(recipe.subject))
    subject, model, case = recipe.subject, results.model(recipe), results.new_case(page.settings)
    with st.container(horizontal=True):
        page.ask_each([subject.inputs[place].box for place in _asked(recipe)], width=165)
    amount, doubt = subject.unit(model.at(case)), _doubt(recipe, case)
    weakness = _weakness(recipe, case)
    with vega.row((2, 1), _picture(recipe, case), gap="medium"):
        miss = subject.unit(local_error(model, recipe.papers.validation, case[0]))
        text.figures(
            Figure("Quote", amount, subject.outcome, "prediction"),
            Figure("Typical miss", "Unknown", "nothing to go on")
            if doubt
            else Figure("Typical miss", miss, "on unseen cases of a similar size"),
        )
        if model.at(case) < 0:
            text.notice("bad", "A quote below zero is nonsense.", doubt or "The model does not know that.")
        elif doubt:
            text.warning("Extrapolation: do not rely on this.", doubt)
        elif weakness:
            text.warning("Within range, but do not rely on this.", weakness)
        else:
            text.notice("good", "Within the range of its examples.")
    if doubt:
        page.takeaway(
            f"It answers {amount} as readily as ever.", "A model does not know when it has left its data behind."
        )
    elif not recipe.columns:
        page.takeaway(f"With no inputs it quotes {amount} for everything.", "Choose an input in the sidebar.")
    elif weakness or model.at(case) < 0:
        page.takeaway(f"It answers {amount} as readily as ever.", "A familiar case does not make a model sound.")
    else:
        page.takeaway(f"It quotes {amount}.", "That is an estimate from past cases, not a promise.")
    with page.detail():
        page.try_this(
            {
                "Quote a huge matter": PLAIN | {MATTERS.main.box: 20_000},
                "Ask a curve, just past its data": PLAIN | {MATTERS.main.box: 6_000, DEGREE: 6},
                "Use every input": PLAIN | {MATTERS.main.box: MATTERS.main.box.default, INPUTS: list(INPUTS.options)},
            }
        )
        text.say(
            "A [[prediction]] is the learned rule with new numbers put in. Its typical miss is measured on the mock "
            "exam cases nearest to it in size.",
            "The [[extrapolation]] flag is a separate check that someone had to add. It looks for a value outside the "
            "examples, in a wide gap between them, or in a mix unlike any of them. Being in range is not enough: the "
            "model must also have done well in its mock exam.",
        )
        text.small(subject.source)


def _asked(recipe: Recipe) -> list[int]:
    """The inputs that are asked for. The main one places the case on the chart, even if the model ignores it."""
    return sorted({0, *recipe.columns})


def _doubt(recipe: Recipe, case: Floats) -> str:
    """Why this is extrapolation, or nothing if it is not."""
    model, inputs = results.model(recipe), recipe.subject.inputs
    outside = [column for column in _asked(recipe) if model.reach(column).outside(case[[column]])[0]]
    gaps = [column for column in _asked(recipe) if model.reach(column).in_gap(case[[column]])[0]]
    if outside:
        first, reach = inputs[outside[0]], model.reach(outside[0])
        low, high = (first.unit(end, whole=True) for end in (reach.low, reach.high))
        others = listing(inputs[column].name for column in outside[1:])
        seen = f"It has only seen {first.name} from {low} to {high}."
        return f"{seen} Also out of range: {others}." if others else seen
    if gaps:
        return f"This falls in a wide gap between its examples, for {listing(inputs[gap].name for gap in gaps)}."
    if len(recipe.columns) > 1 and results.cloud(recipe).excludes(case[None, recipe.columns])[0]:
        return "Each value is within range, but it has seen nothing like them together."
    return ""


def _weakness(recipe: Recipe, case: Floats) -> str:
    """Why even a familiar case gets a quote that cannot be trusted, or nothing."""
    subject, model, papers = recipe.subject, results.model(recipe), recipe.papers
    validation = results.marks(recipe)[1]
    unit, quote, known = subject.unit, model.at(case), subject.examples.y
    if quote > _FAR_ABOVE * known.max():
        return f"No {subject.case} in the table came to more than {unit(known.max())}."
    if results.loses_to_line(recipe):
        line = unit(results.line_mark(recipe))
        return f"In the mock exam this curve misses by {unit(validation)}, and a line by {line}."
    if validation >= 0.9 * results.marks(replace(recipe, columns=()))[1]:
        return "In the mock exam it does little or no better than one flat quote for everything."
    if local_error(model, papers.validation, case[0]) > quote / 2:
        return "Its typical miss is more than half of the quote."
    return ""


def _picture(recipe: Recipe, case: Floats) -> Chart:
    subject, model = recipe.subject, results.model(recipe)
    x, amount, reach = case[0], model.at(case), model.reach(0)
    x_axis, y_axis = subject.axes(x, amount)
    along = pictures.sweep(x_axis, model.degree)
    starts, ends = zip((0, reach.low), *reach.gaps, (reach.high, along[-1]), strict=True)
    label = "Model, with your other inputs" if len(_asked(recipe)) > 1 else "Model"
    layers = [
        chart.boxes(x=starts, x2=ends, label="No examples here", opacity=0.15),
        pictures.seen(subject, model.training),
        chart.line(along, model(along, case), label=label),
        chart.rules([x, 0], [0, amount], [x, x], np.full(2, amount), colour=palette.YOURS, dashed=True),
        chart.dots([x], [amount], label="Your quote", colour=palette.YOURS, shape="square", size=170, opacity=1),
    ]
    alt = f"The model and its examples, with the new {subject.case} quoted at {subject.unit(amount)}."
    return Chart(layers, x_axis, y_axis, alt, 310)
