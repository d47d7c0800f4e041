import subprocess
import sys

import pytest

from plainfit import ROOT
from plainfit.lessons.fees import LESSON
from plainfit.lessons.fees.controls import CHAPTER_11, MATTERS
from tests.support import open_page, words_on


def words(**query):
    return words_on(open_page("fees", **query))


def press(app, label):
    return next(button for button in app.button if button.label.replace("\\", "") == label).click().run()


def test_no_part_imports_a_slow_library():
    script = f"""
import sys
from tests.support import open_page
for part in {list(LESSON.parts)}:
    open_page("fees", part=part)
print(sorted({{"pandas", "scipy"}} & set(sys.modules)))
"""
    run = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True)
    assert run.stdout.strip() == "[]"


def test_chapter_11_training_lands_on_the_stated_line():
    settings, _ = LESSON.read({"data": "chapter11"})
    assert LESSON.facts(settings)["equation"] == "fee = 4.92% × capitalisation + $116,314"
    assert "lands exactly on the least-squares line" in words(data="chapter11")


@pytest.mark.parametrize("data", ["matters", "hours", "schoolbook"])
def test_every_table_lands_exactly_and_is_called_made_up(data):
    page = words(data=data)
    assert "lands exactly on the least-squares line" in page
    assert "Made-up data" in page


@pytest.mark.parametrize(("rate", "verdict"), [(3, "so it overshoots"), (0.001, "has not arrived")])
def test_a_bad_rate_is_explained(rate, verdict):
    assert verdict in words(rate=rate)


def test_a_cost_is_never_said_to_fall_short_of_itself():
    assert "The cost is $18,700 and could be a little lower." in words(optimiser="nudge", passes=100)


def test_more_passes_are_suggested_only_while_there_are_more():
    assert "or more passes" in words(rate=0.001)
    assert "Try another learning rate." in words(rate=0.001, passes=1000)


def test_a_steep_slope_is_not_given_cents_that_it_does_not_have():
    assert [MATTERS.slope(m) for m in (24.213, 123.46)] == ["$24.21", "$123"]


def test_hot_or_cold_writes_out_the_first_turn():
    page = words(part="nudge")
    for line in ("0.5 × 1 + 3 = 3.5", "the miss is 1.5", "1.6: colder", "1.4: warmer", "m = 0.5 − 0.25 = 0.25"):
        assert line in page


def test_all_eight_ingredients_follow_the_settings():
    page = words(part="ingredients", data="hours", optimiser="nudge", examples=12, rate=0.1)
    for value in ("Predict hours from documents", "12 matters", "Hot or cold", "Learning rate 0.1", "Feedback loop"):
        assert value in page


def test_the_final_exam_is_sealed_until_asked_for_and_peeks_are_counted():
    app = open_page("fees", part="exams")
    final = LESSON.facts(LESSON.read({})[0])["test_miss"]
    assert final not in words_on(app)
    app.toggle(key="fees.unseal").set_value(True).run()
    assert final in words_on(app)
    assert "peeks" not in words_on(app.run())
    for degree in (2, 3, 2):
        app.select_slider(key="fees.degree").set_value(degree).run()
    assert "3 peeks" in words_on(app)


@pytest.mark.parametrize(
    ("part", "label", "promised"),
    [
        ("learn", "Take steps that are too big", "overshoots"),
        ("learn", "Make under-quoting hurt", "It quotes enough for"),
        ("nudge", "Take bigger steps", "It finds y = x + 1"),
        ("nudge", "Take smaller steps", "still not found"),
        ("exams", "Let it memorise", "Overfitting: it has learned"),
        ("exams", "Same curve, more examples", "Judge a model"),
        ("exams", "Find the useless input", "No clear help: meeting room."),
        ("quote", "Quote a huge matter", "Extrapolation: do not rely"),
        ("quote", "Ask a curve, just past its data", "below zero"),
        ("quote", "Use every input", "Within the range"),
    ],
)
def test_suggestions_lead_to_their_surprise(part, label, promised):
    assert promised in words_on(press(open_page("fees", part=part), label))


def test_noise_that_looks_useful_is_called_luck():
    every_input = {"part": "exams", "picture": "inputs"}
    assert "picked at random" in words(**every_input, examples=12)
    assert "picked at random" not in words(**every_input)


def test_ordinary_values_in_a_strange_mix_are_flagged():
    inputs = "documents,lawyers,seniority,jurisdictions,meeting_room"
    case = {"documents": 300, "lawyers": 5, "seniority": 5, "jurisdictions": 4, "meeting_room": 1}
    assert "nothing like them together" in words(part="quote", inputs=inputs, **case)


def test_an_input_the_model_ignores_is_not_extrapolation():
    assert "Within the range" in words(part="quote", lawyers=90)


@pytest.mark.parametrize("inputs", ["", "lawyers"])
def test_a_huge_matter_is_flagged_even_if_the_model_ignores_its_size(inputs):
    page = words(part="quote", inputs=inputs, documents=20_000)
    assert "It has only seen documents from" in page
    assert "similar size" not in page


def test_every_input_out_of_range_is_named():
    page = words(part="quote", inputs="documents,lawyers,seniority", documents=20_000, lawyers=90, seniority=60)
    assert "Also out of range: lawyers and seniority." in page


def test_the_largest_example_is_given_in_full():
    assert f"up to ${CHAPTER_11.examples.x[:40].max():,.0f}" in words(part="owners", data="chapter11")


def test_the_owners_page_shows_the_live_model():
    page = words(part="owners", data="chapter11")
    assert "$116,314" in page
    assert "4.92%" in page
    assert page.count("Open question") == 3


def test_a_perfect_fit_costs_a_plain_zero():
    assert "The cost goes from 0.866 to 0." in words(data="schoolbook")
    assert "e-0" not in words(data="schoolbook")


def test_the_best_curve_is_named_by_its_bends_like_the_slider():
    chosen = {"part": "exams", "data": "chapter11", "examples": 20}
    assert "A curve with 2 bends does best in the mock exam, missing by $84,700" in words(**chosen, picture="curves")
    assert "Mock exam $84,700" in words(**chosen, degree=3)


def test_marks_too_big_for_the_chart_are_called_so():
    assert "Off the chart" in words(part="exams", picture="curves", examples=12)
    assert "Off the chart" not in words(part="exams", picture="curves")
