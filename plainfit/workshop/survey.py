"""The room as a data set: one anonymous point each, then the room's own line and its verdict."""

from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

import streamlit as st

import mlcore
from mlcore import InputError
from mlcore.words import count, number
from plainfit.kit import chart, text, vega
from plainfit.workshop import typed_point
from plainfit.workshop.answers import Pair
from plainfit.workshop.order import Step
from plainfit.workshop.room import state
from plainfit.workshop.room.state import Person
from plainfit.workshop.show import Moment, Show

if TYPE_CHECKING:
    from mlcore.analysis.base import Analysis

_LONGEST = 30
_REFUSED = "point-refused"
_HEIGHT = 450
_DOT = 130


def draw(show: Show, moment: Moment, person: Person | None) -> None:
    step = moment.step
    points = tuple(sorted(show.answers(step).entries.values()))  # sorted, so that order gives nobody away
    if person:
        if moment.revealed and (picture := _verdict(points, step.columns)):
            vega.show(picture)
        _form(show, step, person.seat)
        return
    left, right = st.columns([3, 2], gap="medium")
    with right:
        picture = _verdict(points, step.columns) if moment.revealed else None
        if not picture:
            text.figures(text.Figure("Points so far", str(len(points))))
            if state.current is None:
                _form(show, step, None)
            else:
                text.plain("Add yours on your phone. No name goes with it.")
    with left:
        vega.show(picture or _scatter(points, step.columns))


def _form(show: Show, step: Step, seat: int | None) -> None:
    """With no seat, the presenter types in what the room calls out."""
    keys = [f"point-{step.number}-{axis}" for axis in "xy"]

    def add() -> None:
        point = []
        for key, heading, negatives in zip(keys, step.columns, step.negatives, strict=True):
            try:
                point.append(typed_point.read(st.session_state[key], heading, negatives=negatives))
            except InputError as refusal:
                st.session_state[_REFUSED] = f"{heading}: {refusal}"
                return
        show.enter(step, seat, (point[0], point[1]))
        if seat is None:
            st.session_state.update(dict.fromkeys(keys, ""))

    mine = show.answers(step).entries.get(seat) if seat else None
    with st.form(f"point-{step.number}", border=False):
        for label, key, value in zip(step.columns, keys, mine or (None, None), strict=True):
            shown = "" if value is None else f"{value:.10g}"
            st.text_input(text.literal(label), shown, _LONGEST, key=key, autocomplete="off")
        label = "Add this point" if seat is None else "Change my point" if mine else "Add my point"
        st.form_submit_button(label, type="primary", key="add-point", on_click=add)
    if refusal := st.session_state.pop(_REFUSED, None):
        text.warning("Your point was not changed." if mine else "That point was not added.", refusal)
    if mine:
        text.small(f"Your point is in: {number(mine[0], 6)} and {number(mine[1], 6)}. No name goes with it.")


def _scatter(points: tuple[Pair, ...], columns: tuple[str, str]) -> chart.Chart:
    dots = chart.dots([x for x, _ in points], [y for _, y in points], size=_DOT)
    x_axis, y_axis = (chart.Axis(title, zero=True, domain=None if points else (0, 10)) for title in columns)
    alt = f"{columns[1]} against {columns[0]}: {count(len(points), 'point')} from the room."
    return chart.Chart([dots], x_axis, y_axis, alt, _HEIGHT)


def _verdict(points: tuple[Pair, ...], columns: tuple[str, str]) -> chart.Chart | None:
    """Say what the line is worth and return its chart, or say why there is no line."""
    try:
        analysis, picture = _analysed(points, columns)
    except InputError as refusal:
        text.warning("No line yet.", str(refusal) if points else "Nobody has added a point.")
        return None
    text.notice(analysis.verdict.tone, analysis.verdict.line)
    if equation := analysis.in_brief.get("Line"):  # answers of 0 and 1 give a chance instead
        text.figures(text.Figure("The room's line", equation, learned=True))
    text.plain(analysis.sentence)
    if analysis.warnings:
        text.small(analysis.warnings[0].message)
    return picture


@lru_cache(maxsize=4)
def _analysed(points: tuple[Pair, ...], columns: tuple[str, str]) -> tuple["Analysis", chart.Chart]:
    from plainfit.report.charts import drawn as chart_of  # slow to import, and most screens never need it

    table = {name: [point[axis] for point in points] for axis, name in enumerate(columns)}
    analysis = mlcore.analyse(table, x=[columns[0]], y=columns[1])
    drawn = chart_of(analysis.plot(), analysis.cases)
    dots = next((each for each in drawn.layers if each.mark["type"] == "point"), None)
    layers = [replace(each.styled(size=_DOT), label="People here") if each is dots else each for each in drawn.layers]
    return analysis, replace(drawn, layers=layers, height=_HEIGHT)
