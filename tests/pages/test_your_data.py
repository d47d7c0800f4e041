import pytest

import mlcore.analysis.choices
import plainfit.your_data.bench
from plainfit import ROOT
from plainfit.your_data import PARTS
from plainfit.your_data.samples import SAMPLES
from tests.support import open_page, words_on

FILES = ROOT / "tests" / "spreadsheets"


def upload(app, name, raw=None, zone=0):
    return (
        app.file_uploader[zone].set_value((name, (FILES / name).read_bytes() if raw is None else raw, "text/csv")).run()
    )


def press(app, words):
    return next(button for button in app.button if words in button.label.replace("\\", "")).click().run()


def go(app, part):
    app.query_params["part"] = part
    assert not app.run().exception
    return app


@pytest.mark.parametrize("sample", SAMPLES)
def test_every_part_of_every_sample(sample):
    app = open_page("your-data", sample=sample)
    for part in PARTS:
        assert SAMPLES[sample].credit in words_on(go(app, part))


def test_an_upload_is_fitted_with_no_further_click_and_stays_out_of_the_link():
    app = upload(open_page("your-data", sample="curved", degree=3), "dollars.csv")
    assert "+ $239 × Hours" in words_on(app) and "dollars.csv. 26 rows used" in words_on(app)
    assert not app.query_params


def test_a_refused_file_leaves_the_previous_work():
    app = upload(open_page("your-data"), "dollars.csv")
    for name, raw, cause in (("pdf_renamed.csv", None, "PDF"), ("flat.csv", b"a,b\n1,2\n1,3\n1,5\n1,9\n", "constant")):
        words = words_on(upload(app, name, raw))
        assert cause in words and "+ $239 × Hours" in words


def test_an_ambiguous_column_gets_one_question():
    app = upload(open_page("your-data"), "ambiguous_comma.csv")
    assert "One question about “Fees”" in words_on(app)
    assert "Fees = 1,280 + 193 × Hours" in words_on(press(app, "thousands"))


def test_moving_a_control_never_reads_the_file_again(monkeypatch):
    app = upload(open_page("your-data"), "dollars.csv")
    monkeypatch.delattr(mlcore.analysis.choices, "read_table")
    app.select_slider(key="your-data.degree").set_value(2).run()
    app.selectbox(key="outcome").set_value("Hours").run()
    assert not app.exception and "× Fees²" in words_on(app)


def test_a_remedy_shows_before_and_after_and_can_be_undone():
    app = press(open_page("your-data", sample="influential_rows", part="checks"), "Leave out 3 rows")
    assert "Usable." in words_on(app) and "Rows 120 117" in words_on(app)
    assert "Don't rely on it." in words_on(press(app, "Undo"))


def test_the_receipt_can_be_overruled():
    app = go(upload(open_page("your-data"), "total_row.csv"), "receipt")
    assert "Left out row 28: a total" in words_on(app)
    app.text_input(key="keep rows").set_value("28").run()
    app.text_input(key="drop rows").set_value("2-4").run()
    assert "row 28" not in words_on(app) and "rows 2–4: left out by you" in words_on(app)
    app.number_input(key="read header").set_value(0).run()
    assert "There is no header row" in words_on(app) and "Column 3" in words_on(app)


def test_a_typed_value_outside_the_data_is_flagged():
    app = open_page("your-data", part="predict")
    assert "extrapolation" not in words_on(app)
    assert "This is extrapolation" in words_on(app.text_input[0].set_value("1,000").run())
    assert "needs a number" in words_on(app.text_input[0].set_value("lots").run())


def test_a_file_of_new_cases():
    app = upload(open_page("your-data", part="predict"), "new.csv", b"Matter,Hours\nA,20\nB,900\nC,35\n", zone=1)
    assert "has 3 cases" in words_on(app) and "1 case: “Hours” is above the highest" in words_on(app)


def test_a_group_column_that_stops_being_usable_is_dropped():
    bench = plainfit.your_data.bench.Bench.of_sample("sound")
    bench.choose(group="Office")
    bench.read_as("Office", "text")
    bench.read(lambda share: None)
    assert bench.result().request.group is None


def test_a_file_that_is_no_table_is_not_offered_another_reading():
    app = upload(open_page("your-data"), "pdf_renamed.csv")
    assert "is a PDF" in words_on(app) and not any("Change how" in button.label for button in app.button)
