"""The report card: each warning with its picture and remedy, and what the last remedy changed."""

from dataclasses import replace
from typing import TYPE_CHECKING, cast

import streamlit as st

from mlcore.analysis.base import Analysis
from mlcore.analysis.regression import Regression
from mlcore.checks.findings import Finding, Remedy
from mlcore.words import percent
from plainfit.kit import text, vega
from plainfit.kit.page import Page
from plainfit.report import receipt
from plainfit.report.charts import main_chart, picture_chart
from plainfit.your_data.bench import Bench

if TYPE_CHECKING:
    from mlcore.analysis.classification import Classification


def show(page: Page, bench: Bench, analysis: Analysis) -> None:
    def apply(remedy: Remedy) -> None:
        bench.before, bench.after = analysis, replace(analysis.request, **remedy.changes)
        page.set(bench.adopt(bench.after))

    if bench.before and bench.after == analysis.request:
        _before_and_after(page, bench, bench.before, analysis)
    for place, warning in enumerate(analysis.warnings):
        with page.detail() if place else st.container(), st.container(border=True):
            left, right = st.columns([3, 2], gap="medium")
            with left:
                _words(warning)
                if warning.remedy:
                    label = text.literal(warning.remedy.label)
                    st.button(
                        label,
                        key=f"remedy {warning.code}",
                        on_click=apply,
                        args=(warning.remedy,),
                        icon=":material/build:",
                    )
            with right:
                vega.show(picture_chart(warning.picture, warning.seen))
    card = analysis.report_card
    with page.detail() if card.warnings else st.container():
        (text.small if card.warnings else text.plain)(card.passed_line)
        text.small(card.not_run_line)


def _words(warning: Finding) -> None:
    text.heading(warning.title)
    text.plain(f"{warning.seen} {warning.matters}", warning.advice)
    if rows := receipt.rows_concerned(warning):
        text.small(rows)


def _before_and_after(page: Page, bench: Bench, before: Analysis, after: Analysis) -> None:
    def undo() -> None:
        bench.before = None
        page.set(bench.adopt(before.request))

    with st.container(border=True):
        left, right = st.columns([3, 2], gap="medium")
        with left:
            sides = [_summary(before), _summary(after)]
            text.table(["", "Before", "After"], ([name, *(side[name] for side in sides)] for name in sides[0]))
            st.button("Undo", on_click=undo, icon=":material/undo:")
        with right:
            vega.show(replace(main_chart(after, before=before), height=240))


def _summary(analysis: Analysis) -> dict[str, str]:
    if isinstance(analysis, Regression):
        scores = {"Line": analysis.equation, "Typical miss": analysis.cases.outcome.unit.apart(analysis.unseen.miss)}
    else:
        scores = {"Right": percent(cast("Classification", analysis).accuracy)}
    warnings = " ".join(f"{each.title}." for each in analysis.warnings) or "None"
    return scores | {"Rows": f"{len(analysis.cases):,}", "Warnings": warnings}
