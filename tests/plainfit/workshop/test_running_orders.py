import html
import random
import re
import tomllib

import pytest

from mlcore import InputError
from plainfit import ROOT
from plainfit.workshop import pictures, printouts, reading
from plainfit.workshop.order import ACTIVITIES, WORDS
from plainfit.workshop.slides import QUESTIONS
from plainfit.your_data.bench import Bench
from plainfit.your_data.samples import WITH_A_PROBLEM
from tests.fuzz.running_orders import attempt

RELEASED = ROOT / "tests" / "stored" / "running_orders_1"

GOOD = {"page": '"ball"', "minutes": "2", "headline": '"Bounce"', "question": '"Why?"'}


def order_with(**entries):
    """A running order whose second step has these entries. None leaves one out."""
    steps = [[f"{key} = {value}" for key, value in step.items() if value] for step in (GOOD, GOOD | entries)]
    return reading.own_order("\n[[step]]\n".join(['title = "Mine"', *map("\n".join, steps)]).encode())


def step_named(name):
    return order_with(**dict.fromkeys(GOOD), like=f'"{name}"').steps[1]


def amount(words):
    figure = float(re.search(r"[\d,.]*\d", words)[0].replace(",", ""))
    return figure * (1e9 if "billion" in words else 1e6 if "million" in words else 1)


@pytest.mark.parametrize("name", reading.READY_MADE)
def test_a_ready_made_order_fills_its_time_and_is_complete(name):
    order = reading.own_order(reading.ready_made(name).source.encode())
    assert order.minutes == int(name)
    for step in order.steps:
        assert all(step.words(note) for note in ("say", "click", "misconception"))
        assert step.page in ACTIVITIES or (step.words("question") and step.words("answer"))
        typed = re.sub(r"\{.*?\}", "", " ".join(step.texts[each] for each in WORDS))
        assert not re.search(r"\d", typed), f"Step {step.number} has a typed number, which could go stale."


CLAIMS = {
    "valley": lambda before, after: after("your_slope") == before("best_slope"),
    "learning-rate": lambda before, after: after("last_cost") > 5 * after("first_cost") > 5 * before("last_cost"),
    "cost": lambda before, after: after("covered") > before("covered"),
    "overfitting": lambda before, after: (
        after("training_miss") < before("training_miss") and after("validation_miss") > 3 * before("validation_miss")
    ),
    "tower": lambda before, _: before("tower_actual") < before("tower_predicted") / 2,
    "height": lambda before, _: before("shorter_wins") > 100 / 3 and before("line_miss") > 0.9 * before("average_miss"),
    "cause": lambda _, after: after("allowed_slope") < min(after("allowed_margin"), after("raw_slope") / 10),
    "neighbours": lambda before, after: before("accuracy") > after("accuracy") == after("majority"),
    "survey": lambda before, after: after("cross_validated") >= before("accuracy") > after("accuracy") + 15,
    "hide-the-group": lambda before, after: 0.8 < after("gap") / before("gap") < 1.2,
    "two-kinds-of-fair": lambda before, _: abs(before("first_right") - before("second_right")) <= 5,
    "floor": lambda _, after: after("model_miss") == after("floor") > 0,
    "scribble": lambda _, after: after("confidence") >= 80,
    "search": lambda before, _: before("boolean_plain") < before("learned_plain") < 100,
}


@pytest.mark.parametrize("name", CLAIMS)
def test_the_lesson_bears_out_the_answer_to_each_poll(name):
    step = step_named(name)
    before, after = (step.lesson.facts(step.settings(revealed=revealed)) for revealed in (False, True))
    assert CLAIMS[name](lambda fact: amount(before[fact]), lambda fact: amount(after[fact])), (before, after)


def test_the_spreadsheet_step_has_a_warning_that_its_samples_name_does_not_give_away():
    step = step_named("spreadsheet")
    settings = step.settings(revealed=False)
    bench = Bench.of_sample(settings[step.lesson.by_key["sample"]])
    assert bench.result().warnings
    assert not any(sample.title in bench.source for sample in WITH_A_PROBLEM.values())


def test_facts_are_worked_out_before_and_after_the_reveal():
    step = order_with(set="{ drops = 5 }", reveal="{ drops = 11 }", answer='"{drops} then {after.drops}"').steps[1]
    assert step.words("answer") == "5 then 11"
    assert step.settings(revealed=True).to_query() == {"drops": "11"}


def test_a_borrowed_step_can_be_changed():
    step = order_with(like='"tower"', page=None, question=None).steps[1]
    assert (step.words("headline"), step.minutes) == ("Bounce", 2)
    assert step.choices == step_named("tower").choices


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        ({"page": '"bal"'}, "no page called “bal” here. Did you mean “ball”?"),
        ({"page": '"workshop"'}, "no page called “workshop”"),
        ({"page": None}, "“page” is missing"),
        ({"like": '"towr"'}, "Did you mean “tower”?"),
        ({"minutes": '"two"'}, "“minutes” must be a number"),
        ({"minutes": "nan"}, "“minutes” must be a number"),
        ({"zoom": "80"}, "“zoom” must be a number from 0.5 to 1.5"),
        ({"zoom": "true"}, "“zoom” must be a number"),
        ({"zoom": '"1; color: red"'}, "“zoom” must be a number"),
        ({"anser": '"x"'}, "Did you mean “answer”?"),
        ({"say": "3"}, "“say” must be text"),
        ({"question": f'"{"x" * 201}"'}, "at most 200 characters"),
        ({"set": "{ drop = 5 }"}, "Did you mean “drops”?"),
        ({"set": "{ drops = 500 }"}, "“drops” must be a whole number from 3 to 20, not “500”"),
        ({"reveal": '"yes"'}, "“reveal” must be written like"),
        ({"answer": '"{dorps}"'}, "“ball” has no fact called “dorps”. It has drops,"),
        ({"options": '["Yes"]'}, "must list 2 to 5"),
        ({"options": '["Yes", "Yes"]'}, "are the same"),
        ({"options": '["Yes", "No"]', "question": None}, "need a “question”"),
        ({"options": '["Yes", "No"]', "correct": '"Maybe"'}, "one of the options: Yes or No"),
        ({"page": '"room-data"', "x": '"Age"'}, "“y” is missing"),
        ({"page": '"welcome"', "set": "{ k = 1 }"}, "no entry called “set”"),
    ],
)
def test_a_mistake_names_the_step_and_the_cause(entries, cause):
    with pytest.raises(InputError, match=rf"^Step 2 \(“Bounce”\): .*{re.escape(cause)}"):
        order_with(**entries)


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b'title = "A"\n[[step]]\npage = ball', "Step 1: .*not valid TOML.*line 3"),
        (b'title = "A"', "no steps"),
        (b"\xff\xfe", "UTF-8"),
        (b" " * 200_001, "at most 200 kB"),
        (b"[[step]]\n" * 101, "at most 100 steps"),
    ],
    ids=range(5),
)
def test_a_broken_file_is_refused(raw, cause):
    with pytest.raises(InputError, match=cause):
        reading.own_order(raw)


def test_damaged_files_give_an_order_or_a_refusal():
    chance = random.Random(0)
    for _ in range(500):
        attempt(chance)


def test_the_printouts_come_from_the_running_order():
    order = reading.ready_made("30")
    sheets = printouts.handout(order), printouts.with_answers(order, "https://example.org"), printouts.guide(order)
    handout, both, guide = map(html.unescape, sheets)
    for step in order.steps:
        assert all(step.words(name) in guide for name in WORDS)
        assert step.words("question") in handout or step.page == "questions"
        assert step.words("say") not in both
        if answer := step.words("answer"):
            assert answer in both.partition("Answers, for afterwards")[2]
            assert answer not in handout
    assert all(question in sheet for question in QUESTIONS for sheet in (handout, guide))
    assert ("Unseen penguins" in handout, "Unseen penguins" in both) == (False, True)
    assert "https://example.org/ball?dropped=true&part=tower" in both
    names = re.findall(r' id="([^"]+)"', handout)
    assert {*re.findall(r"url\(#([^)]+)\)", handout)} <= {*names}


@pytest.mark.parametrize("base", ["http://127.0.0.1:8501", "http://localhost:8501", "http://[::1]:8501"])
def test_a_handout_has_no_link_that_works_on_one_computer_only(base):
    assert "<a " not in printouts.with_answers(reading.ready_made("30"), base)


def test_every_step_with_a_chart_has_it_on_paper():
    lessons = [step for step in reading.ready_made("120").steps if step.lesson]
    without = {step.page for step in lessons for shown in (False, True) if not pictures.of(step, revealed=shown)}
    assert without <= {"handwriting", "search"}  # a drawing pad, and lists of passages
    tower = step_named("tower")
    assert ["ball does" in pictures.of(tower, revealed=shown)[0].key for shown in (False, True)] == [
        False,
        True,
    ]


def test_controls_beside_like_join_the_copied_ones():
    def settings(**entries):
        step = order_with(**dict.fromkeys(GOOD) | {"like": '"tower"'} | entries).steps[1]
        return step.settings(revealed=True).to_query()

    assert settings(set="{ tower = 80 }") == {"part": "tower", "tower": "80", "dropped": "true"}
    assert settings(reveal="{ tower = 80 }") == {"part": "tower", "tower": "80", "dropped": "true"}
    assert settings(reveal="{}") == {"part": "tower"}


@pytest.mark.parametrize("file", sorted(RELEASED.iterdir()), ids=lambda file: file.name)
def test_running_orders_written_for_the_first_release_load_whole(file):
    order, tables = reading.own_order(file.read_bytes()), tomllib.loads(file.read_text(encoding="utf-8"))["step"]
    for step, table in zip(order.steps, tables, strict=True):
        assert all(step.texts[name] == table[name] for name in WORDS if name in table)
        assert {control.key for control in step.preset} >= table.get("set", {}).keys()
        assert {control.key for control in step.reveal} >= table.get("reveal", {}).keys()


@pytest.mark.parametrize("name", reading.READY_MADE)
def test_a_stored_link_to_a_step_still_opens_that_step(name):
    then, now = reading.own_order((RELEASED / f"{name}.toml").read_bytes()).steps, reading.ready_made(name).steps
    assert [(step.page, step.preset) for step in now[: len(then)]] == [(step.page, step.preset) for step in then]


def test_a_step_can_say_whether_its_numbers_may_be_negative():
    survey = {"page": '"room-data"', "x": '"Miles from home"', "y": '"Temperature"'}
    assert order_with(**survey).steps[1].negatives == (False, True)
    assert order_with(**survey, negatives="true").steps[1].negatives == (True, True)
    with pytest.raises(InputError, match="true or false"):
        order_with(**survey, negatives='"yes"')


def test_the_example_in_the_docs_loads():
    example = re.search(r"```toml\n(.*?)```", (ROOT / "docs" / "workshop.md").read_text(encoding="utf-8"), re.S)[1]
    order = reading.own_order(example.encode())
    assert order.minutes == 20
    assert amount(order.steps[1].words("answer")) < amount(order.steps[1].words("question"))
