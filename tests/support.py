"""Helpers for the tests."""

import html
import os
import re
from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from harness.real import REAL
from plainfit import catalogue, language_model


def real(name):
    """A file of real data that may not be shipped. The test skips where it is absent."""
    if not (REAL / name).exists():
        pytest.skip(f"{name} is not part of the project; put it in ../shared/real to run this test")
    return REAL / name


def model():
    """The language model. The test skips where it has not been downloaded."""
    try:
        return language_model.load()
    except language_model.NoModel as missing:
        (pytest.fail if os.environ.get("PLAINFIT_REQUIRE_MODEL") else pytest.skip)(f"No language model. {missing}")


def open_page(address, **query):
    """Run a page without a browser, as if opened from a link."""
    app = AppTest.from_file(str(Path(__file__).with_name("entry.py")), default_timeout=120).run()
    app.switch_page(f"../pages/{catalogue.PAGES[address].name}.py")
    app.query_params.clear()
    app.query_params.update({key: str(value) for key, value in query.items()})
    app.run()
    assert not app.exception, app.exception[0].message
    return app


def words_on(app):
    """All the prose on a page, without its markup or glossary tooltips."""
    markup = " ".join(element.proto.body for element in app.get("html"))
    bare = re.sub(r'<style>.*?</style>|<script>.*?</script>|<span role="tooltip">.*?</span>', "", markup, flags=re.S)
    others = [element.value for kind in ("title", "subheader", "markdown", "caption") for element in app.get(kind)]
    return " ".join(" ".join([html.unescape(re.sub(r"<[^>]+>", " ", bare)), *others]).split())
