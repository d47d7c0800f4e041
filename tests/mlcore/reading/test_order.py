import pandas as pd
import pytest

from mlcore.reading.frames import as_table
from mlcore.reading.order import has_order


@pytest.mark.parametrize(
    "labels",
    [
        "Strongly disagree,Disagree,Neither agree nor disagree,Agree,Strongly agree,Don't know",
        "Disagree strongly,Somewhat disagree,Neutral,Somewhat agree,Agree strongly",
        "Very dissatisfied,Dissatisfied,Satisfied,Very_Satisfied",
        "Not at all likely,Not likely,Somewhat likely,Very likely,Extremely likely",
        "Very low,Low,Medium,High,Very High",
        "Poor,Fair,Good,Very good,Excellent",
        "Very poor,Poor,Fair,Good,Excellent",
        "Never,Rarely,Sometimes,Often,Always",
        "Mon,Tue,Wed,Thu,Fri",
        "January,February,April,December",
        "Under 18,18 to 24,25 to 64,Over 65",
        "Grade 2,Grade 10,Grade 11",
        "Leeds,London,York",
    ],
)
def test_answers_keep_their_order(labels):
    labels = labels.split(",")
    column = as_table({"Answer": labels[::-1] * 3}).column("Answer")
    assert list(column.labels) == labels
    assert [column.say(value) for value in column.values] == labels[::-1] * 3


def test_an_ordered_categorical_keeps_its_own_order():
    answers = pd.Series(pd.Categorical(["gold", "tin", "silver"] * 2, ["tin", "silver", "gold"], ordered=True))
    assert list(as_table({"Tier": answers}).column("Tier").labels) == ["tin", "silver", "gold"]


@pytest.mark.parametrize(
    ("labels", "ordered"), [("Fair,Good", True), ("Low,High", True), ("18-24,25-34", True), ("Leeds,York", False)]
)
def test_only_a_meaningful_order_is_kept_when_groups_are_listed(labels, ordered):
    assert has_order(labels.split(",")) == ordered
