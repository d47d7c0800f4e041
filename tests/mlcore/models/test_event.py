import numpy as np
import pytest

from mlcore import analyse
from mlcore.errors import InputError
from mlcore.models.event import as_yes_or_no, has_two_answers
from mlcore.reading.frames import as_table


def column(first, second, name="Result"):
    return as_table({name: [first, first, first, second, second, None]}).column(name)


@pytest.mark.parametrize(
    ("event", "other"),
    [("Yes", "No"), (1, 0), (2, 1), ("TRUE", "FALSE"), ("Won", "Lost"), ("Settled", "Not settled"), ("Paid", "Unpaid")],
)
def test_the_event_is_the_answer_that_reads_as_yes_however_common(event, other):
    for pair in ((event, other), (other, event)):
        found = as_yes_or_no(column(*pair))
        assert [label.lower() for label in found.labels] == [str(other).lower(), str(event).lower()]
        assert found.values[:5].tolist() == [each == event for each in (*[pair[0]] * 3, *[pair[1]] * 2)]
        assert not found.known[5]


def test_otherwise_it_is_the_rarer():
    assert as_yes_or_no(column("M", "F")).labels[1] == "F"
    assert as_yes_or_no(column("F", "M")).labels[1] == "M"


@pytest.mark.parametrize(
    ("pair", "asked", "label"),
    [
        (("Yes", "No"), " no ", "No"),
        ((1.0, 0.0), "0", "0"),
        ((1, 0), "yes", "1"),
        (("Y", "N"), False, "N"),
        ((1, 2), 1.0, "1"),
    ],
)
def test_the_event_can_be_named_loosely(pair, asked, label):
    assert as_yes_or_no(column(*pair), asked).labels[1] == label


def test_an_event_that_is_neither_answer_is_refused():
    with pytest.raises(InputError, match="“Lost” or “Won”, never “Drawn”"):
        as_yes_or_no(column("Won", "Lost"), "Drawn")
    with pytest.raises(InputError, match="never “yes”"):
        as_yes_or_no(column(1, 2), "yes")


def test_three_values_are_not_two():
    assert not has_two_answers(as_table({"a": [0] * 200 + [1, 2]}).column("a"))


def test_yes_and_no_spelled_several_ways_are_two_answers():
    chance = np.random.default_rng(0)
    frame = {"Member": chance.random(200) < 0.5, "Won": chance.random(200) < 0.4}
    typed = {
        name: np.where(yes, chance.choice(["Yes", "Yes", "y", "TRUE"], 200), chance.choice(["No", "No", "N"], 200))
        for name, yes in frame.items()
    }
    clean, messy = (analyse(each, "Member", "Won", event="y") for each in (frame, typed))
    found = messy.predict({"Member": ["Y", "no"]})
    assert found["chance"].tolist() == pytest.approx(clean.predict({"Member": [True, False]})["chance"].tolist())
    assert not found["extrapolating"].any()
