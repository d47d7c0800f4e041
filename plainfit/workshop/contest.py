"""Beat the machine: everyone draws a line through the same few points, and unseen points decide."""

from collections.abc import Mapping

import streamlit as st

from mlcore.teaching.contest import average_line
from plainfit.kit import text, vega
from plainfit.kit.drag_line import Line, drag_line
from plainfit.workshop import penguins
from plainfit.workshop.answers import Pair
from plainfit.workshop.order import Step
from plainfit.workshop.room import state
from plainfit.workshop.room.state import Person
from plainfit.workshop.show import Moment, Show

_OWN_SEAT = 0  # the one line that is drawn on the projector when there is no room
_FLAT = (4.0, 0.0)
_LEADERS = 5
_INVITATION = "On your phone, drag the line to where you think it will best predict other penguins."


def draw(show: Show, moment: Moment, person: Person | None) -> None:
    lines = show.answers(moment.step).entries
    if show.is_open(moment.step) and (person or state.current is None):
        _drawing_board(show, moment.step, person)
        return
    # Columns stack on a phone, where the scores come first.
    picture, words = st.columns([2, 3], gap="medium")[::-1] if person else st.columns([3, 2], gap="medium")
    with picture:
        mine = lines.get(person.seat) if person else None
        vega.show(penguins.picture(list(lines.values()), revealed=moment.revealed, mine=mine))
        text.small(penguins.SOURCE)
    with words:
        if moment.revealed:
            _scores(lines, person)
        else:
            text.figures(text.Figure("Lines drawn", str(len(lines))))
            text.plain(_INVITATION if show.is_open(moment.step) else "The lines are in, and can no longer be moved.")


def players() -> dict[int, str]:
    """Their names, by seat."""
    return {_OWN_SEAT: "The room's line"} | (state.current.names() if state.current else {})


def _drawing_board(show: Show, step: Step, person: Person | None) -> None:
    game, seat = penguins.contest(), person.seat if person else _OWN_SEAT
    mine = show.answers(step).entries.get(seat)

    def rename(person: Person) -> None:
        person.rename(st.session_state["nickname"])
        show.save()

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
        height=penguins.HEIGHT,
    )
    if person:
        text.small("Your line is in. You can move it until the reveal." if mine else "Drag either handle to enter.")
        st.text_input(
            "A nickname for the scoreboard, if you like",
            person.nickname,
            state.LONGEST_NICKNAME,
            key="nickname",
            placeholder=person.name,
            on_change=rename,
            args=(person,),
            live=True,  # few press Enter on a phone
        )
    text.small(penguins.SOURCE)


def _scores(lines: Mapping[int, Pair], person: Person | None) -> None:
    game, names = penguins.contest(), players()
    standings = game.standings(lines)
    rows = [(game.machine_error, "The machine")]
    if len(lines) > 1:
        rows.append((game.error(average_line(list(lines.values()))), "The crowd's average"))
    for each in standings:
        is_mine = person is not None and each.entrant == person.seat
        if each in standings[:_LEADERS] or is_mine:
            place = f"{each.place}. " * (len(lines) > 1)
            rows.append((each.error, f"{place}{names[each.entrant]}{' (you)' * is_mine}"))
    text.takeaway(_outcome(sum(each.beat_machine for each in standings), len(lines)))
    header = ["Line", "Typical miss"]
    text.table(header, [(name, penguins.grams(miss)) for miss, name in sorted(rows)], numeric=[1])
    text.small(f"Scored on the {len(game.unseen_x)} penguins that nobody saw.")


def _outcome(winners: int, entrants: int) -> str:
    if not entrants:
        return "Nobody drew a line."
    if not winners:
        return "Nobody beat the machine."
    return "That line beat the machine." if entrants == 1 else f"{winners} of {entrants} lines beat the machine."
