"""Users' text in a heading or label is shown as typed."""

import random
import string
from pathlib import Path
from urllib.parse import urlencode

import pytest

from harness.driver import STREAMLIT, serve

APP = [*STREAMLIT, str(Path(__file__).with_name("labels_app.py"))]
EVERYDAY = [
    "Fees (£), before VAT",
    "Share, %",
    "Hours/week?",
    "Client's age: years",
    "P & L",
    "billed_hours",
    "No. 3.5",
]
MARKUP = [
    *("![x](x.png)", "[x](x)", "<b>x</b>", "**x** _x_ __x__ ~x~ `x`", "$1 and $2", "&amp; &#42;", "a\\*b", "[^1]"),
    *("# x", "x #", "> x", "- x", "+ x", "1. x", "12) x", "1.", "---", "===", "___", "a | b", "{x}", "::x", ":::x"),
    *(":red[x]", ":smile:", ":+1:", ":material/home:", ":streamlit:", "a -> b <- c -- d >= e <= f ~= g <-> h"),
    *("http://x.invalid", "www.x.invalid", "a@x.invalid", "<http://x.invalid>"),
]
_CHANCE = random.Random(0)
JUMBLES = ["".join(_CHANCE.choices([*string.punctuation, *"aaa111", " a", "a "], k=6)).strip() for _ in range(150)]


@pytest.fixture(scope="module")
def show(browser):
    with serve(APP) as server:
        yield lambda visit, texts: visit(f"?{urlencode({'words': texts}, doseq=True)}", url=server.url)


def test_punctuation_stays_text(visit, show):
    texts = [" ".join(each.split()) for each in (*EVERYDAY, *MARKUP, *JUMBLES)]
    page = show(visit, texts)
    for place in ("h1", "[data-testid=stWidgetLabel]"):
        assert [each.replace("\u2060", "") for each in page.locator(place).all_text_contents()] == texts
        assert not page.locator(f"{place} :is(a, img, em, strong, code, del)").count()


def test_screen_readers_get_everyday_labels_without_backslashes(visit, show):
    boxes = show(visit, EVERYDAY).get_by_role("spinbutton").all()
    assert [box.get_attribute("aria-label") for box in boxes] == EVERYDAY
