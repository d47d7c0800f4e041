"""What the presenter can do with the room's answers: remove an entry, or download them."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial

import streamlit as st

from mlcore.words import number
from plainfit.kit import text
from plainfit.workshop import contest, penguins
from plainfit.workshop.answers import Pair
from plainfit.workshop.order import CONTEST, SURVEY, Order, Step
from plainfit.workshop.show import Moment, Show

Columns = dict[str, Sequence[object]]
_REMOVED = "removed-entries"


def manage(show: Show, moment: Moment) -> None:
    step = moment.step
    _entries(show, step)
    if show.answers(step).closed and step.page != SURVEY:
        st.button("Hide the answer and reopen", "reopen", on_click=show.reopen, icon=":material/lock_open:")
    downloads(show, moment.order, key="results")


def downloads(show: Show, order: Order, *, key: str) -> None:
    tables = {"votes": partial(votes, show, order)} if any(show.answers(each).votes for each in order.steps) else {}
    for each in order.steps:
        if show.answers(each).entries:
            tables[f"step-{each.number}-{each.page}"] = partial(entries_of, show, each)
    text.eyebrow("Download the results")
    for name, table in tables.items():
        file, make = f"{name}.csv", partial(as_csv, table)
        st.download_button(file, make, file, "text/csv", f"{key}-{name}", on_click="ignore", icon=":material/download:")
    if not tables:
        text.small("Nobody has answered anything yet.")


def put_away() -> None:
    st.session_state.pop(_REMOVED, None)


def _entries(show: Show, step: Step) -> None:
    """A removed entry keeps its place until the panel is put away, so that a double click cannot reach the next."""
    removed = st.session_state.setdefault(_REMOVED, {}).setdefault(step, {})
    entries = show.answers(step).entries
    if not (entries or removed):
        return

    def remove(seat: int) -> None:
        removed[seat] = entries[seat]
        show.remove(step, seat)

    def undo() -> None:
        if removed:
            show.put_back(step, dict([removed.popitem()]))

    text.eyebrow("Remove an entry")
    with st.container(horizontal=True, gap="xsmall"):
        repeats = Counter[str]()
        for seat, label in _labels(step, removed | entries).items():
            # Keys reach the browser, and a seat in one would put a name to an anonymous point.
            repeats[label] += 1
            key, gone = f"remove-{label}-{repeats[label]}", seat not in entries
            words = f"~~{text.literal(label)}~~" if gone else text.literal(label)
            st.button(words, key, icon=":material/close:", on_click=remove, args=(seat,), disabled=gone)
    st.button("Put the last one back", "put-back", on_click=undo, type="tertiary", disabled=not removed)


def _labels(step: Step, entries: Mapping[int, Pair]) -> dict[int, str]:
    """By seat."""
    if step.page == CONTEST:
        names = contest.players()
        return {seat: names[seat] for seat in sorted(entries, key=lambda seat: names[seat].casefold())}
    in_order = sorted(entries.items(), key=lambda entry: (entry[1], entry[0]))
    return {seat: f"{number(x, 6)} and {number(y, 6)}" for seat, (x, y) in in_order}


def votes(show: Show, order: Order) -> Columns:
    rows = [
        (step.number, step.words("question"), option, cast, "yes" * (place == step.correct))
        for step in order.steps
        if show.answers(step).votes
        for place, (option, cast) in enumerate(
            zip(step.choices, show.answers(step).tally(len(step.options)), strict=True)
        )
    ]
    return _columns(["Step", "Question", "Option", "Votes", "Correct"], rows)


def entries_of(show: Show, step: Step) -> Columns:
    entries = show.answers(step).entries
    if step.page != CONTEST:
        return _columns(step.columns, sorted(entries.values()))
    standings, names = penguins.contest().standings(entries), contest.players()
    rows = [(names[each.entrant], *entries[each.entrant], each.error) for each in standings]
    header = ["Player", "Intercept (kg)", "Slope (kg per mm)", "Typical miss on unseen penguins (kg)"]
    return _columns(header, rows)


def _columns(header: Sequence[str], rows: Sequence[Sequence[object]]) -> Columns:
    return {name: [row[place] for row in rows] for place, name in enumerate(header)}


def as_csv(table: Callable[[], Columns]) -> bytes:
    from plainfit.report.cells import csv_bytes

    return csv_bytes(table())
