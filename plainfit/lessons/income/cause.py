"""What is left of the slope among people who are alike in other ways."""

from collections.abc import Collection
from functools import lru_cache

import numpy as np

from mlcore.teaching.income.adjustment import AdjustedSlope, adjust_for
from mlcore.teaching.polynomial import fit_polynomial
from mlcore.words import dollars, listing
from plainfit.kit import chart, palette, text, vega
from plainfit.kit.chart import Axis, Chart
from plainfit.kit.lesson import Ending
from plainfit.kit.page import Page
from plainfit.kit.text import Figure
from plainfit.lessons.income import pictures, results
from plainfit.lessons.income.controls import ALLOW
from plainfit.lessons.income.pictures import USUAL, Scene
from plainfit.lessons.income.results import exact

ENDING = Ending(
    "Only what was measured can be allowed for. Family wealth, health and the type of job are not here.",
    "What else differs between the cases you compared, and did you allow for it?",
    results.SURVEY,
)

_COLUMNS = {"education": "education_years", "score": "afqt_percentile", "age": "age", "weight": "weight_lb"}
_FEWEST = 30


def show(page: Page) -> None:
    chosen = page.choose(ALLOW)
    seen = scene(chosen)
    with vega.row(2, seen.charts[0]):
        text.figures(*seen.figures)
        vega.show(seen.charts[1])
    page.takeaway(seen.lead, seen.rest)
    name = next((name for name in ("sex", "education", "score") if name not in chosen), None)
    if name:
        page.try_this({f"Allow for {ALLOW.options[name].lower()}": {ALLOW: [*chosen, name]}})
    else:
        page.try_this({"Back to height alone": {ALLOW: []}})
    page.explain(
        "[[Correlation]] is not cause. In this survey men are taller than women and also earn more, so height "
        "picks up part of the gap between the sexes. Something that goes with both is a [[confounder]]. "
        "To allow for it, the model compares people who are alike in that way.",
        "**A slope that vanishes does not prove there is no cause.** If tall children were encouraged more at "
        "school, height would work through education, and allowing for education would hide that.",
        "“Give or take” is two [[standard errors|standard error]]. When it reaches past zero, luck alone could "
        "account for the slope. The test score is from an aptitude test.",
    )


def scene(chosen: Collection[str]) -> Scene:
    return _scene(tuple(name for name in ALLOW.options if name in chosen))


@lru_cache(maxsize=32)
def allowed(names: tuple[str, ...]) -> AdjustedSlope:
    others = [results.men() if name == "sex" else results.column(_COLUMNS[name]) for name in names]
    return adjust_for(results.everyone(), others)


@lru_cache(maxsize=32)
def _scene(names: tuple[str, ...]) -> Scene:
    before, after = allowed(()), allowed(names)
    alike = listing(ALLOW.options[name].lower() for name in names)
    facts = {
        "raw_slope": exact(before.slope),
        "allowed_slope": exact(after.slope),
        "allowed_margin": exact(after.margin),
        "allowed_for": alike or "nothing",
    }
    if not names:
        lead = f"An extra inch goes with {facts['raw_slope']} more a year. But is it the inch?"
        rest = "Tall and short people differ in other ways too. Allow for those, and see how much is left."
    else:
        lead = f"Allow for {alike}, and {facts['raw_slope']} an inch becomes {facts['allowed_slope']}."
        rest = (
            "That could be luck alone. Yet this does not prove that height causes nothing."
            if after.insignificant
            else "That is unlikely to be luck, but it does not show that height causes it."
        )
    blank = len(before.partial_residuals) - len(after.partial_residuals)
    dropped = f"{blank:,} with blanks left out" if blank else "nobody left out"
    figures = [
        Figure("Each extra inch", facts["allowed_slope"], f"give or take {facts['allowed_margin']}", learned=True),
        Figure("People compared", f"{len(after.partial_residuals):,}", dropped),
    ]
    return Scene([_levelled(before, after, lead), _ladder(names)], figures, lead, rest, facts)


def _levelled(before: AdjustedSlope, after: AdjustedSlope, alt: str) -> Chart:
    averages, plain = after.partial_residuals.averages(_FEWEST), after is before
    layers = [
        chart.line(
            USUAL,
            fit_polynomial(before.partial_residuals)(USUAL),
            label="Height alone" * (not plain),
            colour=palette.MUTED,
            dashed=True,
        ),
        chart.dots(averages.x, averages.y, label="Average income" + ", like for like" * (not plain), size=70),
        chart.line(USUAL, fit_polynomial(after.partial_residuals)(USUAL), label="Fitted line"),
    ]
    return Chart(layers, pictures.height_axis(*USUAL), Axis("Yearly income", dollars, domain=(0, 80_000)), alt, 310)


def _ladder(names: tuple[str, ...]) -> Chart:
    """The slope and its margin as each thing is allowed for in turn."""
    steps = [allowed(names[:taken]) for taken in range(len(names) + 1)]
    rungs = ["Height alone", *(f"+ {ALLOW.options[name]}" for name in names)]
    slopes, margins = np.array([(step.slope, step.margin) for step in steps]).T
    words = [exact(slope) for slope in slopes]
    layers = [
        chart.rules([0], colour=palette.INK, dashed=True),
        chart.rules(slopes - margins, rungs, slopes + margins, label="Give or take", colour=palette.MODEL, width=3),
        chart.dots(slopes, rungs, colour=palette.MODEL, size=110, opacity=1),
        chart.labels(slopes + margins, rungs, words, align="left", dx=6, fontWeight=600),
    ]
    alt = f"Dollars an inch. {'; '.join(f'{rung}: {word}' for rung, word in zip(rungs, words, strict=True))}."
    return Chart(layers, Axis("Each extra inch", dollars, domain=(-600, 4600)), Axis(kind="name"), alt, 205)
