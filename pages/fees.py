"""How does a machine learn to quote a fee?"""

import streamlit as st

from plainfit.kit import text, vega
from plainfit.kit.page import Page
from plainfit.lessons.fees import LESSON, exams, ingredients, learn, nudge, owners, pictures, prose, results
from plainfit.lessons.fees.controls import PICTURE, UNSEAL, sidebar
from plainfit.lessons.fees.quote import Quote
from plainfit.lessons.fees.results import Recipe, Schedule
from plainfit.lessons.fees.subjects import SCHOOLBOOK

page = Page(LESSON)
settings = page.settings
recipe, schedule = Recipe.of(settings), Schedule.of(settings)
subject = SCHOOLBOOK if page.part == "nudge" else recipe.subject
pictures.apply_style()
for control in sidebar(page.part, subject):
    page.choose(control)

if page.part == "learn":
    player = learn.player(schedule)
    learn.readout(player, schedule)
    charts = (learn.fit_chart(schedule), learn.landscape_chart(schedule), learn.cost_chart(schedule))
    for column, chart in zip(st.columns([8, 6, 5]), charts, strict=True):
        with column:
            player.show(chart)
    player.controls()
    text.takeaway(*learn.verdict(schedule))

elif page.part == "nudge":
    turns = results.turns(settings)
    player = nudge.player(turns)
    left, right = st.columns([6, 5], gap="medium")
    with left:
        player.show(nudge.picture(turns))
    with right:
        nudge.arithmetic(player, turns)
    player.controls()
    text.takeaway(*nudge.verdict(turns))

elif page.part == "ingredients":
    player = learn.player(schedule)
    left, right = st.columns([3, 2], gap="medium")
    with left:
        player.show(ingredients.picture(schedule))
    with right:
        ingredients.checklist(player, schedule, settings)
    player.controls()
    text.takeaway(*ingredients.verdict(schedule))

elif page.part == "exams":
    with st.container(horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"):
        picture = page.ask(PICTURE, label_visibility="collapsed")
        unsealed = page.ask(UNSEAL)
    left, right = st.columns([2, 1], gap="medium")
    with left:
        if picture == "fit":
            chart, verdict = exams.fit_chart(recipe, unsealed), exams.verdict(recipe)
        elif picture == "curves":
            chart, verdict = exams.curves_chart(recipe), exams.curves_verdict(recipe)
        else:
            chart, verdict = exams.inputs_chart(recipe), exams.inputs_verdict(recipe)
        vega.show(chart)
    with right:
        exams.report_card(recipe, unsealed)
        if (peeks := exams.peeks(recipe, unsealed)) > 1:
            text.warning(*exams.peeking(peeks))
    text.takeaway(*verdict)

elif page.part == "quote":
    quote = Quote(recipe, results.new_case(settings))
    with st.container(horizontal=True):
        for place in quote.columns:
            page.ask(subject.inputs[place].box, width=160)
    left, right = st.columns([2, 1], gap="medium")
    with left:
        vega.show(quote.picture())
    with right:
        quote.figures()
        quote.flag()
    text.takeaway(*quote.verdict())

else:
    owners.panels(recipe, settings)
    text.takeaway(*owners.verdict(recipe))

with page.detail():
    page.try_this(prose.SUGGESTIONS[page.part])
    text.say(*prose.EXPLANATIONS[page.part])
    text.small(subject.source)
page.end(limits=prose.LIMITS[page.part], ask=prose.QUESTIONS[page.part])
