"""The lesson's six screens."""

from typing import Any

import streamlit as st

from plainfit.kit import text, vega
from plainfit.kit.controls import Control
from plainfit.kit.page import Page
from plainfit.kit.playback import Player
from plainfit.lessons.income import beyond, cause, fit, line, luck, mislead, people, twins
from plainfit.lessons.income import controls as c

_Changes = dict[Control[Any], Any]
_THE_USUAL: _Changes = {c.DATA: "real", c.SIZE: c.ALL, c.DEGREE: 1, c.SHUFFLE: 1}


def the_line(page: Page) -> None:
    guess, data, size, shuffle = page.choose(c.GUESS), page.choose(c.DATA), page.choose(c.SIZE), page.choose(c.SHUFFLE)
    scene = line.scene(guess, data, size, shuffle, page.settings[c.FIRST], page.settings[c.SECOND])
    left, right = st.columns([3, 2])
    with left:
        vega.show(scene.charts[0])
    with right:
        for figure in scene.figures:
            text.figures(figure)
        for column, person in zip(st.columns(2), (c.FIRST, c.SECOND), strict=True):
            with column:
                page.ask(person)
        if guess == "rule":
            page.try_this({"Let the machine fit a line": {c.GUESS: "fitted"}})
        elif data == "real":
            page.try_this({"See how a textbook would show it": {c.DATA: "textbook", c.SIZE: c.ALL}})
        else:
            page.try_this({"Back to real people": _THE_USUAL})
    text.takeaway(scene.lead, scene.rest)


def own_up_to_the_cap(page: Page) -> None:
    if page.settings[c.DATA] == "real":
        text.say(
            "**The top incomes are not the real ones.** The survey swapped each for the average of them all, "
            "and the chart pins those people to its top edge as triangles. The zeros are people who reported "
            "no income. Plainfit's own checks, run on this table, notice both:"
        )
        for title, message in people.cap_warnings():
            text.warning(f"{title}.", message)


def how_good(page: Page) -> None:
    left, right = st.columns([1, 2], vertical_alignment="center")
    with left:
        rows = page.ask(c.ROWS, label_visibility="collapsed")
    with right:
        if rows == "samples":
            page.try_this({"Tiny samples": {c.FEW: 5}, "Large samples": {c.FEW: 1000}})
        else:
            training: _Changes = _THE_USUAL | {c.ROWS: "training", c.HELD: c.HELD.default}
            page.try_this(
                {
                    "Textbook": training | {c.DATA: "textbook"},
                    "R² of 1": training | {c.SIZE: 2, c.SHUFFLE: 4},
                    "R² of 0": training | {c.DATA: "arch", c.HELD: 0},
                    "Real people": training,
                }
            )
    if rows == "samples":
        _many_samples(page)
    else:
        _one_sample(page, rows)


def _one_sample(page: Page, rows: str) -> None:
    size, held, degree = page.choose(c.SIZE), page.choose(c.HELD), page.choose(c.DEGREE)
    scene = fit.scene(rows, page.choose(c.DATA), size, held, degree, page.choose(c.SHUFFLE))
    columns = st.columns([3, 3, 2])
    for column, picture in zip(columns, scene.charts, strict=True):
        with column:
            vega.show(picture)
    with columns[-1]:
        text.figures(*scene.figures)
    text.takeaway(scene.lead, f"{scene.rest} {scene.caution}")


def _many_samples(page: Page) -> None:
    scene = luck.scene(page.choose(c.FEW), page.choose(c.DEGREE), page.choose(c.SHUFFLE))
    player = Player(luck.NAMES, start=-1, seconds=18)
    *columns, last = st.columns([4, 4, 2])
    for column, picture in zip(columns, scene.charts, strict=True):
        with column:
            player.show(picture)
    with last:
        player.figures(*scene.readings)
    player.controls()
    text.takeaway(scene.lead, scene.rest)


def same_numbers(page: Page) -> None:
    scene = twins.scene(page.choose(c.SETS), page.choose(c.DOTS))
    for column, picture in zip(st.columns(len(scene.charts)), scene.charts, strict=True):
        with column:
            vega.show(picture)
    left, right = st.columns([3, 2], gap="medium")
    with left:
        text.table(twins.HEADER, scene.rows, numeric=(1, 2, 3, 4))
    with right:
        text.takeaway("Four tables, nearly the same numbers.", "Only the dots show whether the line makes sense.")
        if not page.settings[c.DOTS]:
            page.try_this({"Show the dots": {c.DOTS: True}})
        elif page.settings[c.SETS] == "anscombe":
            page.try_this({"Meet the Datasaurus": {c.SETS: "dino1"}})


def is_it_height(page: Page) -> None:
    chosen = page.choose(c.ALLOW)
    scene = cause.scene(chosen)
    left, right = st.columns(2)
    with left:
        vega.show(scene.charts[0])
    with right:
        text.figures(*scene.figures)
        vega.show(scene.charts[1])
    text.takeaway(scene.lead, scene.rest)
    name = next((name for name in ("sex", "education", "score") if name not in chosen), None)
    if name:
        page.try_this({f"Allow for {c.ALLOW.options[name].lower()}": {c.ALLOW: [*chosen, name]}})
    else:
        page.try_this({"Back to height alone": {c.ALLOW: []}})


def out_of_range(page: Page) -> None:
    heights, degree, size = page.choose(c.HEIGHTS), page.choose(c.DEGREE), page.choose(c.SIZE)
    scene = beyond.scene(heights, page.settings[c.ASK], degree, size, page.choose(c.SHUFFLE))
    left, right = st.columns([3, 2])
    with left:
        vega.show(scene.charts[0])
    with right:
        page.ask(c.ASK)
        text.figures(*scene.figures)
        if scene.caution:
            text.warning(scene.caution)
        page.try_this(
            {
                "Try a curve": {c.DEGREE: 3, c.HEIGHTS: c.HEIGHTS.default, c.ASK: c.ASK.default},
                "Narrow the data": {c.DEGREE: 1, c.HEIGHTS: (62, 63), c.ASK: 72},
            }
        )
    text.takeaway(scene.lead, scene.rest)


def misleading(page: Page) -> None:
    suggestions: dict[str, _Changes]
    if page.ask(c.FLAW, label_visibility="collapsed") == "drift":
        scene = mislead.drift(page.choose(c.YEARS), page.choose(c.GROWTH))
        suggestions = {"Training day": {c.YEARS: 0}, "Twenty years on": {c.YEARS: 20}}
    else:
        scene = mislead.left_out(page.choose(c.WHO), page.choose(c.SIZE), page.choose(c.SHUFFLE))
        suggestions = {
            "A small, fair sample": {c.WHO: "everyone", c.SIZE: 300},
            "A big sample of earners only": {c.WHO: "earners", c.SIZE: c.ALL},
        }
    left, right = st.columns([3, 2])
    with left:
        vega.show(scene.charts[0])
    with right:
        text.eyebrow("What the mistake costs")
        text.figures(*scene.figures)
        page.try_this(suggestions)
    text.takeaway(scene.lead, scene.rest)
