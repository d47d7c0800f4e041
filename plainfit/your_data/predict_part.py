"""A prediction for one typed case, or for a file of them."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import streamlit as st

from mlcore import Ambiguous, InputError
from mlcore.analysis.base import Analysis
from mlcore.analysis.blocks import Picture, Section
from mlcore.words import count, quoted
from plainfit.kit import text, upload
from plainfit.kit.page import Page
from plainfit.report.cells import predictions_csv
from plainfit.report.sections import Report
from plainfit.your_data import about_file, remedies, view
from plainfit.your_data.bench import Bench, NewCases
from plainfit.your_data.binding import bound

_MOST_ABOVE_THE_ANSWER = 4  # more boxes would push it off the screen


def typed_case(bench: Bench, analysis: Analysis) -> dict[str, str]:
    return {name: bench.choices.case.get(name, usual) for name, usual in analysis.typical_case.items()}


def show(page: Page, bench: Bench, report: Report) -> None:
    analysis = report.result.predictor
    case, estimate = typed_case(bench, analysis), Section("", [], Picture(analysis.plot))
    left, right = st.columns([2, 3], gap="medium")
    with left:
        _ask_for_case(bench, analysis, case)
        with text.refusals():
            estimate = analysis.estimate(analysis.quote(case, report.coverage))
    with left if len(case) <= _MOST_ABOVE_THE_ANSWER else right:
        view.blocks(page, analysis, estimate.lead)
    with right:
        view.blocks(page, analysis, filter(None, [estimate.picture]))
    with page.detail():
        view.blocks(page, analysis, estimate.detail)
        if not analysis.request.best:
            remedies.undo_button(bench)
        text.heading("Many cases at once")
        _many_cases(bench, analysis)


def _ask_for_case(bench: Bench, analysis: Analysis, case: dict[str, str]) -> None:
    def type_in(name: str, value: str) -> None:
        bench.choose(case={**bench.choices.case, name: value})

    with st.container(horizontal=True, key="case"):
        for place, column in enumerate(analysis.cases.inputs):
            value, label = case[column.name], text.literal(column.name)
            options = bound(f"case {place} {column.kind}", value, partial(type_in, column.name))
            if column.kind == "category":
                st.selectbox(label, list(dict.fromkeys([*column.labels, value])), accept_new_options=True, **options)
            else:
                st.text_input(
                    label,
                    help=text.literal(f"Seen so far: {analysis.familiar.describe(column)}"),
                    max_chars=40,
                    **options,
                )


def _many_cases(bench: Bench, analysis: Analysis) -> None:
    if uploaded := upload.take("Upload new cases, with the same column names", "new cases"):
        bench.new_cases = NewCases(*uploaded)
    if (file := bench.new_cases) is None:
        return

    def answer(column: str, way: str) -> None:
        bench.new_cases = replace(file, readings={**file.readings, column: way})

    try:
        table, found = bench.predict_new_cases(file, analysis)
    except Ambiguous as doubt:
        about_file.ask(doubt, answer, file.name)
        return
    except InputError as refusal:
        text.notice("bad", f"{quoted(file.name)} was not used.", str(refusal))
        return
    flagged = (f"{count(int(mask.sum()), 'case')}: {reason}." for reason, mask in found.flags.items())
    text.plain(f"{quoted(file.name)} has {count(len(table), 'case')}.", *table.notes, *flagged)
    st.download_button(
        "Download with predictions",
        lambda: predictions_csv(table, found),
        f"{Path(file.name).stem} with predictions.csv",
        "text/csv",
        on_click="ignore",
        type="primary",
        icon=":material/download:",
    )
