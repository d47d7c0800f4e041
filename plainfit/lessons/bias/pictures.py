"""What several parts draw: gaps between groups, and weights."""

from collections.abc import Mapping

import streamlit as st

from mlcore.teaching.bias.hiring import Hiring, World
from mlcore.words import listing
from plainfit import catalogue
from plainfit.kit import palette, text
from plainfit.kit.chart import Chart
from plainfit.kit.page import Page
from plainfit.kit.pairs import Side, pairs
from plainfit.kit.text import Figure
from plainfit.lessons.bias import results
from plainfit.lessons.bias.results import Group

LOOKS = tuple(zip(palette.GROUPS, palette.GROUP_SHAPES, strict=True))
MADE_UP = dict(zip(("Circles", "Triangles"), LOOKS[:2], strict=True))
_OWN_DATA = {"compas": "Check someone's predictions, as with COMPAS", "pay": "Compare groups, as with a pay gap"}
TURNED_AWAY = "Able people turned away"
INPUTS = {
    "group": "Being a Triangle",
    "postcode": "An east postcode",
    "exam": "A good exam",
    "experience": "Good experience",
}


def gaps(past: World, options: Mapping[str, str], *, chosen: str | None = None) -> Chart:
    turned_away = zip(*(results.outcome(past, option).turned_away for option in options), strict=True)
    circles, triangles = (Side(name, values, *MADE_UP[name]) for name, values in zip(MADE_UP, turned_away, strict=True))
    return pairs(list(options.values()), circles, triangles, title=TURNED_AWAY, chosen=chosen, height=330)


def weight(result: Hiring, column: str, columns: str) -> Figure:
    if column in results.HIDDEN.get(columns, ()):
        return Figure(INPUTS[column], "–", "not shown to it")
    return Figure(INPUTS[column], results.points(result, column), learned=True)


def warn_of_small(groups: tuple[Group, Group]) -> bool:
    small = {group.name: group.outcomes for group in groups if group.outcomes.total < results.SMALL}
    if small:
        sizes = listing(f"{outcomes.total} {name}" for name, outcomes in small.items())
        ranges = listing(results.likely_range(outcomes.false_alarm_rate) for outcomes in small.values())
        text.warning(f"Only {sizes} defendants.", f"Their false alarms could be anywhere from {ranges}.")
    return bool(small)


def lead_to_your_data(page: Page) -> None:
    with page.detail():
        text.say("**Do this with your own data.** Each link opens on a sample, where you can upload a spreadsheet.")
        for sample, label in _OWN_DATA.items():
            st.page_link(
                catalogue.PAGES["your-data"].script,
                label=label,
                icon=":material/balance:",
                query_params={"sample": sample},
            )
