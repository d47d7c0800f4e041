"""The lesson's six screens."""

import streamlit as st

from mlcore import InputError
from mlcore.words import fixed
from plainfit.kit import drag_line, text, vega
from plainfit.kit.page import Page
from plainfit.kit.playback import Player, Reading
from plainfit.kit.text import Figure
from plainfit.lessons.ball import board, charts, results, sentences
from plainfit.lessons.ball.controls import AIR, BALL, BATCH, DROPPED, ERROR, OWN, OWN_NEW, START, STRIDE, TOWER
from plainfit.lessons.ball.results import Contest, Experiment, length, metres, rule, total


def drop_a_ball(page: Page) -> None:
    trial = board.choose_drops(page)
    player = Player(charts.drop_names(trial), start=-1, seconds=10)
    left, right = st.columns([2, 1])
    with left:
        player.show(charts.dropping(trial))
        player.controls()
    with right:
        text.say("**How high does a ball bounce?** Press Replay to watch each drop leave its dot.")
        page.ask(OWN)
        if trial.problem:
            text.notice("bad", trial.problem, "Made-up drops are shown instead.")
        elif not trial.own:
            page.try_this({"Measure perfectly": {ERROR: 0}, "Measure sloppily": {ERROR: ERROR.high}})
    text.takeaway(*sentences.collected(trial))


def draw_a_line(page: Page) -> None:
    trial = board.choose_drops(page)
    left, right = st.columns([2, 1])
    with left:
        board.drag(page, trial)
    with right:
        text.say("**Drag the round handle** until the red squares are as small as you can make them.")
        text.figures(
            Figure("Your rule for the bounce", rule(trial.yours), term="model"),
            Figure("Typical miss", length(trial.drops.typical_miss([trial.yours])), "on these drops"),
        )
    text.takeaway(*sentences.drawn(trial))


def find_the_valley(page: Page) -> None:
    trial = board.choose_drops(page)
    left, right = st.columns([3, 2])
    with left:
        board.drag(page, trial)
    with right:
        drag_line.show_with_marker(charts.valley(trial), charts.your_place(trial))
    text.takeaway(*sentences.placed(trial))


def the_machines_turn(page: Page) -> None:
    page.choose(STRIDE)
    page.choose(START)
    trial = board.choose_drops(page)
    walk = results.walk(trial, page.settings)
    player = Player([f"Step {step} of {walk.steps}" for step in range(walk.steps + 1)], seconds=10, replay=True)
    left, middle, right = st.columns([5, 5, 3])
    with left:
        player.show(charts.turning(trial, walk))
    with middle:
        player.show(charts.walking_down(trial, walk))
    with right:
        player.figures(
            Reading("Slope", [fixed(slope) for (slope,) in walk.parameters], f"yours: {fixed(trial.yours)}", True),
            Reading("Squared misses", list(map(total, walk.costs)), f"yours: {total(trial.total(trial.yours))}"),
        )
        page.try_this({"Tiptoe": {STRIDE: "small"}, "Leap": {STRIDE: "large"}})
    player.controls()
    text.takeaway(*sentences.walked(trial, walk))


def new_drops(page: Page) -> None:
    if not results.experiment(page.settings).own:
        page.choose(BATCH)
    trial = board.choose_drops(page)
    left, right = st.columns([2, 1])
    with right:
        contest = _score(page, trial)
        if not trial.own:
            page.try_this({"Drop some more": {BATCH: results.next_batch(page.settings)}})
    with left:
        vega.show(charts.testing(trial, contest))
    if contest:
        text.takeaway(*sentences.tested(contest))


def _score(page: Page, trial: Experiment) -> Contest | None:
    """Show each line's typical miss, or why there is none yet."""
    typed = page.ask(OWN_NEW) if trial.own else ""
    try:
        contest = results.contest(trial, page.settings)
    except InputError as refusal:
        text.notice("bad" if typed.strip() else "info", str(refusal))
        return None
    text.figures(
        Figure("Your typical miss", length(contest.yours), rule(trial.yours)),
        Figure("The machine's", length(contest.machine), rule(trial.machine)),
    )
    return contest


def the_tower(page: Page) -> None:
    page.choose(TOWER)
    page.choose(AIR)
    page.choose(BALL)
    tower, dropped = results.tower(page.settings), page.settings[DROPPED]
    left, right = st.columns([2, 1])
    with left:
        vega.show(charts.from_the_tower(tower, dropped=dropped))
    with right:
        text.figures(
            Figure("The model says", metres(tower.predicted), f"{fixed(tower.slope)} × {metres(tower.height)}"),
            Figure("The ball bounces", metres(tower.actual) if dropped else "?", "" if dropped else "guess first"),
        )
        page.ask(DROPPED)
        page.try_this({"Take away the air" if tower.air else "Let the air in": {AIR: not tower.air, DROPPED: True}})
        if page.settings[OWN].strip():
            text.small("This part uses made-up drops, because nobody has dropped your ball from a tower.")
    text.takeaway(*sentences.from_the_tower(tower, dropped=dropped))
