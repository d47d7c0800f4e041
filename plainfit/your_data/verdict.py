"""The banner above each part: the verdict, or the question or refusal that stands in its way."""

from contextlib import nullcontext

import streamlit as st

from mlcore import Ambiguous, InputError
from mlcore.analysis.base import Analysis
from mlcore.words import count, quoted
from plainfit.kit import text
from plainfit.kit.page import Page
from plainfit.your_data.bench import Bench


def analysis_or_question(page: Page, bench: Bench) -> Analysis | None:
    """None if a question or a refusal is shown instead."""
    try:
        # A spinner starts a timer thread, which costs more than a small file's whole fit.
        with st.spinner("Fitting and checking") if bench.is_large else nullcontext():
            analysis = bench.analyse(page.settings)
            analysis.verdict  # noqa: B018 (worked out here, behind the spinner)
    except Ambiguous as doubt:
        text.notice(
            "info", f"One question about {quoted(doubt.column)}.", "Nothing in the file settles how to read it."
        )
        with st.container(horizontal=True):
            for reading, meaning in doubt.readings.items():
                st.button(
                    text.literal(f"Read {meaning} ({reading})"), on_click=bench.read_as, args=(doubt.column, reading)
                )
    except InputError as refusal:
        text.notice("bad", str(refusal))
    else:
        return analysis
    return None


def show(page: Page, analysis: Analysis) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="verdict"):
        text.notice(analysis.verdict.tone, analysis.verdict.lead, analysis.verdict.reason)
        if analysis.warnings and page.part != "checks":
            label = f"See {count(len(analysis.warnings), 'warning')}"
            st.button(label, on_click=page.set, args=({page.lesson.part: "checks"},))
