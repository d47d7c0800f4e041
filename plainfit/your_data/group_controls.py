"""The choices for comparing groups, and for checking someone's predictions."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import streamlit as st

from mlcore import InputError
from mlcore.analysis.about_groups import as_outcome, group_candidates
from mlcore.analysis.result import Result
from mlcore.table import Column
from plainfit.kit import text
from plainfit.kit.page import Page
from plainfit.your_data.bench import Bench
from plainfit.your_data.binding import bound

_PARTS = ("y", "score", "group", "crossed")
# What was chosen with a column in mind, and goes when the column does.
_FOLLOWS = {"y": ("event",), "score": ("cutoff",), "group": ("reference",), "crossed": ("reference",)}


def compare(page: Page, bench: Bench, usable: list[Column]) -> None:
    _menu(bench, "What do you want to compare?", "y", _names(usable), disabled=page.frozen)
    if page.on_phone:
        return
    with st.sidebar:
        text.eyebrow("Your columns")
    with st.sidebar if page.staged else st.container(key="among", horizontal=True):
        _menu(bench, "Between the groups in", "group", _groups(bench))
        _allow_for(bench, usable)
    with st.sidebar:
        _event(bench)
        _crossing(bench)


def _allow_for(bench: Bench, usable: list[Column]) -> None:
    request = bench.choices.request
    others = [each.name for each in usable if each.name not in (request.y, request.group, request.crossed)]
    ticked = [name for name in request.allow_for if name in others]
    st.multiselect(
        "Allow for",
        others,
        placeholder="Nothing yet",
        help="Compare only rows that are alike in these, such as grade or years of service.",
        **bound("allow for", ticked, lambda names: bench.choose(allow_for=tuple(names))),
    )


def audit(page: Page, bench: Bench, usable: list[Column]) -> None:
    _menu(bench, "What do you want to check?", "score", _names(usable), disabled=page.frozen)
    with st.container() if page.on_phone else st.sidebar:
        if not page.on_phone:
            text.eyebrow("Your columns")
        _cutoff(page, bench)
        if page.on_phone:
            return
        _menu(bench, "What really happened", "y", _names(usable), otherwise="Not in this file")
        _event(bench)
        _menu(bench, "Between the groups in", "group", _groups(bench), otherwise="No groups")
        if bench.choices.request.group:
            _crossing(bench)


def _names(usable: list[Column]) -> list[str]:
    return [each.name for each in usable if each.kind != "date"]


def _groups(bench: Bench) -> list[str]:
    return group_candidates(bench.sheet.table) if bench.sheet else []


def _menu(bench: Bench, label: str, part: str, names: Sequence[str], otherwise: str = "", **look: Any) -> None:
    now = getattr(bench.choices.request, part) or ""
    options = [""] * bool(otherwise) + list(names)
    choose = partial(_give_part, bench, part)
    value = bound(f"{bench.choices.request.question} {part}", now if now in options else None, choose)
    st.selectbox(label, options, format_func=lambda name: name or otherwise, **value, **look)


def _give_part(bench: Bench, part: str, name: str) -> None:
    """A column plays one part at a time, so it gives up any other."""
    request = bench.choices.request
    changes: dict[str, Any] = {"allow_for": tuple(each for each in request.allow_for if each != name)}
    for other in _PARTS:
        if other == part or (name and getattr(request, other) == name):
            changes[other] = (name if other == part else "") or ("" if other == "y" else None)
            changes |= dict.fromkeys(_FOLLOWS[other])
    if changes.get("group", request.group) is None:
        changes["crossed"] = None
    bench.choose(**changes)
    with suppress(InputError):  # said when the result is asked for
        bench.choose_columns()


def _result(bench: Bench) -> Result | None:
    with suppress(InputError):  # the page says why
        return bench.result()
    return None


def _event(bench: Bench) -> None:
    """Which answer is counted: of the outcome or, with none, of a decision."""
    request = bench.choices.request
    name = request.y or request.score
    if not (bench.sheet and name):
        return
    column, now = bench.sheet.table.column(name), None
    labels = list(column.labels)
    with suppress(InputError):
        counted = as_outcome(column, request.event)
        if counted.kind == "category":
            labels, now = labels or sorted(counted.labels), counted.labels[1]
    if labels:
        label = (
            "The answer that a flag predicts" if request.y and request.question == "audit" else "The answer to count"
        )
        st.selectbox(
            label,
            labels,
            **bound(
                "counted", now, lambda event: bench.choose(event=event, cutoff=request.cutoff if request.y else None)
            ),
        )


def _crossing(bench: Bench) -> None:
    request, result = bench.choices.request, _result(bench)
    others = [name for name in _groups(bench) if name not in (request.group, request.y, request.score)]
    _menu(bench, "Split each group by", "crossed", others, otherwise="Nothing")
    if result and (grouping := result.grouping):
        chosen = bound("reference", grouping.labels[0], lambda label: bench.choose(reference=label))
        st.selectbox("Set the others against", sorted(grouping.labels), **chosen)
    elif request.reference:
        st.button("Set them against the largest group", on_click=lambda: bench.choose(reference=None))


def _cutoff(page: Page, bench: Bench) -> None:
    result = _result(bench)
    now, stops = (result and result.score_cutoffs) or (None, {})
    if len(stops) > 1:
        st.select_slider(
            "Flag a score of at least",
            list(stops),
            format_func=lambda stop: text.literal(stops[stop]),
            disabled=page.frozen,
            **bound("score cutoff", now, lambda stop: bench.choose(cutoff=stop)),
        )
