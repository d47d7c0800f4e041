"""A drop from far above any example."""

import math

import numpy as np

from mlcore.teaching.ball import bounce
from mlcore.words import fixed, number, percent
from plainfit.kit import chart, palette, text, vega
from plainfit.kit.chart import Axis, Chart
from plainfit.kit.page import Page
from plainfit.kit.text import Figure
from plainfit.lessons.ball import pictures, results
from plainfit.lessons.ball.controls import AIR, BALL, DROPPED, OWN, TOWER
from plainfit.lessons.ball.results import CM_A_METRE, Tower, metres


def show(page: Page) -> None:
    page.sidebar(TOWER, AIR, BALL)
    tower, dropped = results.tower(page.settings), page.settings[DROPPED]
    with vega.row((2, 1), _from_the_tower(tower, dropped=dropped)):
        text.figures(
            Figure("The model says", metres(tower.predicted), f"{fixed(tower.slope)} × {metres(tower.height)}"),
            Figure("The ball bounces", metres(tower.actual) if dropped else "?", "" if dropped else "guess first"),
        )
        page.ask(DROPPED)
        page.try_this({"Take away the air" if tower.air else "Let the air in": {AIR: not tower.air, DROPPED: True}})
        if page.settings[OWN].strip():
            text.small("This part uses made-up drops, because nobody has dropped your ball from a tower.")
    page.takeaway(*_takeaway(tower, dropped=dropped))
    with page.detail():
        if dropped:
            text.say(
                "In air, a falling ball reaches a top speed, and then a higher tower adds almost nothing. "
                "The line knows none of this, and keeps going up.",
                "Asking about a case unlike any in the data is [[extrapolation]]. The test on new drops could not "
                "warn you, because those drops were low too.",
            )
        else:
            text.say("Guess how high it will really bounce. Then drop the ball.")


def _from_the_tower(tower: Tower, *, dropped: bool) -> Chart:
    end, seen = 1.04 * TOWER.high, bounce.HIGHEST / CM_A_METRE
    top = 10 * math.ceil(max(tower.slope, tower.ball.energy_kept) * end / 10)
    layers = [
        chart.boxes([0], x2=[seen], colour=palette.DATA, opacity=0.45),
        chart.labels([seen], [top], ["← Every drop it has seen"], align="left", baseline="top", dx=5, dy=4),
        pictures.line(tower.slope, end, "The machine's line"),
        chart.dots([tower.height], [tower.predicted], colour=palette.MODEL, size=180, opacity=1),
    ]
    alt = f"From {metres(tower.height)}, the line predicts a bounce of {metres(tower.predicted)}."
    if dropped:
        heights = np.linspace(0, end, 80)
        bounces = tower.ball.bounce(heights * CM_A_METRE, air=tower.air) / CM_A_METRE
        layers += [
            chart.line(heights, bounces, label="What the made-up ball does", colour=palette.INK, dashed=True, width=2),
            chart.rules([tower.height], [tower.actual], y2=[tower.predicted], colour=palette.MISS, width=3),
            chart.dots([tower.height], [tower.actual], colour=palette.UNSEEN, shape="diamond", size=220, opacity=1),
        ]
        alt += f" The ball bounces {metres(tower.actual)}."
    x, y = Axis("Height of the drop (m)", domain=(0, end)), Axis("Bounce (m)", domain=(0, top))
    return Chart(layers, x, y, alt, 340)


def _takeaway(tower: Tower, *, dropped: bool) -> tuple[str, str]:
    if not dropped:
        return (
            f"From {metres(tower.height)} the model says {metres(tower.predicted)}, with no sign of doubt.",
            f"This drop is {number(tower.times_higher, 2)} times its highest example. Would you trust it?",
        )
    lead = f"The model said {metres(tower.predicted)}. The ball bounced {metres(tower.actual)}."
    if not tower.air:
        return lead, "In a vacuum the true rule is a straight line, so only errors of measuring and rounding are left."
    here, there = (tower.ball.lost_to_air(height) for height in (CM_A_METRE * tower.height, bounce.HIGHEST))
    return lead, f"Air takes {percent(here)} off this bounce, and {percent(there)} off the highest example."
