"""The four screens about a made-up firm, where the truth is known."""

from typing import Any

import streamlit as st

from mlcore.teaching.bias.hiring import APPLICANTS, Hiring, World
from mlcore.words import percent
from plainfit.kit import text, vega
from plainfit.kit.controls import Control
from plainfit.kit.page import Page
from plainfit.kit.text import Figure
from plainfit.lessons.bias import charts, simulation
from plainfit.lessons.bias.controls import COLUMNS, GIVEAWAY, MARKED_DOWN, RECORDS, REMEDY, SHUFFLE, TRIANGLES

_DIALS = (MARKED_DOWN, TRIANGLES, GIVEAWAY, RECORDS)
_FAIR: dict[Control[Any], Any] = {MARKED_DOWN: 0, TRIANGLES: 50}
_LEFT_OUT: dict[Control[Any], Any] = {MARKED_DOWN: 0, TRIANGLES: 5}
_INPUTS = {
    "group": "Being a Triangle",
    "postcode": "An east postcode",
    "exam": "A good exam",
    "experience": "Good experience",
}


def _sidebar(page: Page, *controls: Control[Any]) -> World:
    for control in dict.fromkeys((*controls, SHUFFLE)):
        page.choose(control)
    return simulation.world(page.settings)


def _weight(result: Hiring, column: str, columns: str) -> Figure:
    if column in simulation.HIDDEN.get(columns, ()):
        return Figure(_INPUTS[column], "–", "not shown to it")
    return Figure(_INPUTS[column], simulation.points(result, column), learned=True)


def learn_from_the_past(page: Page) -> None:
    past, columns = _sidebar(page, *_DIALS, COLUMNS), page.settings[COLUMNS]
    result = simulation.outcome(past, columns)
    left, right = st.columns([3, 2])
    with left:
        vega.show(charts.applicants(result))
    with right:
        text.say(
            "A **made-up** firm hires Circles and Triangles, who are **equally able**. Its model learns from managers' "
            "old ratings, and scores applicants like this:"
        )
        text.figures(*(_weight(result, column, columns) for column in _INPUTS))
        page.try_this({"Fair records": _FAIR, "Fair, but few Triangles": _LEFT_OUT})
    text.takeaway(*simulation.on_records(past, columns))
    with page.detail():
        text.say(
            f"The model was asked only to copy the old ratings. It gets {percent(result.accuracy)} of its decisions "
            "right overall, and a brochure would stop there. To find [[bias]], count the mistakes for each group.",
            "**It gets in by two doors.** If managers marked able Triangles down, every such [[label]] teaches the "
            "model that Triangles do worse. And if few Triangles are in the records, it learns what a good Circle "
            "looks like: a Circle's ability shows mostly in the exam, and a Triangle's mostly in work experience.",
        )


def hide_the_group(page: Page) -> None:
    past = _sidebar(page, GIVEAWAY, *_DIALS)
    left, right = st.columns([3, 2])
    with left:
        vega.show(charts.gaps(past, COLUMNS.options))
    with right:
        for columns, heading in (("all", "Made-up firm, every column"), ("hide", "With the group removed")):
            result = simulation.outcome(past, columns)
            text.eyebrow(heading)
            text.figures(_weight(result, "group", columns), _weight(result, "postcode", columns))
        page.try_this({"Divide the town fully": {GIVEAWAY: 100}, "Mix the town": {GIVEAWAY: 50}})
    text.takeaway(*simulation.on_hiding(past))
    with page.detail():
        text.say(
            "The obvious cure is to delete the group column. But a model uses whatever helps it match the records. "
            "Where most Triangles live in the east, the penalty moves to the postcode, which says nothing about "
            "ability. Such a stand-in is a [[proxy]].",
            "Deleting the postcode too can still leave a gap. Records that wrong or leave out Triangles also teach the "
            "model to undervalue work experience, which is where their ability shows.",
        )


def add_more_data(page: Page) -> None:
    past, columns = _sidebar(page, RECORDS, *_DIALS, COLUMNS), page.settings[COLUMNS]
    result = simulation.outcome(past, columns)
    left, right = st.columns([3, 2])
    with left:
        vega.show(charts.more_data(past, columns))
    with right:
        text.eyebrow(f"Made-up firm, {past.records:,} records")
        text.figures(
            Figure("The gap", simulation.gap(result), "able people turned away"),
            Figure("Right overall", percent(result.accuracy), "of decisions", "accuracy"),
        )
        most, another = RECORDS.stops[-1], (past.seed + 1) % (SHUFFLE.high + 1)
        page.try_this(
            {f"Use {most:,} records": {RECORDS: most}, "Fair records": _FAIR, "Draw other records": {SHUFFLE: another}}
        )
    text.takeaway(*simulation.on_more_data(past, columns))
    with page.detail():
        text.say(
            "A model goes wrong in two ways. One is luck: a small [[sample]] can mislead in any direction. Move "
            "Shuffle, and the left of the chart jumps about while the right hardly moves.",
            "The other is [[bias]]: every new record leans the same way as the old ones. So “trained on millions of "
            "cases” says nothing about whether a model is fair.",
        )


def try_remedies(page: Page) -> None:
    past, remedy = _sidebar(page, REMEDY, *_DIALS), page.settings[REMEDY]
    before, after = simulation.outcome(past, "none"), simulation.outcome(past, remedy)
    left, right = st.columns([3, 2])
    with left:
        vega.show(charts.gaps(past, REMEDY.options, chosen=REMEDY.options[remedy]))
    with right:
        text.eyebrow(f"Made-up firm: {REMEDY.options[remedy]}")
        text.figures(
            Figure("Right overall", percent(after.accuracy), f"{percent(before.accuracy)} before"),
            Figure("Able Circles refused", f"{after.turned_away[0]} in 100", f"{before.turned_away[0]} before"),
        )
        text.notice("info", "The price.", simulation.price(past, remedy))
        page.try_this({"Few Triangles instead": _LEFT_OUT, "Both faults": {MARKED_DOWN: 30, TRIANGLES: 10}})
    text.takeaway(*simulation.on_remedy(past, remedy))
    with page.detail():
        text.say(
            "**A remedy has to match the fault.** Re-checking corrects unfair ratings, and cannot supply missing "
            "people. Gathering supplies the people, along with any unfairness in their ratings. Hiring half of each "
            "group evens the numbers, but may still pick the wrong Triangles.",
            "The number of jobs is fixed, so a group that the old model favoured loses that advantage.",
        )


def end(page: Page) -> None:
    with page.detail():
        text.small(
            f"Made-up data: the groups stand for no real people. The better-scoring half of {APPLICANTS:,} new "
            "applicants is hired. A “good” exam or experience beats about five people in six."
        )
    page.end(
        limits="Here the truth about everyone is known, and the groups are built equal. A real firm has only its "
        "records, so a model can pass every test against them and still be unfair.",
        ask="Who is missing from your data, who decided its right answers, and how often is the model wrong for each "
        "group?",
    )
