"""The memo and the workbook."""

from contextlib import suppress
from dataclasses import replace

import streamlit as st

from mlcore import InputError
from mlcore.analysis.saved_choices import to_toml
from plainfit.kit import text, upload
from plainfit.kit.page import Page
from plainfit.report.memo import memo
from plainfit.report.sections import Report
from plainfit.report.workbook import check_possible, workbook
from plainfit.your_data import source, view
from plainfit.your_data.bench import Bench
from plainfit.your_data.controls import FILE
from plainfit.your_data.predict_part import typed_case


def show(page: Page, bench: Bench, report: Report) -> None:
    result, estimate = report.result, ""
    name = "Plainfit" if page.settings[FILE] else "Plainfit sample"
    with suppress(InputError):
        analysis, estimate = result.predictor, "Type a case under Predict to add an estimate."
        if bench.choices.case.keys() & set(result.request.x):
            quote = analysis.quote(typed_case(bench, analysis), report.coverage)
            report = replace(report, quotes=[analysis.estimate(quote)])
            estimate = quote.answer and f"It includes your estimate of {quote.answer}."
    left, middle, right = st.columns(3, border=True)
    with left:
        text.heading("A memo")
        text.plain(f"A few pages to print or send: the chart, verdict, warnings and questions to ask. {estimate}")
        st.download_button(
            "Download the memo",
            lambda: memo(report),
            f"{name} memo.html",
            on_click="ignore",
            type="primary",
            icon=":material/description:",
        )
    with middle:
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
                f"{name} model.xlsx",
                on_click="ignore",
                icon=":material/table:",
            )
    with right, st.container(key="choices"):
        _choices(page, bench)
    questions(page, report)


def questions(page: Page, report: Report) -> None:
    with page.detail():
        text.heading(report.questions.title)
        view.blocks(page, report.result, report.questions.blocks)


def _choices(page: Page, bench: Bench) -> None:
    choices = bench.choices
    by_number = choices.request.without_rows or choices.reading.keep_rows
    text.heading("Next month")
    text.plain(
        "Save the columns, the shape and how the file was read, and apply them to a new export. No rows are saved"
        + (", so those that you picked out by number will need picking again." if by_number else ".")
    )
    st.download_button(
        "Save these choices",
        lambda: to_toml(choices),
        "Plainfit choices.toml",
        on_click="ignore",
        icon=":material/save:",
    )
    if file := upload.take("Apply saved choices", "choices"):
        source.take_choices(page, bench, file[1])
        st.rerun()
