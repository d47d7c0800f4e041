"""The six screens."""

import streamlit as st

from mlcore.teaching.chance.ratings import TASTES
from mlcore.words import count, fixed
from plainfit.kit import text, vega
from plainfit.kit.page import Page
from plainfit.kit.playback import Player, Reading
from plainfit.kit.text import Figure
from plainfit.lessons.chance import descent, noise, rolling, tastes
from plainfit.lessons.chance.controls import (
    DICE,
    EXAMPLES,
    GUESS,
    MOOD,
    RESTARTS,
    ROLLS,
    SHUFFLE,
    START,
    VIEWER,
    WEIGHTS,
)
from plainfit.lessons.chance.tastes import points


def set_the_weights(page: Page) -> None:
    page.choose(VIEWER)
    page.choose(SHUFFLE)
    show = tastes.screening(page.settings)
    left, right = st.columns(2, gap="medium")
    with left:
        vega.show(tastes.by_hand(show))
    with right:
        text.say("**How will each viewer rate a new film, out of 100?** Set the weights to bring the dots to the line.")
        for column, weight in zip(st.columns(len(WEIGHTS)), WEIGHTS, strict=True):
            with column:
                page.ask(weight)
        text.table([show.name, "Likes it (0 to 10)", "Weight", "Points"], show.sum_rows(), numeric=(1, 2, 3))
    text.takeaway(*show.takeaway())
    with page.detail():
        text.say(
            "Each person becomes a list of numbers, a [[vector]]. Multiply each number by its [[weight]], add up, and "
            "you have a prediction. The same three weights must serve everyone. Such arithmetic on lists is "
            "**linear algebra**, the first of machine learning's three pillars.",
            "A weight can be negative: people who love one kind of film may tend to like this one less.",
        )


def learn_the_weights(page: Page) -> None:
    page.choose(MOOD)
    page.choose(SHUFFLE)
    show, run = tastes.screening(page.settings), tastes.learning(page.settings)
    player = Player([f"Step {step}" for step in tastes.SHOWN_STEPS], replay=True)
    left, right = st.columns([11, 9])
    with left:
        player.show(tastes.by_machine(show, run))
    with right:
        text.say("**Press Play.** The machine starts from your weights, and nudges all three to shrink the misses.")
        player.figures(
            *(
                Reading(f"{taste} weight", [fixed(weight, 1) for weight in weights], learned=True)
                for taste, weights in zip(TASTES, run.weights.T, strict=True)
            ),
            Reading("Typical miss", list(map(points, run.misses)), f"yours: {points(show.miss)}"),
        )
    player.controls()
    text.takeaway(*run.takeaway())
    with page.detail():
        text.say(
            "This is [[gradient descent]] with three numbers to learn. A streaming service does the same with far "
            "longer lists, and learns the lists too.",
            "A rating can also depend on the viewer's mood that day, which is nowhere in the data. The next parts show "
            "what that does.",
        )


def roll_the_dice(page: Page) -> None:
    page.choose(DICE)
    page.choose(ROLLS)
    page.choose(SHUFFLE)
    rolled = rolling.rolled(page.settings)
    left, right = st.columns([2, 1])
    with left:
        vega.show(rolling.picture(rolled))
    with right:
        text.say("**A mood is like a handful of dice:** sleep, weather and company, added up.")
        text.figures(
            Figure(f"Exact chance of {rolled.dice.likeliest}", rolled.exact, rolled.ways),
            Figure(f"In {count(rolled.rolls, 'roll')}, it came up", rolled.seen, "of the time"),
        )
        page.try_this({"Roll 10,000 times": {ROLLS: 10_000}, "Ten dice": {DICE: 10, ROLLS: 10_000}})
    text.takeaway(*rolled.takeaway())
    with page.detail():
        text.say(
            "The second pillar is **probability**. Two dice can make 7 in six ways, but 2 in only one. Counting the "
            "ways for every total gives the [[distribution]]. A few rolls can look nothing like it; thousands come "
            "close.",
            "With more dice, highs and lows mostly cancel, and the shape becomes a bell. It turns up wherever many "
            "small, separate accidents add together.",
        )


def ask_on_ten_days(page: Page) -> None:
    page.choose(MOOD)
    page.choose(VIEWER)
    page.choose(SHUFFLE)
    spell = noise.days(page.settings)
    left, right = st.columns([2, 1])
    with left:
        vega.show(noise.diary(spell))
    with right:
        text.say("**One viewer rates the same film on ten days.** How small can you make the miss?")
        page.ask(GUESS)
        text.figures(Figure("Your typical miss", points(spell.miss)))
        page.try_this({"Make the best prediction": {GUESS: spell.best_guess}})
    text.takeaway(*spell.takeaway())
    with page.detail():
        text.say(
            "The viewer's list of numbers is the same every day, so any model must give the same answer every day. The "
            "viewer need not. Each rating is their true opinion plus their mood, and that part is [[noise]]."
        )


def reach_the_floor(page: Page) -> None:
    page.choose(EXAMPLES)
    page.choose(MOOD)
    page.choose(SHUFFLE)
    floor = noise.floor(page.settings)
    left, right = st.columns([2, 1])
    with left:
        vega.show(noise.approach(floor))
    with right:
        text.say("**With enough viewers to learn from,** does the miss shrink to nothing?")
        text.figures(
            Figure(f"Miss after {floor.examples:,} viewers", points(floor.miss)),
            Figure("The floor", points(floor.level), term="noise"),
        )
        page.try_this({"Learn from 10,000": {EXAMPLES: 10_000}, "Moodier viewers": {MOOD: MOOD.high}})
    text.takeaway(*floor.takeaway())
    with page.detail():
        text.say(
            "A miss has two sources. The weights may be wrong, and more examples tend to mend that. And people vary "
            "for reasons the data does not hold, which no number of examples can mend. Only a new [[input]], such as "
            "how the viewer slept, could lower the floor.",
            "Both figures are worked out over every possible viewer and mood. On a handful of ratings a model can dip "
            "below the floor by luck. If it stays there, suspect [[overfitting]] or [[leakage]].",
        )


def roll_downhill(page: Page) -> None:
    page.choose(START)
    page.choose(RESTARTS)
    rolls = descent.rolls(page.settings)
    player = Player([f"Step {step}" for step in range(len(rolls.places))], seconds=5, replay=True)
    left, right = st.columns(2)
    with left:
        player.show(descent.fit(rolls))
    with right:
        player.show(descent.landscape(rolls))
    left, right = st.columns([3, 2], vertical_alignment="center")
    with left:
        player.controls()
    with right:
        page.try_this({"Start at 125": {START: 125, RESTARTS: False}, "More balls": {RESTARTS: True}})
    text.takeaway(*rolls.takeaway())
    with page.detail():
        text.say(
            "This viewer likes a short comedy and loves an epic. The model is allowed just one favourite length. The "
            "ball is its guess, and rolls towards smaller misses. That is the third pillar, **optimisation**.",
            "A dip that is not the deepest is a [[local minimum]]. From inside, it feels just like the best answer. "
            "Even the deeper valley is above zero: there is noise, and one hump cannot fit two.",
        )
