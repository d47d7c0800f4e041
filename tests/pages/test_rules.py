from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import pytest

from mlcore.teaching.rules.recipes import tagger
from plainfit.lessons.rules import results
from tests.support import open_page, words_on


def press(app, start):
    next(button for button in app.button if button.label.replace("\\", "").startswith(start)).click().run()
    return words_on(app)


@pytest.mark.parametrize(
    ("series", "said"),
    [
        ("2 4 6 8 10", "Next comes 12: add 2 each time."),
        ("1 1 2 3 5", "Next comes 8: add the last two numbers."),
        ("1 2 4", "may be a coincidence"),
        ("3 1 4 1 5 9", "makes no prediction"),
        ("1 2 three", "“three” is not one number"),
    ],
)
def test_series(series, said):
    assert said in words_on(open_page("rules", series=series))


def test_cases_leave_one_rule_and_a_large_claim_breaks_it():
    app = open_page("rules", part="landlord")
    assert "6 rules still fit" in words_on(app)
    assert "4 rules still fit" in press(app, "Add a case")
    press(app, "Add a case")
    assert "One rule is left: capped at one year’s rent." in press(app, "Add a case")
    assert "No rule is left" in press(app, "Try a far larger claim")


def test_the_first_rule_breaks_where_the_tagger_does_not():
    app = open_page("rules", part="recipe")
    assert "All three read this line the same way" in words_on(app)
    words = press(app, "A pinch")
    assert "pinch unit of salt name" in words
    assert "pinch unit of other salt name" in words


def test_few_examples_lose_to_the_patched_rule():
    assert "worse than the patched rule" in words_on(open_page("rules", part="examples", examples=10))


def test_visitors_who_arrive_together_share_one_training(monkeypatch):
    results.trained.clear(300)
    monkeypatch.setattr(tagger, "train", train := Mock(wraps=tagger.train))
    with ThreadPoolExecutor(8) as visitors:
        taggers = set(visitors.map(results.trained, [300] * 8))
    assert len(taggers) == train.call_count == 1
