"""Whether the model is as right about one group as about another."""

import streamlit as st

from mlcore.analysis.result import Result
from mlcore.checks.groups import group_columns
from mlcore.models.best.personal import is_personal
from plainfit.kit import text
from plainfit.kit.page import Page
from plainfit.report.sections import Report
from plainfit.your_data import model_controls, view
from plainfit.your_data.bench import Bench
from plainfit.your_data.binding import bound


def show(page: Page, bench: Bench, report: Report) -> None:
    result = report.result
    likely = _columns(result)
    if not likely:
        text.notice("info", "There is no column to form groups from.")
        return
    first, *rest = result.by_group(likely[0])
    with st.container(key="groups", horizontal=True, vertical_alignment="center", gap="medium"):
        st.selectbox("Compare groups in", likely, **bound("group", likely[0], lambda name: bench.choose(group=name)))
        if first.choice:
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


def _columns(result: Result) -> list[str]:
    """The one that was chosen, then any that the verdict is about, then those about who people are."""
    cases = result.cases
    labelled = [*group_columns(cases), *(each for each in cases.inputs if each.kind == "category")]
    remedies = [each.remedy for each in result.warnings if each.code == "group_bias" and each.remedy]
    names = [
        *filter(None, [result.request.group]),
        *(name for remedy in remedies for name in remedy.changes.get("x", ())[-1:]),
        *(each.name for each in sorted(labelled, key=is_personal, reverse=True)),
        *(each.name for each in cases.others()),
        *result.request.x,
    ]
    return list(dict.fromkeys(names))
