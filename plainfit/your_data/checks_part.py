"""The report card: each warning with its picture and remedy, and what the last remedy changed."""

from dataclasses import replace

import streamlit as st

from mlcore.analysis.base import Analysis
from mlcore.checks.findings import Finding, Remedy
from mlcore.models.request import Request
from plainfit.kit import text, vega
from plainfit.kit.page import Page
from plainfit.report import receipt
from plainfit.report.charts import drawn
from plainfit.report.sections import Report
from plainfit.your_data import view
from plainfit.your_data.bench import Bench
from plainfit.your_data.controls import as_settings


def _adopt(page: Page, bench: Bench, request: Request) -> None:
    bench.choose(request=request)
    page.set(as_settings(bench.choices))


def show(page: Page, bench: Bench, report: Report) -> None:
    analysis = report.result

    def apply(remedy: Remedy) -> None:
        bench.before, bench.after = analysis, replace(analysis.request, **remedy.changes)
        _adopt(page, bench, bench.after)

    if bench.before and bench.after == analysis.request:
        _before_and_after(page, bench, bench.before.predictor, analysis.predictor)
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
                vega.show(drawn(warning.picture, analysis.cases, warning.seen))
    with page.detail() if analysis.warnings else st.container():
        view.blocks(page, analysis, report.checks)


def _words(warning: Finding) -> None:
    text.heading(warning.title)
    text.plain(f"{warning.seen} {warning.matters}", warning.advice)
    if rows := receipt.rows_concerned(warning):
        text.small(rows)


def _before_and_after(page: Page, bench: Bench, before: Analysis, after: Analysis) -> None:
    def undo() -> None:
        bench.before = None
        _adopt(page, bench, before.request)

    with st.container(border=True):
        left, right = st.columns([3, 2], gap="medium")
        with left:
            sides = [_summary(before), _summary(after)]
            text.table(["", "Before", "After"], ([name, *(side[name] for side in sides)] for name in sides[0]))
            st.button("Undo", on_click=undo, icon=":material/undo:")
        with right:
            vega.show(replace(drawn(after.plot(before=before), after.cases), height=240))


def _summary(analysis: Analysis) -> dict[str, str]:
    warnings = " ".join(f"{each.title}." for each in analysis.warnings) or "None"
    return {**analysis.in_brief, "Rows": f"{len(analysis.cases):,}", "Warnings": warnings}
