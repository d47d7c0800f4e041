"""A report's sections on the page."""

import re
from collections.abc import Callable, Iterable
from html import escape

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from mlcore.analysis.blocks import Block, Cards, Gallery, Grid, Offer, Picture, Section, Text
from mlcore.analysis.result import Result
from plainfit.kit import text, vega
from plainfit.kit.page import Page
from plainfit.report.charts import drawn
from plainfit.your_data import desk, remedies

_ACROSS = 3
_STYLES = {"small": text.small, "heading": text.heading, "equation": text.equation}


def _unbroken(cell: object) -> str:
    """On a phone, a margin in brackets would otherwise take a line for each word."""
    return re.sub(r"\(.{,40}\)$", lambda margin: margin[0].replace(" ", "\u00a0").replace("–", "–\u2060"), str(cell))


def blocks(page: Page, result: Result, shown: Iterable[Block]) -> None:
    for block in shown:
        match block:
            case Cards(cards):
                text.figures(*(text.Figure(**vars(card)) for card in cards))
            case Grid(caption, header, rows, numeric):
                if caption:
                    text.eyebrow(caption)
                text.table(header, [[*map(_unbroken, row)] for row in rows], numeric=numeric)
            case Picture(make):
                vega.show(drawn(make(), result.cases))
            case Gallery():
                _gallery(page, result, block)
            case Offer(remedy):
                if bench := desk.shown(page):
                    remedies.button(bench, remedy, f"offer {' '.join(remedy.changes)}")
            case Text() if not str(block):
                pass
            case Text(words, "good" | "info" | "care" | "bad" as tone, lead):
                text.notice(tone, *filter(None, [lead, words]))
            case Text(style="takeaway"):
                page.takeaway(str(block))
            case Text(words, "plain", lead) if lead:
                st.html(f'<div class="pf-prose"><p><strong>{escape(lead)}</strong> {escape(words)}</p></div>')
            case Text(style=style):
                _STYLES.get(style, text.plain)(str(block))


def _gallery(page: Page, result: Result, gallery: Gallery) -> None:
    for start in range(0, len(gallery.items), _ACROSS):
        for column, (name, words, picture) in zip(st.columns(_ACROSS), gallery.items[start:], strict=False):
            with column:
                text.eyebrow(name)
                blocks(page, result, [picture, Text(words, "small")])


def section(page: Page, result: Result, shown: Section, opening: Callable[[], None] = lambda: None) -> DeltaGenerator:
    """The picture on the left, `opening` and its lead on the right, and its detail below. Returns where the lead is."""
    left, right = st.columns([3, 2], gap="medium") if shown.picture else (None, st.container())
    if left and shown.picture:
        with left:
            blocks(page, result, [shown.picture])
    with right:
        opening()
        blocks(page, result, shown.lead)
    with page.detail():
        blocks(page, result, shown.detail)
    return right
