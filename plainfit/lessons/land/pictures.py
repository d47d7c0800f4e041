"""The maps, drawn edge to edge in their true shape, the choice of a plot on them, and its vote in words."""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
import streamlit as st

from mlcore.arrays import Floats, Ints, Mask
from mlcore.stats.rates import Outcomes
from mlcore.teaching.land.survey import Vote
from mlcore.words import number, percent
from plainfit.kit import chart, palette, text, vega
from plainfit.kit.chart import Axis, Chart, Layer
from plainfit.kit.lesson import Settings
from plainfit.kit.page import Page
from plainfit.kit.text import Figure
from plainfit.lessons.land import results
from plainfit.lessons.land.controls import LATITUDE, LONGITUDE, VOTES, K
from plainfit.lessons.land.results import GRID, Study, chosen_cell, cover, land

_KEY = "land_picker"
_NO_PADDING = {"padding": dict.fromkeys(("left", "top", "right", "bottom"), 0)}
_SHEET = st.components.v2.component(
    _KEY,
    html='<div role="application" tabindex="0" '
    'aria-label="Map. Choose a plot with the arrow keys, and hold Shift for longer steps."></div>',
    js=Path(__file__).with_suffix(".js").read_text(encoding="utf-8"),
)
_TOWNS = {
    "Los Angeles": (34.05, -118.24),
    "San Diego": (32.72, -117.16),
    "Las Vegas": (36.17, -115.14),
    "Death Valley": (36.46, -116.87),
    "Blythe": (33.61, -114.59),
}
_LATITUDES, _LONGITUDES = zip(*_TOWNS.values(), strict=True)
_GREEN, _SAND, _WATER = "#4C9A2A", palette.MODEL, palette.DATA  # the palette's own green reads as sea
_BEARINGS = (
    chart.labels([-118.25], [32.62], ["Pacific"], fontStyle="italic"),
    chart.dots(_LONGITUDES, _LATITUDES, colour=palette.INK, shape="square", size=25, opacity=1),
    chart.labels(_LONGITUDES, _LATITUDES, list(_TOWNS), dy=-11, fontWeight=600),
)


def show_map(drawn: Chart, *, name: str, page: Page | None = None) -> None:
    """With `page`, choosing a plot changes its settings."""
    water, *rest = drawn.layers
    vega.legend(*rest, *[water] * (name != "mistakes"))  # which is beside two maps whose keys have it
    vega.collect(vega.Drawn(drawn, square=True))
    # At this latitude the region is as wide as it is tall.
    with st.container(key=f"map_{name}", width=drawn.height, gap=None):
        st.vega_lite_chart(
            spec=vega.spec(drawn) | _NO_PADDING | {"width": drawn.height}, width="content", alt=drawn.alt
        )
        if page:
            place = divmod(chosen_cell(page.settings), GRID.columns)
            data = {"place": place, "rows": GRID.rows, "columns": GRID.columns}
            # Given a bare dict, Streamlit imports pandas.
            _SHEET(key=_KEY, data=[data], on_cell_change=lambda: _choose(page, st.session_state[_KEY]["cell"]))


def _choose(page: Page, cell: object) -> None:
    if isinstance(cell, int) and 0 <= cell < GRID.rows * GRID.columns:
        latitude, longitude = GRID.centre(np.array(cell))
        page.set({LATITUDE: round(float(latitude), 3), LONGITUDE: round(float(longitude), 3)})


@lru_cache(maxsize=256)  # a room mostly looks at the same few maps
def _strips(plots: bytes) -> Sequence[Floats]:
    return GRID.strips(land().cells, np.frombuffer(plots, dtype=bool))


def shade(plots: Mask, colour: str, opacity: float, label: str = "") -> Layer:
    return chart.boxes(*_strips(plots.tobytes()), colour=colour, opacity=opacity, label=label)


def ground(vegetated: Mask, whose: str) -> list[Layer]:
    # The two differ in darkness as well as hue.
    return [shade(vegetated, _GREEN, 0.5, f"{whose}: vegetated"), shade(~vegetated, _SAND, 0.18, cover(False))]


@cache
def _water() -> Layer:
    cells = np.arange(GRID.rows * GRID.columns)
    return chart.boxes(*GRID.strips(cells, ~np.isin(cells, land().cells)), colour=_WATER, opacity=0.45, label="Water")


def _known(plots: Ints, labels: Mask, size: float, **outline: object) -> list[Layer]:
    latitude, longitude = GRID.centre(land().cells[plots])
    kinds = (("Known: vegetated", labels, _GREEN, "triangle"), ("Known: bare", ~labels, _SAND, "circle"))
    layers = (
        chart.dots(longitude[these], latitude[these], label=label, colour=colour, shape=shape, size=size, opacity=1)
        for label, these, colour, shape in kinds
    )
    return [layer.styled(**outline) for layer in layers]


def as_map(layers: list[Layer], alt: str, height: int, on_top: Sequence[Layer] = ()) -> Chart:
    east_west = Axis(kind="hidden", domain=(GRID.west, GRID.east))
    return Chart(
        [_water(), *layers, *_BEARINGS, *on_top],
        east_west,
        Axis(kind="hidden", domain=(GRID.south, GRID.north)),
        alt,
        height,
    )


def voting_map(study: Study, k: int, cell: int, vote: Vote, *, show_far: bool = False) -> Chart:
    survey = study.survey
    voters = survey.known[vote.voters]
    (latitude, longitude), (north, east) = GRID.centre(np.array([cell])), GRID.centre(land().cells[voters])
    spokes = chart.rules(east, north, *(np.repeat(end, len(voters)) for end in (longitude, latitude)), opacity=0.6)
    here = chart.dots(
        longitude, latitude, label="Your plot", colour=palette.YOURS, shape="diamond", size=230, opacity=1
    )
    outline = {"stroke": palette.INK, "strokeWidth": 1.3}
    layers = [
        *ground(study.predicted(k), "Model's guess"),
        *([shade(study.far, palette.MUTED, 0.5, "Far from any known plot")] if show_far else []),
        *_known(survey.known, survey.labels, 30 if study.plan.plots <= 500 else 12),
        spokes.styled(color=palette.INK, strokeWidth=1),
        *_known(voters, survey.labels[vote.voters], 90, **outline),
    ]
    alt = "Map of the known plots around Los Angeles and Las Vegas, over the model's predictions."
    return as_map(layers, alt, 420, [here.styled(**outline)])


def show_vote(page: Page, *, show_far: bool = False) -> Vote:
    settings = page.settings
    vote, cell = results.vote(settings), results.chosen_cell(settings)
    drawn = voting_map(results.study(settings), settings[K], cell, vote, show_far=show_far)
    show_map(drawn, name="vote", page=page)
    return vote


def warn(page: Page, vote: Vote) -> None:
    if results.land().plot_at(results.chosen_cell(page.settings)) is None:
        text.warning("This is water.", "The model was taught only two answers, so it gives one anyway.")
    elif vote.far:
        text.warning(*too_far(vote, results.study(page.settings)))


def mistakes(outcomes: Outcomes) -> tuple[Figure, Figure]:
    alarms, misses = outcomes.false_alarm_rate, outcomes.miss_rate
    return (
        Figure("Bare, called vegetated", f"{alarms.cases:,}", f"of {alarms.total:,}", "false positive"),
        Figure("Vegetated, called bare", f"{misses.cases:,}", f"of {misses.total:,}", "false negative"),
    )


def counted_aloud(vote: Vote, settings: Settings) -> tuple[str, str]:
    voters, answer = len(vote.voters), cover(vote.vegetated)
    if voters == 1:
        lead = f"The nearest known plot is {answer}, so the model says {answer}."
    else:
        tally = f"{vote.for_vegetated} for vegetated, {voters - vote.for_vegetated} for bare"
        lead = f"The {voters} nearest known plots vote: {tally}. The model says {answer}."
    notes = []
    if voters < settings[K]:
        notes.append(f"Only {voters} plots are known, so all of them vote.")
    if vote.level:
        notes.append("It is a tie, so the farthest voter drops out.")
    if settings[VOTES] == "closer" and voters > 1:
        notes.append(f"Closer plots count for more, which gives vegetated {percent(vote.share)} of the say.")
    return lead, " ".join(notes)


def too_far(vote: Vote, study: Study) -> tuple[str, str]:
    return (
        f"The nearest known plot is {number(vote.nearest_km)} km away.",
        f"Every known plot has another within {number(study.survey.widest_gap_km)} km, so this is only a guess.",
    )
