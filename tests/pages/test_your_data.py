import re

import pytest

import mlcore.analysis.choices
import plainfit.your_data.bench
from mlcore.checks.findings import Remedy
from plainfit import ROOT
from plainfit.server import lockers
from plainfit.your_data import PARTS
from plainfit.your_data.samples import SAMPLES
from tests.support import open_page, words_on

FILES = ROOT / "tests" / "spreadsheets"
SAVED = ROOT / "tests" / "stored" / "choices_1.toml"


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
    assert "+ $239 × Hours" in words_on(app) and "Your file: dollars.csv" in words_on(app)
    assert list(app.query_params) == ["file"] and re.fullmatch("[0-9a-f]{6}", "".join(app.query_params["file"]))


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


def by_the_menu(app, *pages):
    for name in pages:
        app.switch_page(f"../pages/{name}.py").query_params.clear()
        assert not app.run().exception
    return app


def equation(app):
    return re.search(r'pf-equation">(.*?)<', " ".join(each.proto.body for each in app.get("html")))[1]


def own_copy(code):
    return upload(open_page("your-data"), "mine.csv", (ROOT / "data" / "made_up" / f"sample_{code}.csv").read_bytes())


@pytest.mark.parametrize("own", [True, False])
def test_a_curve_survives_a_lesson(own):
    app = own_copy("curved") if own else open_page("your-data", sample="curved")
    straight = equation(app)
    curve = equation(app.select_slider(key="your-data.degree").set_value(2).run())
    assert equation(by_the_menu(app, "ball", "your_data")) == curve != straight


def test_rows_stay_left_out_through_a_change_of_outcome():
    app = go(press(go(own_copy("influential_rows"), "checks"), "Leave out 3 rows"), "line")
    mended = equation(app)
    for outcome in ("Hours", "Fees"):
        app.selectbox(key="outcome").set_value(outcome).run()
    assert equation(app) == mended and "117 rows used" in words_on(app)


def test_there_is_a_way_back_from_a_sample():
    app = own_copy("curved")
    mine = equation(app.select_slider(key="your-data.degree").set_value(3).run())
    app.query_params.clear()
    app.query_params["sample"] = "penguins"
    assert "Sample: Penguins" in words_on(app.run()) and "³" not in equation(app)
    assert equation(press(app, "Back to “mine.csv”")) == mine


def test_undo_outlasts_a_change_of_group_and_goes_back_through_every_remedy():
    app = own_copy("influential_rows")
    first = equation(app)
    press(go(app, "checks"), "Leave out 3 rows")
    (bench,) = lockers.everyones.get(app.session_state["visitor"]).files.values()
    bench.apply(Remedy("Use a curve", {"degree": 2}))
    app.run()
    go(app, "groups").selectbox(key="group").set_value("Hours").run()
    press(press(go(app, "checks"), "Undo “Use a curve”"), "Undo “Leave out 3 rows”")
    assert equation(go(app, "line")) == first


def test_a_file_that_has_gone_is_asked_for_and_no_sample_stands_in():
    for app in (press(own_copy("sound"), "Forget my file"), open_page("your-data", file="0a1b2c")):
        words = words_on(app)
        assert "Your file is no longer here" in words and "Usable" not in words and "mine.csv" not in words
    assert "Your file: dollars.csv" in words_on(upload(app, "dollars.csv"))


@pytest.mark.parametrize("choices_first", [True, False])
def test_saved_choices_apply_to_a_new_export(choices_first):
    files = [("new.csv", (ROOT / "data" / "made_up" / "sample_sound.csv").read_bytes()), ("c.toml", SAVED.read_bytes())]
    app = open_page("your-data")
    for file in files[:: -1 if choices_first else 1]:
        upload(app, *file)
    assert "Your file: new.csv" in words_on(app) and all(each in equation(app) for each in ("e^", "Hours²", "Office"))
    assert app.select_slider(key="your-data.held_back").value == 25


def test_saved_choices_name_a_missing_column_and_change_nothing():
    app = upload(open_page("your-data"), "dollars.csv")
    before = equation(app)
    words = words_on(upload(app, "c.toml", SAVED.read_bytes()))
    assert "The saved choices were not applied" in words and "“Office”" in words and equation(app) == before
