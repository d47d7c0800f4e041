from itertools import permutations, product

import pytest

from mlcore.stats.rates import Rate
from mlcore.teaching.bias.hiring import World, past_staff
from plainfit.kit.rates import Crowd
from plainfit.lessons.bias import LESSON, compas, fair, hide, records, remedies, results
from plainfit.lessons.bias.controls import FIRST
from plainfit.lessons.bias.results import Group
from tests.support import open_page, words_on


@pytest.mark.parametrize(
    ("name", "people", "false_alarms", "misses", "right"),
    [("African-American", 3696, "44.85%", "27.99%", 0.630), ("Caucasian", 2454, "23.45%", "47.72%", 0.591)],
)
def test_a_threshold_of_five_gives_propublicas_figures(name, people, false_alarms, misses, right):
    outcomes = Group(name, 5).outcomes
    assert (outcomes.total, round(outcomes.precision.share, 3)) == (people, right)
    assert (compas.precisely(outcomes.false_alarm_rate), compas.precisely(outcomes.miss_rate)) == (false_alarms, misses)


def test_every_defendant_is_in_a_group_that_can_be_chosen():
    assert sum(Group(name, 5).outcomes.total for name in FIRST.options.values()) == 7214


def test_evening_out_the_mistakes_costs_the_other_kind_of_fair():
    app = open_page("bias", part="fair")
    assert "right about equally often for both groups, but false alarms fall harder on one" in words_on(app)
    next(button for button in app.button if button.label == "Even out the mistakes").click().run()
    assert "right more often for one group, but false alarms fall about evenly" in words_on(app)


def test_facts_move_the_first_groups_line_only_where_the_page_does():
    for part, threshold in (("fair", "7"), ("compas", "5")):
        assert LESSON.facts(LESSON.read({"part": part, "shift": "2"})[0])["first_threshold"] == threshold


@pytest.mark.parametrize("part", ["compas", "fair"])
def test_a_small_group_shows_its_uncertainty(part):
    assert "Only 18 Native American defendants" in words_on(open_page("bias", part=part, first="native-american"))
    assert "Only " not in words_on(open_page("bias", part=part))


def test_a_small_group_is_never_called_alike():
    for (one, other), threshold in product(permutations(FIRST.options.values(), 2), range(2, 11)):
        if {one, other} & {"Asian", "Native American"}:
            groups = Group(one, threshold), Group(other, threshold)
            said = " ".join([*compas.on_false_alarms(*groups), *fair.on_fairness(*groups)])
            assert not any(claim in said for claim in ("are close", "equally often", "about evenly")), said


def test_a_small_crowd_is_drawn_person_by_person():
    assert Crowd("", "", Rate(3, 8)).wronged() == [True] * 3 + [False] * 5
    assert Crowd("", "", Rate(805, 1795)).wronged() == [True] * 45 + [False] * 55


@pytest.mark.parametrize(
    ("link", "said"),
    [
        ({}, "It learned from records that marked Triangles down."),
        ({"unfair": 0}, "fare about alike"),
        ({"unfair": 0, "triangles": 5}, "It learned from records that left Triangles out."),
        ({"triangles": 0}, "It learned from records that left Triangles out."),
        ({"part": "hide"}, "The postcode stands in for the group"),
        ({"part": "hide", "proxy": 50}, "weighs the exam against experience"),
        ({"part": "more"}, "More data cures luck, not bias"),
        ({"part": "more", "unfair": 0}, "These records are fair"),
        ({"part": "remedies", "remedy": "recheck"}, "This closes the gap"),
        ({"part": "remedies", "remedy": "gather"}, "little or no good"),
        ({"part": "remedies", "remedy": "recheck", "triangles": 0}, "no Triangle records to re-check"),
        ({"part": "remedies", "remedy": "gather", "unfair": 0, "triangles": 5}, "Finding 4,500 more Triangle records"),
    ],
)
def test_the_takeaway_follows_the_dials(link, said):
    words = words_on(open_page("bias", **link))
    assert said in words
    assert "Made-up data" in words


def test_a_gap_from_fair_records_is_put_down_to_luck():
    reasons = {records.on_records(World(30, seed=seed), "all")[1] for seed in range(21)}
    assert any("luck" in reason for reason in reasons)
    assert not any("learned from" in reason for reason in reasons)


def test_marking_down_is_blamed_only_if_somebody_was_marked_down():
    blamed = set()
    for seed in range(21):
        past = World(100, triangles=0.05, marked_down=0.3, giveaway=0.95, seed=seed)
        staff, recorded = past_staff(past)
        if "learned from" in (reason := records.on_records(past, "all")[1]):
            blamed.add(("marked Triangles down" in reason, bool((staff.able != recorded).any())))
    assert blamed == {(True, True), (False, False)}


@pytest.mark.parametrize(
    ("past", "remedy", "said"),
    [
        (World(1000, 0.05, 0, 0.7, 16), "hide", "This widens the gap. It goes from 21 in 100 to 26 in 100."),
        (
            World(300, 0.1, 0, 0.5, 1),
            "gather",
            "This turns the gap against the other group. It goes from 21 in 100 to 5 in 100 the other way.",
        ),
    ],
)
def test_a_remedy_that_backfires_says_so(past, remedy, said):
    assert " ".join(remedies.on_remedy(past, remedy)) == said


def test_a_gap_that_goes_with_the_postcode_is_not_put_down_to_the_exam():
    assert hide.on_hiding(World(1000, 0.5, 0.3, 0.7, 5))[1] == "Without the postcode too, it is 3 in 100."


def test_one_yardstick_serves_every_setting():
    level = 100 * (1 - results.outcome(World(10_000), "all").accuracy)
    for giveaway, seed, columns in product((0.5, 1), (0, 20), ("all", "blind")):
        unbiased = results.outcome(World(100_000, giveaway=giveaway, seed=seed), columns)
        assert unbiased.turned_away == pytest.approx((level, level), abs=1)
