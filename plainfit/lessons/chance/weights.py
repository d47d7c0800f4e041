"""Viewers as lists of numbers, and weights set by hand."""

import numpy as np
import streamlit as st

from mlcore.teaching.weighted_sum import predict
from plainfit.kit import chart, palette, text, vega
from plainfit.kit.chart import Chart
from plainfit.kit.page import Page
from plainfit.lessons.chance import results
from plainfit.lessons.chance.controls import SHUFFLE, VIEWER, WEIGHTS
from plainfit.lessons.chance.pictures import comparison, marks
from plainfit.lessons.chance.results import Screening, points


def show(page: Page) -> None:
    page.sidebar(VIEWER, SHUFFLE)
    film = results.screening(page.settings)
    with vega.row(2, _by_hand(film), gap="medium"):
        text.say("**How will each viewer rate a new film, out of 100?** Set the weights to bring the dots to the line.")
        for column, weight in zip(st.columns(len(WEIGHTS)), WEIGHTS, strict=True):
            with column:
                page.ask(weight)
        text.table([film.name, "Likes it (0 to 10)", "Weight", "Points"], film.sum_rows(), numeric=(1, 2, 3))
    page.takeaway(*film.takeaway())
    page.explain(
        "Each person becomes a list of numbers, a [[vector]]. Multiply each number by its [[weight]], add up, and "
        "you have a prediction. The same three weights must serve everyone. Such arithmetic on lists is "
        "**linear algebra**, the first of machine learning's three pillars.",
        "A weight can be negative: people who love one kind of film may tend to like this one less.",
    )


def _by_hand(film: Screening) -> Chart:
    actual, predicted = film.audience.y, predict(film.audience, film.weights)
    x, y = actual[[film.row]], np.clip(predicted[[film.row]], 0, 100)
    ring = chart.dots(x, y, colour=palette.INK, shape="ring", size=320, opacity=1)
    alt = f"Predicted against given ratings for {len(actual)} viewers. The typical miss is {points(film.miss)}."
    name = chart.labels(x, y, [film.name], align="right", dx=-13, dy=-8, fontWeight=600)
    return comparison([*marks(actual, predicted, f"Typical miss: {points(film.miss)}"), ring, name], alt, 330)
