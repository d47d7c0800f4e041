"""The report card: each warning with its picture and remedy, and what the last remedy changed."""

import streamlit as st

from plainfit.kit import text, vega
from plainfit.kit.page import Page
from plainfit.report import receipt
from plainfit.report.charts import drawn
from plainfit.report.sections import Report
from plainfit.your_data import remedies, view
from plainfit.your_data.bench import Bench


def show(page: Page, bench: Bench, report: Report) -> None:
    result = report.result
    remedies.before_and_after(bench, result)
    for place, warning in enumerate(result.warnings):
        with page.detail() if place else st.container(), st.container(border=True):
            left, right = st.columns([3, 2], gap="medium")
            with left:
                text.heading(warning.title)
                text.plain(f"{warning.seen} {warning.matters}", warning.advice)
                text.small(f"{report.counts_against(warning)} {receipt.rows_concerned(warning)}")
                if warning.remedy:
                    remedies.button(bench, warning.remedy, f"remedy {warning.code}")
            with right:
                vega.show(drawn(warning.picture, result.cases, warning.seen))
    with page.detail() if result.warnings else st.container():
        view.blocks(page, result, report.checks)
