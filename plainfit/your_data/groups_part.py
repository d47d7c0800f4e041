"""Whether the model is as right about one group as about another."""

from functools import partial

import streamlit as st

from mlcore.analysis.base import Analysis
from mlcore.analysis.regression import Regression
from mlcore.checks.groups import group_columns
from plainfit.kit import text, vega
from plainfit.kit.page import Page
from plainfit.report.charts import group_chart
from plainfit.your_data.bench import Bench
from plainfit.your_data.binding import bound

_MOST_GROUPS = 30


def show(page: Page, bench: Bench, analysis: Analysis) -> None:
    names = [*(each.name for each in analysis.cases.others()), *analysis.request.x]
    labelled = [each.name for each in analysis.cases.inputs if each.kind == "category"]
    likely = [*(each.name for each in group_columns(analysis.cases)), *labelled, *names]
    if not likely:
        text.notice("info", "There is no column to form groups from.")
        return
    name = likely[0]
    side, picture = st.columns([2, 3], gap="medium") if isinstance(analysis, Regression) else (st.container(), None)
    with side:
        st.selectbox(
            "Compare groups in", list(dict.fromkeys(likely)), **bound("group", name, partial(setattr, bench, "group"))
        )
        rows = (
            (each.label, f"{each.rows:,}", analysis.describe_group(each) + ". Too few to judge" * each.thin)
            for each in analysis.groups(name)[:_MOST_GROUPS]
        )
        text.table(["Group", "Rows", "On average"], rows, numeric=[1])
    if picture and isinstance(analysis, Regression):
        with picture:
            vega.show(group_chart(analysis, name))
    text.takeaway(analysis.stand_in(name))
    with page.detail():
        text.say(
            "A gap that could be either way may be luck. A real gap is [[bias]]: the model is wrong about that group "
            "in the same direction, time after time. Leaving the group out of the inputs does not prevent it, because "
            "another input can be a [[proxy]]."
        )
