"""The memo and the workbook."""

from contextlib import suppress
from dataclasses import replace

import streamlit as st

from mlcore import InputError
from plainfit.kit import text
from plainfit.kit.page import Page
from plainfit.report.memo import memo
from plainfit.report.sections import Report
from plainfit.report.workbook import check_possible, workbook
from plainfit.your_data import view
from plainfit.your_data.bench import Bench
from plainfit.your_data.predict_part import typed_case


def show(page: Page, bench: Bench, report: Report) -> None:
    result, estimate = report.result, ""
    with suppress(InputError):
        analysis, estimate = result.predictor, "Type a case under Predict to add an estimate."
        if bench.choices.case.keys() & set(result.request.x):
            quote = analysis.quote(typed_case(bench, analysis), report.coverage)
            report = replace(report, quotes=[analysis.estimate(quote)])
            estimate = f"It includes your estimate of {quote.answer}."
    left, right = st.columns(2, border=True)
    with left:
        text.heading("A memo")
        text.plain(f"A page or two to print or send: the chart, verdict, warnings and valid range. {estimate}")
        st.download_button(
            "Download the memo",
            lambda: memo(report),
            "Plainfit memo.html",
            on_click="ignore",
            type="primary",
            icon=":material/description:",
        )
    with right:
        text.heading("An Excel workbook")
        try:
            check_possible(result.predictor)
        except InputError as reason:
            text.plain(str(reason))
        else:
            text.plain("Type a case in Excel, and a live formula predicts it and flags values outside the data.")
            st.download_button(
                "Download the workbook",
                lambda: workbook(result.predictor, report.source),
                "Plainfit model.xlsx",
                on_click="ignore",
                icon=":material/table:",
            )
    with page.detail():
        text.heading(report.questions.title)
        view.blocks(page, result, report.questions.blocks)
