"""Beat the machine: everyone draws a line through the same few points, and unseen points decide."""

from collections.abc import Mapping

import numpy as np
import streamlit as st

from mlcore.contest import average_line, height
from mlcore.words import count
from plainfit.kit import chart, palette, text, vega
from plainfit.kit.drag_line import Line, drag_line
from plainfit.room import state
from plainfit.room.state import Person
from plainfit.workshop import penguins
from plainfit.workshop.order import Step
from plainfit.workshop.show import Moment, Pair, Show

_OWN_SEAT = 0  # the one line that is drawn on the projector when there is no room
_FLAT = (4.0, 0.0)
_ENDS = np.array(penguins.X.domain, dtype=float)
_LEADERS = 5
_HEIGHT = 420


def draw(show: Show, moment: Moment, person: Person | None) -> None:
    lines = show.answers(moment.step).entries
    if not moment.revealed and (person or state.current is None):
        _drawing_board(show, moment.step, person)
        return
    # Columns stack on a phone, where the scores come first.
    picture, words = st.columns([2, 3], gap="medium")[::-1] if person else st.columns([3, 2], gap="medium")
    with picture:
        vega.show(_picture(lines, revealed=moment.revealed))
        text.small(penguins.SOURCE)
    with words:
        if moment.revealed:
            _scores(lines, person)
        else:
            text.figures(text.Figure("Lines drawn", str(len(lines))))
            text.plain("On your phone, drag the line to where you think it will best predict other penguins.")


def player(seat: int) -> str:
    people = list(state.current.people.values()) if state.current else []
    return next((person.name for person in people if person.seat == seat), "The room's line")


def _drawing_board(show: Show, step: Step, person: Person | None) -> None:
    game, seat = penguins.contest(), person.seat if person else _OWN_SEAT
    mine = show.answers(step).entries.get(seat)
    drag_line(
        game.seen_x,
        game.seen_y,
        Line(*(mine or _FLAT)),
        x_axis=penguins.X,
        y_axis=penguins.Y,
        alt=f"The flipper length and weight of {len(game.seen_x)} penguins, and your line.",
        label="Penguins",
        key=f"line-{step.number}",
        on_release=lambda line: show.enter(step, seat, (line.intercept, line.slope)),
        height=_HEIGHT,
    )
    if person:
        text.small("Your line is in. You can move it until the reveal." if mine else "Drag either handle to enter.")
        st.text_input(
            "A nickname for the scoreboard, if you like",
            person.nickname,
            state.LONGEST_NICKNAME,
            key="nickname",
            placeholder=person.name,
            on_change=lambda: person.rename(st.session_state["nickname"]),
        )
    text.small(penguins.SOURCE)


def _picture(lines: Mapping[int, Pair], *, revealed: bool) -> chart.Chart:
    game, layers = penguins.contest(), []
    if revealed:
        unseen = {"label": "Unseen penguins", "colour": palette.UNSEEN, "shape": "diamond"}
        layers.append(chart.dots(game.unseen_x, game.unseen_y, size=36, opacity=0.45, **unseen))
    if lines:
        starts, ends = np.transpose([height(line, _ENDS) for line in lines.values()])
        left, right = (np.full(len(lines), end) for end in _ENDS)
        faint = max(0.2, len(lines) ** -0.4)
        layers.append(chart.rules(left, starts, right, ends, label="Your lines", colour=palette.YOURS, opacity=faint))
    if len(lines) > 1:
        crowd = height(average_line(list(lines.values())), _ENDS)
        layers.append(chart.line(_ENDS, crowd, label="Crowd's average", colour=palette.INK, dashed=True, width=4))
    if revealed:
        layers.append(chart.line(_ENDS, height(game.machine, _ENDS), label="Machine", width=4))
    layers.append(chart.dots(game.seen_x, game.seen_y, label="Seen penguins", size=110, opacity=1))
    alt = f"Penguins' weight against flipper length, with {count(len(lines), 'line')} drawn by the room."
    return chart.Chart(layers, penguins.X, penguins.Y, alt, _HEIGHT)


def _scores(lines: Mapping[int, Pair], person: Person | None) -> None:
    game = penguins.contest()
    machine = game.miss(game.machine)
    ranked = sorted((game.miss(line), seat) for seat, line in lines.items())
    rows = [(machine, "The machine")]
    if len(lines) > 1:
        rows.append((game.miss(average_line(list(lines.values()))), "The crowd's average"))
    for place, (miss, seat) in enumerate(ranked, 1):
        is_mine = person is not None and seat == person.seat
        if place <= _LEADERS or is_mine:
            rows.append((miss, f"{place}. {player(seat)}{' (you)' * is_mine}"))
    header = ["Line", f"Typical miss on {len(game.unseen_x)} unseen"]
    text.table(header, [(name, penguins.grams(miss)) for miss, name in sorted(rows)], numeric=[1])
    winners = sum(miss < machine for miss, _ in ranked)
    text.takeaway(_outcome(winners, len(lines)))


def _outcome(winners: int, entrants: int) -> str:
    if not entrants:
        return "Nobody drew a line."
    if not winners:
        return "Nobody beat the machine."
    return "That line beat the machine." if entrants == 1 else f"{winners} of {entrants} lines beat the machine."
