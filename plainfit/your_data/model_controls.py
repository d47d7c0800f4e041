"""The choices that only some models have: the event, the model, the cut-off and the seasons."""

from contextlib import suppress

import streamlit as st

from mlcore import InputError
from mlcore.checks.group_rates import EVEN
from mlcore.models.calendar import cycles_in
from mlcore.models.event import as_yes_or_no
from plainfit.your_data.bench import Bench
from plainfit.your_data.binding import bound

_MODELS = {"": "An S-curve (logistic regression)", "neighbours": "A vote of the nearest neighbours"}
_CUTOFFS = (0.001, 0.002, 0.005, *(step / 100 for step in range(1, 100)))


def event_and_model(bench: Bench) -> None:
    request = bench.choices.request
    if "event" not in bench.takes or bench.sheet is None:
        return
    with suppress(InputError):  # the page says why
        outcome = as_yes_or_no(bench.sheet.table.column(request.y), request.event)
        st.selectbox(
            "Give the chance of",
            sorted(outcome.labels),
            help="The event. The chance of the other answer is whatever is left.",
            **bound("event", outcome.labels[1], lambda label: bench.choose(event=label, cutoff=None)),
        )
    if "model" not in bench.takes:
        return
    chosen = bound("model", request.model or "", lambda name: bench.choose(model=name or None))
    st.selectbox("Using", _MODELS, format_func=_MODELS.__getitem__, **chosen)


def seasons(bench: Bench) -> None:
    request = bench.choices.request
    if "season" not in bench.takes or bench.sheet is None:
        return
    inputs = [column for name, column in bench.sheet.table.by_name.items() if name in request.x]
    for name in dict.fromkeys([*request.season, *(cycle.name for column in inputs for cycle in cycles_in(column))]):
        others = tuple(each for each in request.season if each != name)

        def choose(on: bool, others: tuple[str, ...] = others, name: str = name) -> None:
            bench.choose(season=(*others, name) if on else others)

        st.toggle(f"Allow for the {name}", **bound(f"season_{name}", name in request.season, choose))


def cutoff(bench: Bench) -> None:
    now = bench.choices.request.cutoff or EVEN
    st.select_slider(
        "Flag a case when its chance is at least",
        sorted({*_CUTOFFS, now}),
        format_func=lambda share: f"{100 * share:g}%",
        **bound("cutoff", now, lambda share: bench.choose(cutoff=share)),
    )
