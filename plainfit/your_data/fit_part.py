"""The answer, with its picture."""

from dataclasses import replace
from functools import partial

import streamlit as st

from mlcore.analysis.blocks import Text
from mlcore.analysis.set_aside import left_out
from mlcore.words import count
from plainfit.kit import text
from plainfit.kit.page import Page
from plainfit.report import receipt
from plainfit.report.sections import Report
from plainfit.your_data import about_file, best_part, model_controls, remedies, view
from plainfit.your_data.bench import Bench

_CONTROLS = {"cutoff": model_controls.cutoff}
_MOST_LISTED = 6  # the receipt lists the rest


def show(page: Page, bench: Bench, report: Report) -> None:
    result, answer = report.result, report.result.answer
    lost = receipt.rows_lost(result.left_out)
    used = Text(f"{count(len(result.cases), 'row')} used{f', {lost:,} left out' * bool(lost)}.", "small")
    why = " ".join(left_out(group, _MOST_LISTED) for group in result.left_out[:_MOST_LISTED]) if lost else ""
    if result.request.best and not page.staged:
        best_part.columns_to_try(bench, result)
    answer = replace(answer, detail=[*answer.detail, Text(why, "small")])
    with view.section(page, result, answer, partial(about_file.show, bench, result)):
        view.blocks(page, result, [Text(result.inputs_note, "info")])
        search = st.container(key="search", gap="xsmall")
        view.blocks(page, result, [used])
    with page.detail():
        if not result.request.best:
            remedies.undo_button(bench)
        for section in result.further:
            text.heading(section.title)
            if section.choice:
                _CONTROLS[section.choice](bench)
            view.section(page, result, section)
    if not page.staged:
        with search:
            if result.request.best:
                best_part.way_back(bench)
            elif result.could_search:
                best_part.offer(bench, result)
