import json
import re

from plainfit.kit.lesson import Settings
from plainfit.lessons.land import LESSON
from plainfit.lessons.land.controls import REGION, K
from tests.support import open_page, words_on


def test_k_is_the_first_slider_and_sets_how_many_vote():
    app = open_page("land")
    slider = app.sidebar.slider[0]
    assert (slider.key, slider.min, slider.max) == ("land.k", 1, 100)
    words, facts = words_on(slider.set_value(17).run()), LESSON.facts(Settings({K: 17}))
    assert int(facts["votes_vegetated"]) + int(facts["votes_bare"]) == 17
    assert all(f" {facts[name]} " in words for name in ("k", "votes_vegetated", "votes_bare"))


def test_more_voters_than_plots_is_owned_up_to():
    assert "Only 20 plots are known, so all of them vote" in words_on(open_page("land", k=100, plots=20))


def test_water_and_far_plots_are_flagged_and_an_ordinary_one_is_not():
    assert "This is water" in words_on(open_page("land", lat=32.6, lon=-118.9))
    assert "only a guess" in words_on(open_page("land", region="south", lat=37, lon=-115))
    assert not re.search("only a guess|This is water", words_on(open_page("land")))


def test_both_kinds_of_mistake_add_up_to_the_accuracy():
    facts = LESSON.facts(Settings())
    wrong = sum(int(facts[kind].replace(",", "")) for kind in ("false_alarms", "misses"))
    assert facts["accuracy"] == f"{1 - wrong / (11_122 - 300):.0%}"
    words = words_on(open_page("land", part="truth"))
    assert all(facts[name] in words for name in ("false_alarms", "misses", "accuracy", "majority"))


def test_a_model_no_better_than_the_majority_says_so():
    assert "adds little or nothing" in words_on(open_page("land", part="truth", k=100))
    assert "adds little or nothing" not in words_on(open_page("land", part="truth"))
    assert "not clearly better" in words_on(open_page("land", part="tune", wrong=50, plots=50))


def test_the_best_k_button_goes_to_the_top_of_the_curve():
    app = open_page("land", part="tune", k=1)
    next(button for button in app.button if button.label == "Use the best K").click().run()
    facts = LESSON.facts(Settings({K: app.slider(key="land.k").value}))
    assert (facts["k"], facts["cross_validated"]) == (facts["best_k"], facts["best_accuracy"])


def test_a_regional_survey_promises_more_than_it_delivers():
    facts = LESSON.facts(Settings({REGION: "south"}))
    assert int(facts["cross_validated"][:-1]) > int(facts["accuracy"][:-1]) + 15
    assert "cannot vouch" in words_on(open_page("land", part="survey", region="south"))


def test_the_key_names_every_colour_on_the_map():
    app = open_page("land", part="survey", region="south")
    key = next(each.proto.body for each in app.get("html") if 'class="pf-key"' in each.proto.body)
    marks = [layer["mark"] for layer in json.loads(app.get("vega_lite_chart")[0].proto.spec)["layer"]]
    shades = [mark["color"] for mark in marks if mark["type"] == "rect"]
    assert len(shades) == 4
    assert all(f'class="pf-shade" style="color:{colour}"' in key for colour in shades)
