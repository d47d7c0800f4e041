"""The eight ingredients, each numbered on the live picture."""

from dataclasses import replace
from html import escape

import numpy as np
import streamlit as st

from mlcore.words import count
from plainfit.kit import chart, palette, text
from plainfit.kit.chart import Chart, Layer, Values
from plainfit.kit.lesson import Ending, Settings
from plainfit.kit.page import Page
from plainfit.kit.playback import Player, moving
from plainfit.lessons.fees import controls, pictures, results
from plainfit.lessons.fees.controls import DATA, OPTIMISER
from plainfit.lessons.fees.results import Schedule

ENDING = Ending(
    "The list does not say whether the objective is the right one, or the data fair.",
    "Can you name all eight for your product, and who chose each?",
)


def show(page: Page) -> None:
    schedule = Schedule.of(page.settings)
    page.sidebar(*controls.for_training(schedule.recipe.subject))
    player = pictures.player(page, schedule)
    with player.row((3, 2), _picture(schedule), gap="medium"):
        _checklist(player, schedule, page.settings)
    player.controls()
    learned = count(len(results.run(schedule).best), "number")
    page.takeaway("People set up seven of the eight.", f"The machine supplies only the parameters: here, {learned}.")
    with page.detail():
        page.try_this({"Swap the optimiser": {OPTIMISER: "nudge"}, "Swap the objective": {DATA: "hours"}})
        text.say(
            "An [[objective]] says what to predict. [[Data]] gives examples. A [[model]] is the shape of the rule, "
            "and a [[cost]] says how wrong it is. An [[optimiser]] picks the next adjustment, and the [[feedback "
            "loop]] repeats it. [[Parameters|parameter]] are what the machine learns. "
            "[[Hyperparameters|hyperparameter]] are what you set before it starts.",
            "A spam filter or a chatbot is trained from the same eight, with far more data and far more parameters.",
        )
        text.small(schedule.recipe.subject.source)


def _badge(place: int, x: Values, y: Values, colour: str) -> list[Layer]:
    disc = chart.dots(x, y, colour=colour, size=620, opacity=1)
    return [disc.styled(clip=False), chart.labels(x, y, [str(place)], colour="#111", fontWeight=600, baseline="middle")]


def _picture(schedule: Schedule) -> Chart:
    """The training picture, with a numbered badge riding on each ingredient that can be seen in it."""
    run, base = results.run(schedule), pictures.fit_chart(schedule)
    right, top = schedule.recipe.subject.corner
    x, y = run.examples.x, run.examples.y

    def inside(heights: Values) -> Values:
        return np.clip(heights, 0.04 * top, 0.96 * top)

    far, middle = np.argmax(x), np.argsort(x)[len(x) // 3]
    on_line, on_step = np.array([0.72 * right]), np.array([0.55 * right])
    now = run.predictions(on_step)
    ahead = np.vstack([now[1:], now[-1:]])
    travelling = [
        chart.rules(on_step, now, y2=ahead, colour=palette.YOURS, width=4),
        *_badge(3, on_line, inside(run.predictions(on_line)), palette.MODEL),
        *_badge(4, x[[middle]], inside((run.predictions(x[[middle]]) + y[middle]) / 2), palette.MISS),
        *_badge(5, on_step, inside(ahead), palette.YOURS),
        *_badge(7, [0.035 * right], inside(run.parameters[:, 1:2]), palette.MODEL),
    ]
    still = [
        *_badge(1, [0.035 * right], [0.95 * top], palette.MUTED),
        *_badge(2, [x[far] + 0.04 * right], [y[far] - 0.05 * top], palette.DATA),
    ]
    alt = f"{base.alt} Numbers mark the ingredients listed beside it."
    return replace(base, layers=[*base.layers, *still, *map(moving, travelling)], alt=alt, height=320)


def _checklist(player: Player, schedule: Schedule, settings: Settings) -> None:
    subject, run = schedule.recipe.subject, results.run(schedule)
    equations, costs = results.readings(schedule)
    cost, optimiser = (control.options[settings[control]] for control in (controls.COST, controls.OPTIMISER))
    bends = run.curve.degree - 1
    shape = f"A curve: m × x + b + {count(bends, 'bend')}" if bends else "A straight line: m × x + b"
    loops = [f"Guess, measure, adjust: {count(int(steps), 'time')} so far" for steps in run.steps]
    rows: list[tuple[str, str, str, str | list[str]]] = [
        ("Objective", "the axes", "muted", f"Predict {subject.outcome} from {subject.main.name}"),
        ("Data", "the dots", "data", f"{subject.cases(len(run.examples))} with known answers"),
        ("Model", "the line", "model", shape),
        ("Cost", "the misses, as one number", "miss", [f"{cost}: {now}" for now in costs]),
        ("Optimiser", "the next step", "yours", optimiser),
        ("Feedback loop", "press Play", "muted", loops),
        ("Parameters", "what it learns", "model", equations),
        (
            "Hyperparameters",
            "the sidebar",
            "yours",
            f"Learning rate {schedule.rate:g}, {count(schedule.passes, 'pass', 'passes')}",
        ),
    ]
    items = (
        f'<li style="--tone:var(--pf-{tone})"><b>{name}</b> <small>{where}</small>'
        f"{f'<span>{escape(value)}</span>' if isinstance(value, str) else player.words(value)}</li>"
        for name, where, tone, value in rows
    )
    st.html(f'<ol class="fees-steps fees-ingredients">{"".join(items)}</ol>')
