import pytest

from tests.support import open_page, words_on


def pick(app, label, value):
    widgets = [*app.selectbox, *app.multiselect, *app.select_slider]
    next(each for each in widgets if each.label == label).set_value(value).run()
    assert not app.exception
    return words_on(app)


def ask(app, question):
    assert not app.button_group(key="your-data.question").set_value(question).run().exception
    return words_on(app)


@pytest.mark.parametrize("sample", ["sound", "claims", "penguins"])
def test_any_table_can_be_asked_either_question(sample):
    app = open_page("your-data", sample=sample)
    before = words_on(app)
    assert "Can I rely on this comparison?" in ask(app, "compare")
    words = ask(app, "audit")
    if sample == "sound":  # nothing in it could be a prediction of fees, so no column is guessed
        words = pick(app, "What do you want to check?", "Hours")
    assert "Questions for the vendor" in words
    assert ask(app, "predict") == before


def test_the_gap_follows_what_is_allowed_for():
    app = open_page("your-data", sample="pay")
    assert "about $1,840 lower for “Women”" in words_on(app)
    assert "about $9,230 lower for “Women”" in pick(app, "Allow for", [])
    assert "about $9,230 higher for “Men”" in pick(app, "Set the others against", "Women")
    assert "Women, Regional" in pick(app, "Split each group by", "Office")
    assert "The share where “Office” is" in pick(app, "What do you want to compare?", "Office")
    assert "Say which one to count" in pick(app, "What do you want to compare?", "Grade")
    assert "“Grade” is “4 Director”" in pick(app, "The answer to count", "4 Director")


def test_compas_follows_its_cutoff_and_can_do_without_outcomes():
    app = open_page("your-data", sample="compas")
    assert "44.8% for “African-American” against 23.5%" in words_on(app)
    assert "15.8% for “African-American”" in pick(app, "Flag a score of at least", 8.0)
    assert "screening rule of thumb" in pick(app, "What really happened", "")
    assert "False alarms run" not in words_on(app)
    assert "Can I predict" in ask(app, "predict")
    app.query_params["part"] = "groups"
    assert "False alarms run at 34.3% for “African-American”" in words_on(app.run())
