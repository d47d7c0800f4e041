"""Both lines meet drops that neither has seen."""

import streamlit as st

from mlcore import InputError
from plainfit.kit import chart, palette, text, vega
from plainfit.kit.chart import Chart
from plainfit.kit.page import Page
from plainfit.kit.text import Figure
from plainfit.lessons.ball import pictures, results
from plainfit.lessons.ball.controls import BATCH, OWN_NEW
from plainfit.lessons.ball.results import Contest, Experiment, length, rule


def show(page: Page) -> None:
    if not results.experiment(page.settings).own:
        page.choose(BATCH)
    trial = pictures.choose_drops(page)
    left, right = st.columns([2, 1])
    with right:
        contest = _score(page, trial)
        if not trial.own:
            page.try_this({"Drop some more": {BATCH: results.next_batch(page.settings)}})
    with left:
        vega.show(_testing(trial, contest))
    if contest:
        page.takeaway(
            f"{contest.result} on {contest.size}.",
            "A model is judged on cases it has not seen. With so few, a close result can be luck.",
        )
    page.explain(
        "The machine's line here is the one at the bottom of the valley. Both lines were drawn before these drops "
        "were made, so this is a fair exam: a [[test set]].",
        "Tune your line to suit the new drops, and the exam is no longer fair.",
    )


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


def _testing(trial: Experiment, contest: Contest | None) -> Chart:
    top = max(trial.top, 1.05 * contest.drops.x.max()) if contest else trial.top
    old = chart.dots(trial.drops.x, trial.drops.y, label=trial.source, opacity=0.4)
    layers = [
        old,
        pictures.line(trial.machine, top, "The machine's line"),
        pictures.line(trial.yours, top, "Yours", palette.YOURS),
    ]
    if contest:
        x, y = contest.drops.x, contest.drops.y
        layers.append(chart.dots(x, y, label="New drops", colour=palette.UNSEEN, shape="diamond", size=150, opacity=1))
    alt = f"Your line, {rule(trial.yours)}, and the machine's, {rule(trial.machine)}."
    return Chart(layers, *pictures.axes(top), alt, 340)
