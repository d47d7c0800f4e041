"""What carries over, and what does not, from one question, outcome or browser to another."""

import gc
import random
import re

import pytest
from streamlit.runtime.state.common import TESTING_KEY

import mlcore
from mlcore.analysis.choices import Choices
from mlcore.analysis.saved_choices import from_toml, to_toml
from mlcore.table import Table
from plainfit import ROOT
from plainfit.your_data.bench import Bench
from plainfit.your_data.controls import FILE
from tests.pages.test_your_data import go, press, upload
from tests.support import open_page, words_on

MATTERS = (ROOT / "data" / "made_up" / "matters.csv").read_bytes()


def ask(app, question):
    assert not app.button_group(key="your-data.question").set_value(question).run().exception
    return app


def loans():
    """Refusals are so rare that nobody's chance reaches a half."""
    chance, lines = random.Random(0), ["Debt,Branch,Sex,Refused"]
    for _ in range(900):
        debt = chance.randrange(100)
        refused = "Yes" if chance.random() < 0.02 + debt / 500 else "No"
        lines.append(f"{debt},{chance.choice(['East', 'West'])},{chance.choice(['Male', 'Female'])},{refused}")
    return "\n".join(lines).encode()


def test_the_search_stays_with_predicting_and_is_found_again():
    app = press(upload(open_page("your-data"), "mine.csv", MATTERS), "Find the best line")
    best = words_on(app)
    assert not ask(app, "compare").checkbox and "best" not in app.query_params
    assert words_on(ask(app, "predict")) == best


def test_a_remedy_does_not_follow_to_where_it_could_not_be_undone():
    app = press(open_page("your-data", sample="curved", part="checks"), "curve")
    assert "degree" in app.query_params
    app.selectbox("outcome").select("Hours").run()
    assert "degree" not in app.query_params
    app.selectbox("outcome").select("Fees").run()
    assert "degree" in app.query_params and "degree" not in ask(app, "compare").query_params


def test_an_input_that_plainfit_chose_is_chosen_again_for_another_outcome():
    chance = random.Random(0)
    rows = [(chance.random(), chance.random()) for _ in range(60)]
    lines = [f"{a:.3f},{b:.3f},{b + chance.random() / 2:.3f},{a + chance.random() / 2:.3f}" for a, b in rows]
    app = upload(open_page("your-data"), "mine.csv", "\n".join(["Hours,Miles,Travel,Fees", *lines]).encode())
    assert app.multiselect("inputs").value == ["Hours"]
    assert app.selectbox("outcome").select("Travel").run().multiselect("inputs").value == ["Miles"]


def test_a_file_with_no_predictions_in_it_is_asked_which_column_to_check():
    words = words_on(ask(open_page("your-data"), "audit"))
    assert "Choose the one to check" in words and "Can I rely" not in words


def test_a_check_with_no_outcome_is_refused_for_its_own_reason():
    with pytest.raises(mlcore.InputError, match="“Sex”"):
        mlcore.audit({"Score": range(40), "Sex": ["F"] * 40}, "Score", group="Sex")


def test_groups_open_on_people_and_a_cutoff_that_flags_nobody_is_not_called_even():
    app = go(upload(open_page("your-data"), "loans.csv", loans()), "groups")
    assert app.selectbox("group").value == "Sex"
    assert "flags nobody" in words_on(app) and "No clear gap" not in words_on(app)
    assert "False alarms run at" in words_on(press(app, "the overall rate"))


def test_a_shared_link_asks_for_a_copy_of_the_file_and_applies_its_settings():
    app = open_page("your-data", file=FILE.for_others("a1b2c3"), degree=2)
    assert "This link needs a spreadsheet" in words_on(app) and "Fees" not in words_on(app)
    assert "× Hours²" in words_on(upload(app, "dollars.csv"))


def test_a_reading_that_ruins_the_file_leads_back_to_the_receipt():
    app = go(upload(open_page("your-data"), "mine.csv", MATTERS), "receipt")
    app.selectbox("read delimiter").set_value("|").run()
    assert press(go(app, "line"), "Change how the file is read").selectbox("read delimiter").value == "|"


def test_saved_choices_for_a_comparison_need_no_inputs_of_a_prediction():
    request = from_toml(to_toml(Bench.of_sample("pay").choices)).request
    assert not request.x and (request.group, len(request.allow_for)) == ("Sex", 3)


def test_nothing_of_a_file_stays_once_it_is_forgotten():
    raw = loans().replace(b"Debt", b"Quokka debt").replace(b"East", b"Quokka East")
    app = press(upload(open_page("your-data"), "Quokka.csv", raw), "Find the best line")
    upload(go(app, "predict"), "Quokka new.csv", raw, zone=1)
    for part in ("groups", "export", "receipt", "line"):
        go(app, part)
    press(ask(ask(app, "audit"), "compare"), "Forget my file")
    del app.session_state[TESTING_KEY]  # where AppTest itself keeps each widget's format_func
    assert not re.findall(".{,60}Quokka", repr(app.session_state._state._state))
    gc.collect()
    assert not [each for each in gc.get_objects() if type(each) is Table and "Quokka debt" in each.by_name]


CURVED = (ROOT / "data" / "made_up" / "sample_curved.csv").read_bytes()


def with_a_curve():
    return press(go(upload(open_page("your-data"), "curved.csv", CURVED), "checks"), "Use a curve")


def test_a_quick_second_click_does_not_undo_the_first():
    app = with_a_curve()
    app.select_slider(key="your-data.degree").set_value(1)  # as a browser still has it
    app.button_group(key="your-data.part").set_value("line").run()
    assert app.select_slider(key="your-data.degree").value == 2 and "Hours²" in words_on(app)


def test_moving_a_control_back_undoes_its_remedy():
    app = with_a_curve().select_slider(key="your-data.degree").set_value(1).run()
    labels = [button.label for button in app.button]
    assert "Use a curve" in labels and not [label for label in labels if "Undo" in label]


def test_a_quick_click_after_a_new_file_does_not_bring_back_the_old_files_choices():
    app = upload(open_page("your-data"), "curved.csv", CURVED).toggle(key="your-data.log_y").set_value(True).run()
    upload(app, "matters.csv", MATTERS).toggle(key="your-data.log_y").set_value(True)
    app.button_group(key="your-data.part").set_value("predict").run()
    assert not app.toggle(key="your-data.log_y").value


def test_rows_stay_out_through_another_spelling_and_a_look_at_another_sheet():
    for name, there, back in (
        ("enc_cp1250.csv", {"encoding": "cp1250"}, {}),
        ("stray_other_sheet.xlsx", {"sheet": "Old"}, None),
    ):
        bench = Bench(name, (ROOT / "tests" / "awkward" / name).read_bytes())
        bench.read(lambda share: None)
        back = {"sheet": bench.sheet.table.source.sheet} if back is None else back
        for change in ({"without_rows": (3, 4)}, there, back):
            bench.choose(**change)
            bench.read(lambda share: None)
        assert bench.choices.request.without_rows == (3, 4)


def test_saved_choices_keep_the_typed_case():
    app = go(upload(open_page("your-data"), "curved.csv", CURVED), "predict")
    app.text_input[0].set_value("41").run()
    upload(app, "choices.toml", to_toml(Choices().but(x=("Hours",), y="Fees", degree=2)))
    assert "“Hours” is 41" in words_on(go(app, "predict"))
