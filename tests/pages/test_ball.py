from itertools import product

import pytest

from plainfit.lessons.ball import LESSON, results
from tests.support import open_page, words_on

OWN = "100 50\n200 110"  # the best slope is 27,000 / 50,000


def facts(**query):
    settings, problems = LESSON.read({key: str(value) for key, value in query.items()})
    assert not problems
    return LESSON.facts(settings)


def test_typed_drops_worked_by_hand():
    found = facts(own=OWN, own_new="150 78\n50 30", slope=0.5)
    assert (found["best_slope"], found["best_total"], found["your_total"]) == ("0.54", "20", "100")
    assert (found["your_new_miss"], found["machine_new_miss"]) == ("4 cm", "3 cm")
    assert found["result"] == "The machine wins"


@pytest.mark.parametrize(("new", "result"), [("100 50", "You win"), ("100 52", "A draw")])
def test_the_machine_does_not_always_win(new, result):
    assert f"{result} on 1 new drop." in words_on(open_page("ball", part="test", own=OWN, own_new=new, slope=0.5))


def test_typed_drops_replace_the_made_up_ones_until_they_are_cleared():
    app = open_page("ball")
    app.text_area(key="ball.own").set_value(OWN).run()
    assert "2 drops, measured" in words_on(app)
    assert "Your drops" in words_on(app)
    app.sidebar.button[0].click().run()
    assert "8 drops, measured" in words_on(app)


def test_a_typing_mistake_is_named_and_the_picture_stays():
    words = words_on(open_page("ball", own="100 50\n60 120"))
    assert "Line 2 bounces higher than it was dropped" in words
    assert "Made-up drops are shown instead" in words


def test_a_real_ball_is_never_scored_on_made_up_drops():
    words = words_on(open_page("ball", part="test", own=OWN))
    assert "Type 1 to 30 drops" in words
    assert "typical miss" not in words


@pytest.mark.parametrize(("slope", "advice"), [(0.53, "steeper"), (0.54, "at the bottom"), (0.55, "flatter")])
def test_the_way_downhill(slope, advice):
    assert advice in words_on(open_page("ball", part="valley", own=OWN, slope=slope))


@pytest.mark.parametrize(("stride", "arrives"), [("small", False), ("medium", True), ("large", True)])
def test_the_machine_says_whether_it_arrived(stride, arrives):
    words = words_on(open_page("ball", part="learn", own=OWN, stride=stride))
    assert ("slope is 0.54, at the bottom" in words) is arrives
    assert ("still short" in words) is not arrives


def test_the_tower_keeps_its_answer_until_the_drop():
    found = facts()
    assert (found["tower_predicted"], found["tower_actual"]) == ("28 m", "10.1 m")
    before = words_on(open_page("ball", part="tower"))
    assert "10.1 m" not in before
    assert "top speed" not in before
    assert "The model said 28 m. The ball bounced 10.1 m." in words_on(open_page("ball", part="tower", dropped="true"))


def test_without_air_or_error_the_line_holds_from_the_tower():
    found = facts(air="false", error=0)
    assert found["tower_predicted"] == found["tower_actual"] == "29 m"


@pytest.mark.parametrize("batch", range(1, 6))
def test_the_same_rule_as_the_machines_always_draws(batch):
    assert facts(slope=facts()["best_slope"], batch=batch)["result"] == "A draw"


def test_the_machine_is_at_the_bottom_exactly_when_its_slope_reads_the_same():
    for start, shuffle, stride in product(range(0, 101, 5), range(1, 21), ["small", "medium"]):
        settings, _ = LESSON.read({"start": str(start / 100), "shuffle": str(shuffle), "stride": stride})
        trial = results.experiment(settings)
        walk = results.walk(trial, settings)
        same = f"{walk.final[0]:.2f}" == f"{trial.best:.2f}"
        assert trial.is_best(float(walk.final[0])) == same, settings.to_query()


def test_the_bottom_of_the_valley_quotes_the_total_on_the_screen():
    total = (54 - 54.4) ** 2  # the best slope, 0.544, cannot be picked
    assert f"below your {total:.2f}." in words_on(open_page("ball", part="valley", own="100 54.4", slope=0.54))
