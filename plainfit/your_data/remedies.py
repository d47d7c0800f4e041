"""Applying a remedy, seeing what it changed, and going back."""

from dataclasses import replace

import streamlit as st

from mlcore.analysis.base import Analysis
from mlcore.analysis.result import Result
from mlcore.checks.findings import Remedy
from mlcore.words import count
from plainfit.kit import text, vega
from plainfit.report.charts import drawn
from plainfit.your_data.bench import Bench

_LONGEST_CELL = 90  # an equation of many terms would bury the figures and Undo


def button(bench: Bench, remedy: Remedy, key: str) -> None:
    label = text.literal(remedy.label)
    # The key changes with each step, so the second click of a double one cannot apply whatever is offered next.
    st.button(label, f"{key} {len(bench.steps)}", on_click=bench.apply, args=(remedy,), icon=":material/build:")


def undo_button(bench: Bench) -> None:
    if bench.steps:
        more = f" ({count(len(bench.steps), 'step')} to go back through)" * (len(bench.steps) > 1)
        label = text.literal(f"Undo “{bench.steps[-1].label}”{more}")
        st.button(label, f"undo {len(bench.steps)}", on_click=bench.undo, icon=":material/undo:")


def before_and_after(bench: Bench, after: Result) -> None:
    before = bench.before_last_step()
    if before is None:
        undo_button(bench)
        return
    with st.container(border=True):
        left, right = st.columns([3, 2], gap="medium")
        with left:
            first, second = _in_brief(before.predictor), _in_brief(after.predictor)
            long = {name for name, cell in (*first.items(), *second.items()) if len(cell) > _LONGEST_CELL} - {
                "Warnings"
            }
            rows = ([name, first.get(name, ""), second.get(name, "")] for name in first | second if name not in long)
            text.table(["", "Before", "After"], rows)
            undo_button(bench)
        with right:
            vega.show(replace(drawn(after.predictor.plot(before=before.predictor), after.cases), height=240))


def _in_brief(analysis: Analysis) -> dict[str, str]:
    warnings = " ".join(f"{each.title}." for each in analysis.warnings) or "No warnings"
    return {**analysis.in_brief, "Rows": f"{len(analysis.cases):,}", "Warnings": warnings}
