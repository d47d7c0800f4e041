"""Each drop leaves a dot: this is data."""

from dataclasses import replace

import numpy as np
import streamlit as st

from mlcore.teaching.ball import bounce
from mlcore.words import count
from plainfit.kit import chart, palette, text
from plainfit.kit.chart import Chart
from plainfit.kit.page import Page
from plainfit.kit.playback import Player, moving, trail
from plainfit.lessons.ball import pictures
from plainfit.lessons.ball.controls import ERROR, OWN
from plainfit.lessons.ball.results import Experiment

_FLIGHT = 5  # frames for a fall, and again for a rise
_FRAMES_A_DROP = 2 * _FLIGHT + 1


def show(page: Page) -> None:
    trial = pictures.choose_drops(page)
    player = Player(page, _drop_names(trial), start=-1, seconds=10)
    left, right = st.columns([2, 1])
    with right:
        text.say("**How high does a ball bounce?** Press Replay to watch each drop leave its dot.")
        page.ask(OWN)
        if trial.problem:
            text.notice("bad", trial.problem, "Made-up drops are shown instead.")
        elif not trial.own:
            page.try_this({"Measure perfectly": {ERROR: 0}, "Measure sloppily": {ERROR: ERROR.high}})
    with left:
        player.show(_dropping(trial))
        player.controls()
    page.takeaway(
        f"{count(len(trial.drops.y), 'drop')}, measured and written down: this is data.",
        "For a height that nobody tried, you need a rule.",
    )
    page.explain(
        "Each dot is one example. It pairs what you know (the drop) with what you want to know (the bounce). "
        "Together they are your [[data]].",
        "A moving ball is hard to measure, so real dots wobble. That wobble is [[noise]].",
    )


def _drop_names(trial: Experiment) -> list[str]:
    drops = len(trial.drops.y)
    return [f"Drop {place} of {drops}" for place in range(1, drops + 1) for _ in range(_FRAMES_A_DROP)]


def _dropping(trial: Experiment) -> Chart:
    """The ball falls, rises, and leaves a dot at the top of each bounce."""
    heights = trial.drops.x
    firsts = np.arange(len(heights)) * _FRAMES_A_DROP
    across, up = np.repeat(heights, _FRAMES_A_DROP)[:, None], bounce.flights(trial.drops, _FLIGHT).reshape(-1, 1)
    release = chart.dots(heights, heights, label="Let go here", colour=palette.MUTED, shape="triangle-down", size=130)
    layers = [
        trail(chart.rules(heights, 0 * heights, y2=heights, dashed=True, opacity=0.5), firsts),
        trail(release, firsts),
        trail(replace(pictures.dots(trial), label=f"{trial.source}: bounced to here"), firsts + _FRAMES_A_DROP - 1),
        moving(chart.dots(across, up, colour=palette.INK, shape="ring", size=330, opacity=1)),
    ]
    x, y = pictures.axes(trial.top)
    alt = f"{count(len(heights), 'drop')}, with a dot at the top of each bounce."
    return Chart(layers, x, replace(y, title="Height (cm)"), alt, height=300)
