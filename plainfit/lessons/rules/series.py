"""A rule induced from a series of numbers, beside its rivals."""

from collections.abc import Sequence
from fractions import Fraction

import streamlit as st

from mlcore.teaching.rules import series
from mlcore.words import count
from plainfit.kit import chart, palette, text, vega
from plainfit.kit.chart import Axis, Chart
from plainfit.kit.page import Page
from plainfit.lessons.rules.controls import SERIES

_SUGGESTED = ("1, 1, 2, 3, 5", "1, 2, 4, 8, 16", "3, 1, 4, 1, 5, 9")
_RIVALS_SHOWN = 3


def show(page: Page) -> None:
    left, right = st.columns([6, 5], gap="medium")
    with right:
        typed = page.ask(SERIES)
        page.try_this({each: {SERIES: each} for each in _SUGGESTED})
    with text.refusals():
        found = series.induce(series.parse(typed))
        rivals = found.rivals[:_RIVALS_SHOWN]
        with left:
            vega.show(_chart(found, rivals))
        with right:
            rules = [found.best, *rivals] if found.best else rivals
            text.table(
                ["Rules that fit", "Next", "Checked on"],
                [[_sentence(rule.words), series.write(rule.upcoming[0]), _checked(rule)] for rule in rules],
                numeric=[1, 2],
            )
        _conclude(page, found)
    with page.detail():
        text.say(
            "Going from examples to a rule is [[induction]]. The machine tries each kind of rule it was given, "
            "sets it up from the first numbers, and checks it on the rest. The one that passes most checks wins.",
            "Some rule can always be bent to fit. One that uses up every number just to be set up has been checked on "
            "nothing, so its fit is no evidence. That is [[overfitting]].",
        )


def _conclude(page: Page, found: series.Induction) -> None:
    if found.best is None:
        page.takeaway("It finds no rule that it can check.", "Those shown were bent to fit, so it makes no prediction.")
        return
    doubt = "Other rules fit too, and carry on differently." if found.rivals else "A rule it does not know may fit too."
    if found.best.checks == 1:
        doubt = f"It could be checked on only one number, so it may be a coincidence. {doubt}"
    page.takeaway(f"Next comes {series.write(found.best.upcoming[0])}: {found.best.words}.", doubt)


def _sentence(words: str) -> str:
    return words[0].upper() + words[1:]


def _checked(rule: series.Rule) -> str:
    return count(rule.checks, "number") if rule.checks else "nothing"


def _chart(found: series.Induction, rivals: Sequence[series.Rule]) -> Chart:
    given, last = len(found.terms), found.terms[-1]
    ahead = list(range(given, given + series.AHEAD + 1))
    layers = [
        chart.line(
            ahead, _floats(last, *rule.upcoming), label="Rival rules", colour=palette.MUTED, dashed=True, width=2
        )
        for rule in rivals
    ]
    shown = _floats(*found.terms)
    if best := found.best:
        path = _floats(*found.terms, *best.upcoming)
        layers += [
            chart.line(range(1, len(path) + 1), path, label="The rule it picks"),
            chart.dots(ahead[1:], path[given:], colour=palette.MODEL, shape="ring", size=110, opacity=1),
        ]
        shown = path
    places = list(range(1, given + 1))
    layers.append(chart.dots(places, shown[:given], label="Your numbers", size=130, opacity=1))
    # A rival may shoot off to millions, so the axis is fitted to the numbers and the chosen rule.
    margin = (max(shown) - min(shown) or abs(shown[0]) or 1) * (0.1 if best else 0.5)
    outcome = f"continues with {series.write(best.upcoming[0])}" if best else "has no rule that can be checked"
    return Chart(
        layers,
        Axis("Place in the series", domain=(0.5, ahead[-1] + 0.5), whole=True),
        Axis(domain=(min(shown) - margin, max(shown) + margin)),
        alt=f"The series of {given} numbers {outcome}. Dashed lines show where {count(len(rivals), 'rival rule')} go.",
        height=340,
    )


def _floats(*values: Fraction) -> list[float]:
    return [float(value) for value in values]
