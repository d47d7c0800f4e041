"""The live picture: examples arrive one by one, and the line follows them."""

from functools import cache, lru_cache

import numpy as np
import streamlit as st

from mlcore.words import dollars, plus
from plainfit import catalogue
from plainfit.kit import chart, palette, text
from plainfit.kit.chart import Chart, Layer
from plainfit.kit.lesson import Ending
from plainfit.kit.page import Page
from plainfit.kit.playback import Player, Reading, moving, trail
from plainfit.lessons.start import results
from plainfit.lessons.start.controls import AREA

ENDING = Ending(
    "The machine knows nothing about flats. It found a pattern in made-up examples, and it would "
    "find one just as readily in wrong or unfair examples.",
    "What examples did it learn from, and who chose them?",
)

_OPENS_WITH = 8  # examples
_WAYS = (
    (catalogue.LESSONS[0], "Learn", "school", f"{len(catalogue.LESSONS)} short lessons to play with. No maths needed."),
    (catalogue.YOUR_DATA, "Use your own data", "table_chart", "Fit a line to a spreadsheet, and see if it holds."),
    (catalogue.WORKSHOP, "Run a workshop", "co_present", "Timed steps, speaker notes and polls for a room."),
)


def show(page: Page) -> None:
    area, names = page.settings[AREA], [f"{line.rows} examples" for line in results.lines()]
    player = Player(page, names, start=_OPENS_WITH - results.FEWEST, seconds=10)
    left, right = st.columns([3, 2], gap="medium")
    with left:
        picture = st.container()
        player.controls()  # before the picture, so that asking about another flat does not rewind it
        with picture:
            player.show(_picture(area))
    with right:
        with st.container(key="pitch"):
            text.say(
                "**A computer works out a rule from examples, instead of being given one.**",
                "Nobody told this one how rents are set. It only saw some flats. Press Play to show it more.",
            )
        with st.container(key="rule"):
            player.figures(*_readings(area))
        page.ask(AREA)
    with page.detail():
        _ways_in()
        text.say(
            "That is [[machine learning]]. The rule is called a [[model]], and its answer for a new case is a "
            "[[prediction]]. With few examples, each new one jolts the line. With many, it settles. "
            "A chatbot is built on the same idea, with billions of learned numbers in place of two."
        )
        _lesson_list()


def _ways_in() -> None:
    for column, (entry, name, icon, promise) in zip(st.columns(len(_WAYS)), _WAYS, strict=True):
        with column.container(key=f"way-{entry.name}", gap=None):
            st.page_link(entry.script, label=name, icon=f":material/{icon}:")
            text.small(promise)


def _lesson_list() -> None:
    text.eyebrow("The lessons, in order")
    with st.container(key="lessons", gap=None):
        for place, entry in enumerate(catalogue.LESSONS, 1):
            st.page_link(entry.script, label=text.literal(f"{place}. {entry.question}"))


@cache
def _learning() -> tuple[Layer, Layer]:
    arrivals = np.maximum(np.arange(1, results.KNOWN + 1) - results.FEWEST, 0)
    heights = np.array([line.predict(results.ENDS) for line in results.lines()])
    return (
        trail(chart.dots(results.AREAS, results.RENTS, label="Examples (made up)", size=70), arrivals),
        moving(chart.line(results.ENDS, heights, label="The rule it worked out")),
    )


@lru_cache(maxsize=32)
def _rents(area: int) -> list[float]:
    return [results.rent(line, area) for line in results.lines()]


@lru_cache(maxsize=32)
def _picture(area: int) -> Chart:
    rents = np.array(_rents(area))[:, None]
    layers = [
        *_learning(),
        moving(chart.rules([area], [0], [area], rents, colour=palette.YOURS, dashed=True)),
        moving(chart.dots([area], rents, label="Your flat", colour=palette.YOURS, shape="square", size=170, opacity=1)),
    ]
    alt = "Rent against floor area for made-up flats. As examples arrive, a line is fitted to them."
    return Chart(layers, results.AREA_AXIS, results.RENT_AXIS, alt, height=330)


@lru_cache(maxsize=32)
def _readings(area: int) -> tuple[Reading, Reading]:
    rules = [f"{results.slope(line)} × m² {plus(dollars(line.intercept, whole=True))}" for line in results.lines()]
    return (
        Reading("Its rule for rent", rules, learned=True),
        Reading("Its prediction", [dollars(rent) for rent in _rents(area)], "a month, roughly"),
    )
