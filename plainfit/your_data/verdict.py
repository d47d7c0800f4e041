"""The banner above each part: the verdict, or the question or refusal that stands in its way."""

from collections.abc import Callable
from contextlib import nullcontext
from html import escape

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from mlcore import Ambiguous, InputError
from mlcore.analysis.choices import Reading
from mlcore.analysis.result import Result
from mlcore.words import count
from plainfit.kit import text
from plainfit.kit.page import Page
from plainfit.your_data import about_file, remedies
from plainfit.your_data.bench import Bench


def result_or_question(page: Page, bench: Bench) -> Result | None:
    """None if a question or a refusal is shown instead."""
    place = st.container(key="searching").empty()
    try:
        # A spinner starts a timer thread, which costs more than a small file's whole fit.
        with st.spinner("Fitting and checking") if bench.is_large else nullcontext():
            result = bench.result(_bar(place) if bench.is_large else lambda share: None)
            result.verdict  # noqa: B018 (worked out here, behind the spinner)
    except Ambiguous as doubt:
        about_file.ask(doubt, bench.read_as)
    except InputError as refusal:
        unchosen = refusal.option == "score" and not bench.choices.request.score
        text.notice("info" if unchosen else "bad", str(refusal))
        remedies.undo_button(bench)
        if page.part != "receipt" and (bench.choices.reading != Reading() or bench.choices.request.without_rows):
            st.button("Change how the file is read", on_click=page.set, args=({page.lesson.part: "receipt"},))
    else:
        return result
    finally:
        place.empty()
    return None


def _bar(place: DeltaGenerator) -> Callable[[float], object]:
    return lambda share: place.progress(share, "Searching for the best line")


def show(page: Page, result: Result) -> None:
    if not (page.revealed or page.answer_shows):
        return
    with st.container(horizontal=True, vertical_alignment="center", key="verdict"):
        answers = (
            f'<p class="pf-notice pf-{verdict.tone}" style="flex-grow: {len(verdict.line)}">'  # room for a long reason
            f"<span>{escape(question)}</span> <strong>{escape(verdict.lead)}</strong> {escape(verdict.reason)}</p>"
            for question, verdict in result.verdicts.items()
        )
        st.html(f'<div class="pf-answers" role="status">{"".join(answers)}</div>')
        if result.warnings and page.part != "checks":
            label = f"See {count(len(result.warnings), 'warning')}"
            st.button(label, on_click=page.set, args=({page.lesson.part: "checks"},))
