"""How the file was read, with a way to overrule each decision."""

from collections.abc import Callable, Collection
from functools import partial

import numpy as np
import streamlit as st

from mlcore import InputError
from mlcore.analysis.result import Result
from mlcore.analysis.set_aside import left_out, row_runs, set_aside
from mlcore.reading.delimiters import DELIMITERS
from mlcore.reading.header import SPARE_COLUMN
from mlcore.reading.read import CLOSING_ROWS, HIDDEN_ROWS, LEAVE_OUT, USE
from mlcore.reading.ways import READINGS
from mlcore.table import Table
from mlcore.words import count
from plainfit.kit import text
from plainfit.report import receipt
from plainfit.your_data import about_file
from plainfit.your_data.bench import Bench
from plainfit.your_data.binding import bound

_AUTOMATIC = "Decide for me"
_MOST_LISTED = 200


def show(bench: Bench, result: Result | None) -> None:
    table = bench.sheet.table if bench.sheet else None
    text.heading(bench.source)
    if table is not None:
        text.plain(f"{receipt.opening(table)} It has {count(len(table), 'row')} of data.")
    _file_options(bench, table)
    if table is not None:
        text.plain(*set_aside(table, table.columns))
        _columns(bench, table)
        _rows(bench, table, result)


def _file_options(bench: Bench, table: Table | None) -> None:
    def menu(label: str, option: str, choices: dict[str, str]) -> None:
        change = bound(
            f"read {option}",
            getattr(bench.choices.reading, option) or "",
            lambda value: bench.choose(**{option: value or None}),
        )
        st.selectbox(label, ["", *choices], format_func=lambda name: choices.get(name, _AUTOMATIC), **change)

    with st.container(horizontal=True, vertical_alignment="bottom"):
        if table is not None and table.source.sheets:
            menu("Sheet", "sheet", {name: name for name in table.source.sheets})
        elif bench.choices.reading.sheet:
            st.button("Back to the first table", on_click=partial(bench.choose, sheet=None))
        else:
            menu("Alphabet, if letters look wrong", "encoding", about_file.alphabets(table))
            menu("Cells are separated by", "delimiter", DELIMITERS)
        answers = bench.choices.reading.readings
        for rows in (HIDDEN_ROWS, CLOSING_ROWS):
            if answer := answers.get(rows):
                change = bound(f"read {rows}", answer, partial(bench.read_as, rows))
                st.selectbox(rows, [LEAVE_OUT, USE], format_func=str.capitalize, **change)
        if SPARE_COLUMN in answers:
            change = bound("read spare", answers[SPARE_COLUMN], partial(bench.read_as, SPARE_COLUMN))
            st.selectbox(SPARE_COLUMN, ["first", "last"], format_func=str.capitalize, **change)
        header = bound("read header", bench.choices.reading.header_row, lambda row: bench.choose(header_row=row))
        st.number_input("Header row (0 for none)", 0, value=None, placeholder=_AUTOMATIC, **header)


def _columns(bench: Bench, table: Table) -> None:
    text.heading("Columns")
    first = np.arange(min(3, len(table)))
    columns = list(table.by_name.values())[:_MOST_LISTED]
    rows = ((each.name, receipt.kind(each), " · ".join(cell[:30] for cell in each.texts(first))) for each in columns)
    text.table(["Name", "Read as", "First cells"], rows)
    with st.container(horizontal=True):
        name = st.selectbox("Change how to read", table.columns, key="read column")
        change = bound("read as", bench.choices.reading.readings.get(name, ""), partial(bench.read_as, name))
        ways = dict.fromkeys(["", *READINGS, st.session_state["read as"]])
        st.selectbox(
            "Read it as", list(ways), format_func=lambda way: way[:1].upper() + way[1:] or _AUTOMATIC, **change
        )


def _rows(bench: Bench, table: Table, result: Result | None) -> None:
    text.heading("Rows left out")
    groups = result.left_out if result else table.left_out
    text.plain(*([left_out(group, _MOST_LISTED) for group in groups] or ["Every row was used."]))
    if any(len(group.rows) > _MOST_LISTED for group in groups):
        st.download_button(
            "Download the full list",
            lambda: "\n".join(left_out(each, None) for each in groups),
            "Rows left out.txt",
            on_click="ignore",
        )

    def ask(label: str, key: str, rows: Collection[int], change: Callable[[tuple[int, ...]], None]) -> None:
        def parse(typed: str) -> None:
            try:
                change(receipt.parse_rows(typed))
            except InputError as refusal:
                st.session_state["bad rows"] = str(refusal)

        shown = row_runs(np.array(sorted(rows)), None) if rows else []
        st.text_input(label, placeholder="such as 12, 40-45", **bound(key, ", ".join(shown), parse))

    with st.container(horizontal=True):
        ask(
            "Use these rows after all",
            "keep rows",
            bench.choices.reading.keep_rows,
            lambda rows: bench.choose(keep_rows=rows),
        )
        ask(
            "Leave out these rows",
            "drop rows",
            bench.choices.request.without_rows,
            lambda rows: bench.choose(without_rows=rows),
        )
    if refusal := st.session_state.pop("bad rows", None):
        text.notice("bad", refusal)
