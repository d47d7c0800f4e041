"""A prediction for one typed case, or for a file of them."""

from functools import partial
from pathlib import Path

import streamlit as st

from mlcore import InputError, read_table
from mlcore.analysis.base import Analysis
from mlcore.analysis.regression import Regression
from mlcore.words import count, quoted
from plainfit.kit import text, upload, vega
from plainfit.kit.page import Page
from plainfit.kit.text import Figure
from plainfit.report import summary
from plainfit.report.cells import predictions_csv
from plainfit.report.charts import main_chart
from plainfit.your_data.bench import Bench
from plainfit.your_data.binding import bound
from plainfit.your_data.controls import COVERAGE


def typed_case(bench: Bench, analysis: Analysis) -> dict[str, str]:
    return {name: bench.typed.get(name, usual) for name, usual in analysis.typical_case.items()}


def show(page: Page, bench: Bench, analysis: Analysis) -> None:
    coverage, case, quote = page.settings[COVERAGE] / 100, typed_case(bench, analysis), None
    left, right = st.columns([2, 3], gap="medium")
    with left:
        _ask_for_case(bench, analysis, case)
        with text.refusals():
            quote = summary.quote(analysis, case, coverage)
            _answer(analysis, quote, coverage)
    with right:
        vega.show(main_chart(analysis, new=quote.predictions if quote else None, coverage=coverage))
    with page.detail():
        if isinstance(analysis, Regression):
            text.plain(f"{analysis.track_record(coverage)} {analysis.budget_note}".strip())
        if quote:
            text.heading("The most similar past rows")
            text.table(*summary.similar_rows(analysis, quote.predictions))
        text.heading("Many cases at once")
        _many_cases(bench, analysis, coverage)


def _ask_for_case(bench: Bench, analysis: Analysis, case: dict[str, str]) -> None:
    with st.container(horizontal=True, key="case"):
        for place, column in enumerate(analysis.cases.inputs):
            value, label = case[column.name], text.literal(column.name)
            options = bound(f"case {place} {column.kind}", value, partial(bench.typed.__setitem__, column.name))
            if column.kind == "category":
                st.selectbox(label, list(dict.fromkeys([*column.labels, value])), accept_new_options=True, **options)
            else:
                st.text_input(
                    label,
                    help=text.literal(f"Seen so far: {analysis.familiar.describe(column)}"),
                    max_chars=40,
                    **options,
                )


def _answer(analysis: Analysis, quote: summary.Quote, coverage: float) -> None:
    if quote.doubt:
        text.warning(quote.doubt)
    if not isinstance(analysis, Regression):
        text.figures(Figure(f"Predicted {analysis.request.y}", quote.answer))
        return
    prediction, *_ = analysis.say_amounts(quote.predictions, 0)
    within = analysis.describe_range(quote.predictions, 0, coverage)
    text.figures(Figure(f"Predicted {analysis.request.y}", prediction, within))
    if quote.fixed_amount:
        label = "A fixed amount to quote" if analysis.cases.outcome.unit.prefix else "An amount to allow for"
        text.figures(Figure(label, quote.fixed_amount, summary.COVERS))


def _many_cases(bench: Bench, analysis: Analysis, coverage: float) -> None:
    file = upload.take("Upload new cases, with the same column names", "new cases")
    try:
        if file:
            bench.new_cases = file[0], read_table(file[1])
        if bench.new_cases is None:
            return
        name, table = bench.new_cases
        found = bench.predict_new_cases(table, analysis, coverage)
    except InputError as refusal:
        text.notice("bad", "The new cases were not used.", str(refusal))
        return
    flagged = (f"{count(int(mask.sum()), 'case')}: {reason}." for reason, mask in found.flags.items())
    text.plain(f"{quoted(name)} has {count(len(table), 'case')}.", *flagged)
    st.download_button(
        "Download with predictions",
        lambda: predictions_csv(table, found),
        f"{Path(name).stem} with predictions.csv",
        "text/csv",
        on_click="ignore",
        type="primary",
        icon=":material/download:",
    )
