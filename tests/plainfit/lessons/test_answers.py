"""What a part may not show is never sent."""

import re

import pyarrow as pa
import pytest
from streamlit.testing.v1 import AppTest

from plainfit import catalogue


def staged(address, part, options):
    import streamlit as st

    from plainfit import catalogue
    from plainfit.kit.lesson import Settings
    from plainfit.kit.page import Page

    lesson = catalogue.lesson(address)
    st.navigation([st.Page(catalogue.YOUR_DATA.script)])  # which some parts link to
    Page(lesson, Settings({lesson.part: part}), staged=True, **options).show()


def run(address, part, **options):
    app = AppTest.from_function(staged, args=(address, part, options), default_timeout=120).run()
    assert not app.exception, app.exception[0].message
    return app, " ".join(each.proto.body for each in app.get("html") if not each.proto.body.startswith("<style"))


@pytest.mark.parametrize("address", [entry.address for entry in catalogue.LESSONS if entry.address != "handwriting"])
def test_a_phone_that_is_voting_gets_no_takeaway_suggestion_control_or_playback(address):
    lesson = catalogue.lesson(address)
    voting = {"on_phone": True, "answer_shows": False, "suggests": False, "frozen": True, "withheld": lesson.controls}
    for part in lesson.parts:
        app, markup = run(address, part, **voting)
        assert markup
        assert "pf-takeaway" not in markup, part
        assert "data-frames" not in markup, part
        for chart in app.get("vega_lite_chart"):
            opening = re.search(r"live\.playhead : (\d+)", chart.proto.spec)
            for rows in (pa.ipc.open_stream(each.data.data).read_all().to_pydict() for each in chart.proto.datasets):
                assert all(frame <= int(opening[1]) for frame in rows.get("frame", [])), part
        assert not [button for button in app.button if "lightbulb" in button.proto.icon], part
        assert not [key for key in lesson.by_key if f"{address}.{key}" in app.session_state], part
        assert not [each for each in app.get("bidi_component") if each.proto.component_name == "playback"], part


def test_a_step_has_its_takeaway_when_allowed_and_never_the_prose_under_the_picture():
    app, markup = run("ball", "learn")
    assert "pf-takeaway" in markup
    assert [each for each in app.get("bidi_component") if each.proto.component_name == "playback"]
    assert [button for button in app.button if "lightbulb" in button.proto.icon]
    assert "pf-prose" not in markup
