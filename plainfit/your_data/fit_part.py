"""The chart and what it means."""

from typing import TYPE_CHECKING, cast

import numpy as np
import streamlit as st

from mlcore.analysis.base import Analysis
from mlcore.analysis.regression import Regression
from mlcore.words import count, fixed, percent
from plainfit.kit import text, vega
from plainfit.kit.page import Page
from plainfit.kit.text import Figure
from plainfit.report import receipt
from plainfit.report.charts import main_chart
from plainfit.your_data.bench import Bench

if TYPE_CHECKING:
    from mlcore.analysis.classification import Classification

_MOST_LABELS = 10
_MOST_MEANINGS = 20
_MOST_LISTED = 6  # the receipt lists the rest


def show(page: Page, bench: Bench, analysis: Analysis) -> None:
    left, right = st.columns([3, 2], gap="medium")
    with left:
        vega.show(main_chart(analysis))
    if isinstance(analysis, Regression):
        with right:
            _line_figures(analysis)
        with page.detail():
            others = [each for each in analysis.meanings if each != analysis.sentence]
            text.plain(*others[:_MOST_MEANINGS], " ".join(analysis.scores), analysis.cause_note)
    else:
        vote = cast("Classification", analysis)
        with right:
            _vote_figures(vote)
        with page.detail():
            text.plain(" ".join(vote.scores), vote.cause_note)
            _mistakes(vote)
    lost = receipt.rows_lost(analysis.left_out)
    with right:
        text.small(f"{bench.source}. {count(len(analysis.cases), 'row')} used{f', {lost:,} left out' * bool(lost)}.")
    if lost:
        with page.detail():
            text.small(" ".join(receipt.left_out(group, _MOST_LISTED) for group in analysis.left_out[:_MOST_LISTED]))


def _line_figures(analysis: Regression) -> None:
    size, unseen = analysis.cases.outcome.unit.apart, analysis.unseen
    text.equation(analysis.equation)
    text.takeaway(analysis.sentence)
    text.figures(
        Figure("Typical miss", size(unseen.miss), f"on unseen rows, against {size(unseen.average_miss)} by guessing"),
        Figure(
            "Variation accounted for",
            percent(1.0 if analysis.line.exact else analysis.line.fit.r2),
            f"R² {fixed(analysis.line.fit.r2)}",
        ),
    )


def _vote_figures(analysis: "Classification") -> None:
    text.takeaway(analysis.sentence)
    text.figures(
        Figure(
            "Right on unseen rows",
            percent(analysis.accuracy),
            f"against {percent(analysis.majority_accuracy)} by guessing",
        ),
        Figure("Neighbours that vote", str(analysis.k), "tuned for you", term="K"),
    )


def _mistakes(analysis: "Classification") -> None:
    text.eyebrow("Its mistakes on unseen rows")
    labels = np.flatnonzero(analysis.mistakes.sum(axis=1))
    if len(labels) > _MOST_LABELS:
        text.plain(*analysis.commonest_mistakes())
        return
    header = ["Really", *(f"Said {analysis.labels[guess]}" for guess in labels)]
    rows = ([analysis.labels[real], *(f"{analysis.mistakes[real, guess]:,}" for guess in labels)] for real in labels)
    text.table(header, rows, numeric=range(1, len(header)))
