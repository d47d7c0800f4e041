"""What is machine learning?"""

import streamlit as st

from plainfit.kit import text, vega
from plainfit.kit.page import Page
from plainfit.lessons.start import LESSON, flats, idea, kinds, layout, steps, terms
from plainfit.lessons.start.controls import AREA, STAGE, SYSTEM, WORD

layout.apply_styles()
page = Page(LESSON)

if page.part == "idea":
    area, player = page.settings[AREA], idea.player()
    left, right = st.columns([3, 2], gap="medium")
    with left:
        picture = st.container()
        player.controls()  # before the picture, so that asking about another flat does not rewind it
        with picture:
            player.show(idea.picture(area))
    with right:
        with st.container(key="pitch"):
            text.say(
                "**A computer works out a rule from examples, instead of being given one.**",
                "Nobody told this one how rents are set. It only saw some flats. Press Play to show it more.",
            )
        with st.container(key="rule"):
            player.figures(*idea.readings(area))
        page.ask(AREA)
    with page.detail():
        layout.ways_in()
        text.say(
            "That is [[machine learning]]. The rule is called a [[model]], and its answer for a new case is a "
            "[[prediction]]. With few examples, each new one jolts the line. With many, it settles. "
            "A chatbot is built on the same idea, with billions of learned numbers in place of two."
        )
        layout.lesson_list()
    page.end(
        limits="The machine knows nothing about flats. It found a pattern in made-up examples, and it would "
        "find one just as readily in wrong or unfair examples.",
        ask="What examples did it learn from, and who chose them?",
    )

elif page.part == "steps":
    step = steps.step(page.ask(STAGE, label_visibility="collapsed"))
    left, right = st.columns([3, 2], gap="medium")
    with left:
        vega.show(step.picture)
    with right:
        text.say(step.prose)
        text.figures(*step.figures)
        text.takeaway(step.lead, step.risk)
    with page.detail():
        text.say("Three of the four steps are human choices. When a model goes wrong, look at those first.")
        text.small(flats.SOURCE)
    page.end(
        limits="Real projects go round these steps many times, and the collecting is often most of the work.",
        ask="How did it do on cases it had never seen, and how did a simple guess do on the same ones?",
    )

elif page.part == "map":
    left, right = st.columns([1, 4])
    with left:
        system = kinds.SYSTEMS[page.ask(SYSTEM)]
    right.html(kinds.drawing(system))
    text.takeaway(system.lead, system.why)
    with page.detail():
        text.say(
            "[[Machine learning]] is one way to build [[artificial intelligence]], and one of the tools of "
            "[[analytics]]. It comes in three kinds: [[supervised|supervised learning]], "
            "[[unsupervised|unsupervised learning]] and [[reinforcement learning]].",
            "Most of Plainfit is supervised. The answer may be a number ([[regression]]) or a category "
            "([[classification]]), and the aim may be [[prediction]] or [[inference]].",
        )
    page.end(
        limits="People draw these borders differently, and one product can mix several kinds.",
        ask="When you say AI, which part learned from examples, and which part did people write?",
    )

else:
    found = terms.matching(page.ask(WORD, width=360, live=True, placeholder="Such as overfitting"))
    if found:
        terms.definitions(found)
    else:
        text.notice("info", "No entry mentions that.", "Try a shorter word, or clear the box to see them all.")
    with page.detail():
        text.say("On every page, point at or tap a word with a dotted line, such as [[model]], to see its entry.")
    page.end(
        limits="These are everyday meanings. Specialists use some of the words more narrowly.",
        ask="Can you say that again without the technical words?",
    )
