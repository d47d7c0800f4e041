"""The offer of a search beside the plain line and, once it is taken, the columns to untick and the way back."""

from functools import partial
from html import escape

import streamlit as st

from mlcore.analysis.result import Result
from mlcore.models.best.personal import is_personal
from mlcore.models.request import Request
from plainfit.kit import text
from plainfit.your_data.bench import Bench
from plainfit.your_data.binding import bound

_MOST_IN_THE_OPEN = 7  # a second row of them would push the chart off the screen
_ASK = "Untick anything you will not know when you make a prediction"


def offer(bench: Bench, plain: Result) -> None:
    """It runs the search, so it is drawn last, into a place kept for it."""
    from mlcore.analysis.best.gain import gain, searching  # the line is on its way to the browser while this loads

    if bench.sheet is None:
        return
    remedy = searching(bench.sheet.table, bench.choices.request)
    # Without the choices that only change the scoring, so that moving their sliders never waits for a search.
    now = bench.choices.request
    best = bench.preview(Request(y=now.y, event=now.event, without_rows=now.without_rows, **remedy.changes))
    if best is None:
        return
    found = gain(plain.predictor, best)
    lead = f"<strong>{escape(found.sentence)}</strong>" if found.worthwhile else escape(found.sentence)
    st.html(f'<p class="pf-gain">{lead} {escape(found.caution)}</p>')
    st.button(
        remedy.label,
        "find the best",
        on_click=bench.apply,
        args=(remedy,),
        type="primary" if found.worthwhile else "secondary",
        icon=":material/search:",
    )


def way_back(bench: Bench) -> None:
    st.button(
        "Back to the plain line", "leave the best", on_click=partial(bench.choose, best=False), icon=":material/undo:"
    )


def columns_to_try(bench: Bench, result: Result) -> None:
    request, table = bench.choices.request, result.table
    names = [
        name
        for name, column in table.by_name.items()
        if name != request.y and name not in result.set_aside and (column.informative or name in request.x)
    ]
    ticked = [name for name in names if name in request.x]
    if len(names) < 2:
        return

    def tick(name: str, wanted: bool) -> None:
        now = bench.choices.request.x
        bench.choose(x=tuple(each for each in table.by_name if (wanted if each == name else each in now)))

    with st.expander(_ASK, len(names) <= _MOST_IN_THE_OPEN), st.container(horizontal=True, key="to_try"):
        for place, name in enumerate(names):
            label = text.literal(name) + " :orange[(personal)]" * is_personal(table.by_name[name])
            options = bound(f"try {place}", name in ticked, partial(tick, name))
            st.checkbox(label, disabled=ticked == [name], **options)
