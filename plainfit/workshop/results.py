"""What the presenter can do with the room's answers: remove an entry, or download them."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import streamlit as st

from mlcore.words import number
from plainfit.kit import text
from plainfit.workshop import contest, penguins
from plainfit.workshop.order import CONTEST, Order, Step
from plainfit.workshop.show import Moment, Pair, Show

Columns = dict[str, Sequence[object]]


def manage(show: Show, moment: Moment) -> None:
    step, order = moment.step, moment.order
    if entries := show.answers(step).entries:
        text.eyebrow("Remove an entry")
        with st.container(horizontal=True, gap="xsmall"):
            # Keys reach the browser, and a seat in one would put a name to an anonymous point.
            for label, seat in _labelled(step, entries).items():
                remove = partial(show.remove, step, seat)
                st.button(text.literal(label), f"remove-{label}", icon=":material/close:", on_click=remove)
    tables = {"votes": partial(votes, show, order)} if any(show.answers(each).votes for each in order.steps) else {}
    for each in order.steps:
        if show.answers(each).entries:
            tables[f"step-{each.number}-{each.page}"] = partial(entries_of, show, each)
    text.eyebrow("Download the results")
    for name, table in tables.items():
        file, make = f"{name}.csv", partial(as_csv, table)
        st.download_button(file, make, file, "text/csv", on_click="ignore", icon=":material/download:")
    if not tables:
        text.small("Nobody has answered anything yet.")


def _labelled(step: Step, entries: Mapping[int, Pair]) -> dict[str, int]:
    """A seat for each label. Entries that read alike are removed one at a time."""
    if step.page == CONTEST:
        return {contest.player(each.entrant): each.entrant for each in penguins.contest().standings(entries)}
    in_order = sorted(entries.items(), key=lambda entry: entry[1])
    return {f"{number(x, 6)} and {number(y, 6)}": seat for seat, (x, y) in in_order}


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
    standings = penguins.contest().standings(entries)
    rows = [(contest.player(each.entrant), *entries[each.entrant], each.miss) for each in standings]
    header = ["Player", "Intercept (kg)", "Slope (kg per mm)", "Typical miss on unseen penguins (kg)"]
    return _columns(header, rows)


def _columns(header: Sequence[str], rows: Sequence[Sequence[object]]) -> Columns:
    return {name: [row[place] for row in rows] for place, name in enumerate(header)}


def as_csv(table: Callable[[], Columns]) -> bytes:
    from plainfit.report.cells import csv_bytes

    return csv_bytes(table())
