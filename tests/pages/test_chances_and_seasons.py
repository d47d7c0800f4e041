import re

from tests.support import open_page, words_on


def widget(widgets, label):
    return next(each for each in widgets if each.label == label)


def mistakes(app):
    return tuple(map(int, re.search(r"raises (\d+) false alarms? and misses (\d+)", words_on(app)).groups()))


def test_the_cutoff_moves_the_counts_and_the_event_can_be_swapped():
    app = open_page("your-data", sample="claims")
    alarms, misses = mistakes(app)
    widget(app.select_slider, "Flag a case when its chance is at least").set_value(0.2).run()
    assert mistakes(app)[0] > alarms and mistakes(app)[1] < misses
    widget(app.selectbox, "Give the chance of").set_value("Lost").run()
    assert "being “Lost”" in words_on(app) and mistakes(app) == (misses, alarms)


def test_neighbours_can_vote_and_another_outcome_starts_afresh():
    app = open_page("your-data", sample="claims")
    widget(app.selectbox, "Give the chance of").set_value("Lost").run()
    widget(app.selectbox, "Using").set_value("neighbours").run()
    assert "most similar past rows" in words_on(app)
    widget(app.selectbox, "What do you want to predict?").set_value("Evidence score").run()
    assert "Typical miss" in words_on(app)


def test_the_month_can_be_allowed_for_and_dropped_again():
    app = open_page("your-data", sample="filings")
    assert "comes round in a cycle" in words_on(app)
    widget(app.toggle, "Allow for the month").set_value(True).run()
    assert "the month's figure" in words_on(app) and "comes round in a cycle" not in words_on(app)
    widget(app.toggle, "Allow for the month").set_value(False).run()
    assert "comes round in a cycle" in words_on(app)


def test_the_plainest_curve_of_chances_is_not_called_straight():
    assert widget(open_page("your-data", sample="claims").select_slider, "Line or curve").options[0] == "Plain S-curve"


def test_every_part_works_with_a_forecast_from_years_and_months():
    rows = (f"{2015 + at // 12},{at % 12 + 1},{100 + at + at % 12 * 3 + at * at % 5}\n" for at in range(72))
    app = open_page("your-data")
    app.file_uploader[0].set_value(("sales.csv", f"Year,Month,Sales\n{''.join(rows)}".encode(), "text/csv")).run()
    next(button for button in app.button if "Find the best line" in button.label).click().run()
    assert "Lately, each year" in words_on(app)
    for part in ("checks", "predict", "groups", "export", "receipt", "line"):
        app.query_params["part"] = part
        assert not app.run().exception
        assert not app.error
