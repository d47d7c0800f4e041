"""The verdict, the chart and what it means."""

from typing import TYPE_CHECKING, cast

import numpy as np
import streamlit as st

from mlcore.analysis.base import Analysis
from mlcore.analysis.regression import Regression
from mlcore.words import count, fixed, percent
from plainfit import receipt
from plainfit.analysis_charts import main_chart
from plainfit.kit import text, vega
from plainfit.kit.page import Page
from plainfit.kit.text import Figure
from plainfit.lessons.your_data.bench import Bench

if TYPE_CHECKING:
    from mlcore.analysis.classification import Classification

_MOST_LABELS = 10


def verdict(page: Page, analysis: Analysis) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="verdict"):
        text.notice(analysis.verdict.tone, analysis.verdict.lead, analysis.verdict.reason)
        if analysis.warnings and page.part != "checks":
            label = f"See {count(len(analysis.warnings), 'warning')}"
            st.button(label, on_click=page.set, args=({page.lesson.part: "checks"},))


def show(page: Page, bench: Bench, analysis: Analysis) -> None:
    left, right = st.columns([3, 2], gap="medium")
    with left:
        vega.show(main_chart(analysis))
    with right:
        if isinstance(analysis, Regression):
            _line_figures(analysis)
        else:
            _vote_figures(cast("Classification", analysis))
        left_out = sum(
            len(group.rows) for group in analysis.left_out if group.reason not in ("blank", "above the table")
        )
        text.small(
            f"{bench.source}. {count(len(analysis.cases), 'row')} used"
            + f", {left_out:,} left out" * bool(left_out)
            + "."
        )
    with page.detail():
        others = (
            [each for each in analysis.meanings if each != analysis.sentence]
            if isinstance(analysis, Regression)
            else []
        )
        text.plain(*others[:20], " ".join(analysis.scores), analysis.cause_note)
        if not isinstance(analysis, Regression):
            _mistakes(cast("Classification", analysis))
        if left_out:
            text.small(" ".join(receipt.left_out(group, 6) for group in analysis.left_out[:6]))


def _line_figures(analysis: Regression) -> None:
    unit, unseen = analysis.cases.outcome.unit, analysis.unseen
    text.equation(analysis.equation)
    text.takeaway(analysis.sentence)
    text.figures(
        Figure("Typical miss", unit(unseen.miss), f"on unseen rows; guessing: {unit(unseen.average_miss)}"),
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
            f"commonest answer: {percent(analysis.majority_accuracy)}",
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
