"""Whether the model is as right about one group as about another."""

import streamlit as st

from mlcore.checks.groups import group_columns
from plainfit.kit import text
from plainfit.kit.page import Page
from plainfit.report.sections import Report
from plainfit.your_data import model_controls, view
from plainfit.your_data.bench import Bench
from plainfit.your_data.binding import bound


def show(page: Page, bench: Bench, report: Report) -> None:
    result, cases = report.result, report.result.cases
    names = [*(each.name for each in cases.others()), *result.request.x]
    labelled = [each.name for each in cases.inputs if each.kind == "category"]
    likely = list(dict.fromkeys([*(each.name for each in group_columns(cases)), *labelled, *names]))
    if not likely:
        text.notice("info", "There is no column to form groups from.")
        return
    st.selectbox(
        "Compare groups in", likely, width=320, **bound("group", likely[0], lambda name: bench.choose(group=name))
    )
    first, *rest = result.by_group(likely[0])
    if first.choice:
        with st.sidebar:
            model_controls.cutoff(bench)
    view.section(page, result, first)
    with page.detail():
        for section in rest:
            text.heading(section.title)
            view.section(page, result, section)
        text.say(
            "A gap that could be either way may be luck. A real gap is [[bias]]: the model is wrong about that group "
            "in the same direction, time after time. Leaving the group out of the inputs does not prevent it, because "
            "another input can be a [[proxy]]."
        )
