"""The memo and the workbook."""

from contextlib import suppress

import streamlit as st

from mlcore import InputError
from mlcore.analysis.base import Analysis
from plainfit.kit import text
from plainfit.kit.page import Page
from plainfit.report import summary
from plainfit.report.memo import memo
from plainfit.report.workbook import check_possible, workbook
from plainfit.your_data.bench import Bench
from plainfit.your_data.controls import COVERAGE
from plainfit.your_data.predict_part import typed_case


def show(page: Page, bench: Bench, analysis: Analysis) -> None:
    coverage, source, quote = page.settings[COVERAGE] / 100, bench.source, None
    if bench.typed.keys() & set(analysis.request.x):
        with suppress(InputError):
            quote = summary.quote(analysis, typed_case(bench, analysis), coverage)
    left, right = st.columns(2, border=True)
    with left:
        text.heading("A memo")
        estimate = (
            f"It includes your estimate of {quote.answer}."
            if quote
            else "Type a case under Predict to add an estimate."
        )
        text.plain(f"A page or two to print or send: the chart, verdict, warnings and valid range. {estimate}")
        st.download_button(
            "Download the memo",
            lambda: memo(analysis, source, coverage, quote),
            "Plainfit memo.html",
            on_click="ignore",
            type="primary",
            icon=":material/description:",
        )
    with right:
        text.heading("An Excel workbook")
        try:
            check_possible(analysis)
        except InputError as reason:
            text.plain(str(reason))
        else:
            text.plain("Type a case in Excel, and a live formula predicts it and flags values outside the data.")
            st.download_button(
                "Download the workbook",
                lambda: workbook(analysis, source),
                "Plainfit model.xlsx",
                on_click="ignore",
                icon=":material/table:",
            )
    with page.detail():
        text.heading("Ask before relying on it")
        text.plain(*summary.questions(analysis))
