"""Revision, mock exam and final exam, and what they reveal about curves and inputs."""

from dataclasses import replace
from typing import Any

import numpy as np
import streamlit as st

from mlcore.words import count, listing
from plainfit.kit import chart, palette, text, vega
from plainfit.kit.chart import Axis, Chart
from plainfit.kit.lesson import Ending
from plainfit.kit.page import Page
from plainfit.kit.text import Figure
from plainfit.lessons.fees import controls, pictures, results
from plainfit.lessons.fees.controls import DEGREE, EXAMPLES, INPUTS, MATTERS, NOISE, PICTURE, PLAIN, UNSEAL
from plainfit.lessons.fees.results import Recipe

ENDING = Ending(
    "All three papers come from the same table. If next year’s work is different, no exam here will show it.",
    "Was that score measured on cases it never saw, and how many versions sat the same test?",
)

_HEIGHT = 310


def show(page: Page) -> None:
    recipe = Recipe.of(page.settings)
    page.sidebar(*controls.for_judging(recipe.subject))
    with st.container(horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"):
        view = page.ask(PICTURE, label_visibility="collapsed")
        unsealed = page.ask(UNSEAL)
    if view == "fit":
        picture, reading = _fit_chart(recipe, unsealed), _verdict(recipe)
    elif view == "curves":
        picture, reading = _curves_chart(recipe), _curves_verdict(recipe)
    else:
        picture, reading = _inputs_chart(recipe), _inputs_verdict(recipe)
    with vega.row((2, 1), picture, gap="medium"):
        _report_card(recipe, unsealed)
        if (models := _peeks(recipe, unsealed)) > 1:
            text.warning(f"{models} peeks at the final exam.", "It is now one more mock.")
    page.takeaway(*reading)
    with page.detail():
        page.try_this(
            {
                "Let it memorise": PLAIN | {DEGREE: 9, EXAMPLES: 12, PICTURE: "fit"},
                "Same curve, more examples": PLAIN | {DEGREE: 9, EXAMPLES: 200, PICTURE: "fit"},
                "Find the useless input": PLAIN | {INPUTS: list(INPUTS.options), PICTURE: "inputs"},
            }
        )
        text.say(
            "A student who memorises past papers looks brilliant in revision. So the [[training set]] is for "
            "learning, the [[validation set]] is for comparing your choices, and the [[test set]] is opened once, at "
            "the end. Each look at it that guides a choice turns it into one more mock exam.",
            "Marks are the [[typical miss|mean absolute error]], so lower is better. [[Overfitting]] shows as a good "
            "mark in revision and a bad one in the mock exam.",
            "To see whether an [[input]] matters, the model is trained with all the inputs, and again without that "
            "one. Two inputs that carry the same news can each look idle, because the other covers for it.",
        )
        text.small(recipe.subject.source)


def _fit_chart(recipe: Recipe, unsealed: bool) -> Chart:
    subject, papers, model = recipe.subject, recipe.papers, results.model(recipe)
    x_axis, y_axis = subject.axes(subject.examples.x.max(), subject.examples.y.max())
    along = pictures.sweep(x_axis, model.degree)
    label = "Model, other inputs average" if set(recipe.columns) - {0} else "Model"
    layers = [
        pictures.unseen(subject, papers.validation, "Mock exam"),
        *([pictures.unseen(subject, papers.test, "Final exam", "ring")] if unsealed else []),
        chart.line(along, model(along), label=label),
        pictures.seen(subject, papers.training, "Revision"),
    ]
    return Chart(
        layers, x_axis, y_axis, "The model among the examples it learned from and those kept from it.", _HEIGHT
    )


def _curves_chart(recipe: Recipe) -> Chart:
    training, validation = results.marks_by_degree(recipe)
    unit, bends = recipe.subject.unit, np.arange(len(training))
    top = 3 * validation[0] or 1
    off = validation > top
    shown = np.minimum(validation, 0.97 * top)
    tips = np.array([unit(miss) for miss in validation])
    mock: dict[str, Any] = {"colour": palette.UNSEEN, "size": 120, "opacity": 1}
    layers = [
        chart.rules(x=[min(recipe.degree - 1, bends[-1])], label="Your choice", colour=palette.YOURS, dashed=True),
        chart.line(bends, training, colour=palette.DATA, width=2),
        chart.dots(bends, training, label="Revision", size=80, opacity=1, tip=[unit(miss) for miss in training]),
        chart.line(bends, np.minimum(validation, 100 * top), colour=palette.UNSEEN, width=2),
        chart.dots(bends[~off], shown[~off], label="Mock exam", shape="diamond", tip=tips[~off], **mock),
        chart.dots(
            bends[off], shown[off], label="Off the chart" if off.any() else "", shape="triangle", tip=tips[off], **mock
        ),
    ]
    x = Axis("Bends allowed (made-up data)", domain=(-0.3, 8.3), whole=True)
    alt = "The typical miss in revision and in the mock exam, for each number of bends."
    return Chart(layers, x, Axis("Typical miss", unit, (0, top)), alt, _HEIGHT)


def _inputs_chart(recipe: Recipe) -> Chart:
    subject, worth = recipe.subject, results.worth(recipe)
    names = [subject.inputs[each.column].header for each in worth]
    seen, unseen, margin = np.array([(each.training, each.validation, each.margin) for each in worth]).T
    bars = chart.bars(unseen, names, label="Mock exam", colour=palette.UNSEEN, tip=[*map(subject.unit, unseen)])
    layers = [
        bars.styled(opacity=0.55),
        chart.rules(unseen - margin, names, unseen + margin, label="Luck of the draw", colour=palette.INK),
        chart.dots(seen, names, label="Revision", size=90, opacity=1),
        chart.rules(x=[0]),
    ]
    alt = f"How much the typical miss grows without each input. From most to least: {listing(names)}."
    x = Axis("Extra miss without it (made-up data)", subject.unit, zero=True)
    return Chart(layers, x, Axis(kind="name"), alt, _HEIGHT)


def _report_card(recipe: Recipe, unsealed: bool) -> None:
    subject, papers = recipe.subject, recipe.papers
    training, validation, test = map(subject.unit, results.marks(recipe))
    final = test if unsealed else "Sealed"
    text.figures(
        Figure("Revision: typical miss", training, f"{len(papers.training)} seen", "training set"),
        Figure("Mock exam", validation, f"{len(papers.validation)} unseen", "validation set"),
        Figure("Final exam", final, f"{len(papers.test)} unseen", "test set"),
    )


def _peeks(recipe: Recipe, unsealed: bool) -> int:
    """How many different models this visitor has put through this table's final exam."""
    sat: set[Recipe] = st.session_state.setdefault("fees_peeks", set())
    if unsealed:
        sat.add(replace(recipe, degree=results.model(recipe).degree))
    return sum(each.subject is recipe.subject for each in sat)


def _verdict(recipe: Recipe) -> tuple[str, str]:
    unit = recipe.subject.unit
    training, validation, _ = results.marks(recipe)
    marks = f"It misses by {unit(training)} in revision and by {unit(validation)} in the mock exam"
    if validation == 0:
        return "Full marks, even on unseen examples.", "Real fees never follow a rule this exactly."
    if results.loses_to_line(recipe):
        overfits = results.overfits(recipe)
        return (
            "Overfitting: it has learned the quirks of its examples." if overfits else "The bends do not pay.",
            f"{marks}, where a line misses by {unit(results.line_mark(recipe))}.",
        )
    if results.flatters(recipe):
        return "Revision flatters it.", f"{marks}. The mock exam is the fairer mark."
    return "Judge a model on cases it has never seen.", f"{marks}."


def _curves_verdict(recipe: Recipe) -> tuple[str, str]:
    unit, validation = recipe.subject.unit, results.marks_by_degree(recipe)[1]
    if 0 not in recipe.columns:
        return "There is nothing to bend.", "Only documents can be given a curve, and they are not among the inputs."
    best = int(np.argmin(validation))
    marks = f"A line misses by {unit(validation[0])}, the bendiest by {unit(validation[-1])}."
    if validation[0] <= validation[best] * 1.1:
        return "In the mock exam, no curve is much better than a line.", marks
    return f"A curve with {count(best, 'bend')} does best in the mock exam, missing by {unit(validation[best])}.", marks


def _inputs_verdict(recipe: Recipe) -> tuple[str, str]:
    inputs, worth = recipe.subject.inputs, results.worth(recipe)
    useful = [inputs[each.column] for each in worth if each.helps]
    idle = [inputs[each.column].name for each in worth if not each.helps]
    lead = f"Clear help on unseen cases: {listing(each.name for each in useful) or 'none of the inputs'}."
    if NOISE in useful:
        return lead, "But the meeting room was picked at random. Luck can pass for a pattern."
    if len(inputs) == 1:
        return lead, f"This table has no other input. The law firm's has {len(MATTERS.inputs)}."
    return lead, f"No clear help: {listing(idle)}."
