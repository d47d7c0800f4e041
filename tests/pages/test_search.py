import io
import re

import pandas as pd
import pytest

from plainfit import language_model
from plainfit.lessons.search.controls import NEAR_AND_FAR, NEW_WORDING, QUERY, QUESTION
from tests.support import model, open_page, real, words_on

CLAUSES = pd.DataFrame(
    {
        "Clause": ["4.1", "4.2", "9.1"],
        "Heading": ["Rent", "Repairs", "<b>Pets</b>"],
        "Wording": [
            "Rent is due monthly.",
            "The landlord repairs the roof.",
            "No <img src=x> dogs are allowed inside.",
        ],
    }
)


@pytest.fixture(autouse=True)
def without_the_model(request, monkeypatch, tmp_path):
    if "with_the_model" in request.node.name:
        model()
    else:
        monkeypatch.setenv(language_model.SETTING, str(tmp_path))


def upload(raw, name="clauses.csv"):
    app = open_page("search", part="own")
    app.file_uploader[0].set_value((name, raw, "application/octet-stream")).run()
    assert not app.exception
    return app


def workbook(**sheets):
    raw = io.BytesIO()
    with pd.ExcelWriter(raw) as writer:
        for name, frame in sheets.items():
            frame.to_excel(writer, sheet_name=name, index=False)
    return raw.getvalue()


def labelled(widgets, label):
    return next(each for each in widgets if each.label == label)


def first_result(app):
    return re.search(r"\b1\. (\w+)", words_on(app))[1]


def test_it_opens_on_the_definition_that_boolean_search_misses():
    words = words_on(open_page("search"))
    assert "the answer is missing. By words it is number 3, and by meaning number 1." in words
    assert "Teaching text, not law" in words


def test_a_malformed_query_is_explained_and_the_other_search_still_answers():
    words = words_on(open_page("search", query="(lease AND"))
    assert "AND needs a word after it" in words
    assert "3. Adequate protection" in words


def test_associations():
    assert "“car” goes with vehicle" in words_on(open_page("search", part="words", word="car"))
    assert "“jail” is in no passage" in words_on(open_page("search", part="words", word="jail"))


def test_every_example_works_without_a_download():
    app = open_page("search")
    for question in app.selectbox[0].options[::8]:
        app.selectbox[0].set_value(question).run()
        assert "and by meaning number" in words_on(app)
    near, far = (words_on(open_page("search", part="why", why=each)) for each in NEAR_AND_FAR.values())
    assert "has none of your main words" in near and "No passage is near" in far


@pytest.mark.parametrize(("part", "box"), [("compare", "question"), ("why", "why"), ("teach", "teach")])
def test_a_typed_question_says_what_the_download_would_add(part, box):
    words = words_on(open_page("search", part=part, **{box: "may I keep my car"}))
    assert "need the language model" in words and "plainfit download" in words
    assert part == "why" or "The vehicle exemption" in words


def test_own_passages_are_ranked_by_meaning_with_the_model():
    app = upload(CLAUSES.to_csv(index=False).encode())
    labelled(app.text_input, QUESTION.label).set_value("can my puppy live here").run()
    assert re.search(r"No passage has any of these words.*Ranked by meaning.*?1\. 9\.1", words_on(app))


def test_a_long_file_waits_to_be_read_with_the_model(monkeypatch):
    monkeypatch.setattr("plainfit.lessons.search.own._READ_UNASKED", 5)
    app = upload(CLAUSES.to_csv(index=False).encode())
    assert "Nearest in meaning" not in words_on(app)
    labelled(app.button, "Read these passages for meaning").click().run()
    assert "Nearest in meaning" in words_on(app)


def test_a_word_taken_for_another_says_so():
    words = words_on(open_page("search", part="words", word="cars"))
    assert "“car” goes with vehicle" in words
    assert "It takes “cars” for a form of that word." in words


def test_a_mark_that_moves_nothing_is_not_said_to():
    app = open_page("search", part="teach")
    [button for button in app.button if button.label == "Helpful"][-1].click().run()
    assert "Your 1 mark changed the results." in words_on(app)
    app.text_input("search.teach").set_value("is my 401k safe").run()
    assert "Your 1 mark left these results as they were." in words_on(app)


def test_results_that_marks_rule_out_are_not_said_to_be_missing():
    app = open_page("search", part="teach", teach="patent", taught="words", trust=0)
    app.session_state["search_marks"] = {("patent", place): False for place in range(157)}
    assert "Your marks have ruled out every result." in words_on(app.run())


def test_a_mark_retrains_the_ranking_for_one_visitor_and_can_be_taken_back():
    app = open_page("search", part="teach")
    before = first_result(app)
    key = [button.key for button in app.button if button.label == "Helpful"][3]
    app.button(key).click().run()
    assert first_result(app) == "Inheritances" != before
    assert "up from 4" in words_on(app)
    assert list(app.query_params) == ["part"]
    assert first_result(open_page("search", part="teach")) == before
    app.text_input("search.teach").set_value(NEW_WORDING).run()
    assert first_result(app) == "Inheritances"
    next(button for button in app.button if button.label == "Forget my marks").click().run()
    assert first_result(app) != "Inheritances"


def test_own_passages_stay_text_and_stay_private():
    app = upload(CLAUSES.to_csv(index=False).encode())
    labelled(app.text_input, QUESTION.label).set_value("may I keep a dog").run()
    markup = " ".join(element.proto.body for element in app.get("html"))
    assert "1. 9.1 · <b>Pets</b>" in words_on(app)
    assert "<img src=x" not in markup
    assert list(app.query_params) == ["part"]
    assert "clauses.csv" not in words_on(open_page("search", part="own"))


def test_a_workbook_loads_and_its_columns_can_be_changed():
    app = upload(workbook(Lease=CLAUSES), "clauses.xlsx")
    assert [box.value for box in app.selectbox] == ["Wording", "Heading", "Clause"]
    labelled(app.text_input, QUERY.label).set_value("roof").run()
    assert "1 match for roof" in words_on(app)
    app.selectbox[0].set_value("Heading").run()
    assert "0 matches for roof" in words_on(app)
    app.selectbox[0].set_value("Wording").run()
    assert "1 match for roof" in words_on(app)


def test_any_sheet_of_a_workbook_can_be_searched():
    figures = pd.DataFrame({"x": range(20), "y": range(20)})
    rules = pd.DataFrame({"Heading": ["Bins", "Noise"], "Rule": ["Bins go out on Monday.", "No music after ten."]})
    app = upload(workbook(Figures=figures, Lease=CLAUSES, Blank=pd.DataFrame(), House=rules), "flat.xlsx")
    assert "Searching 3 passages from flat.xlsx, sheet “Lease”." in words_on(app)
    for sheet, said in (
        ("Figures", "no words to search"),
        ("Blank", "The sheet “Blank” is empty."),
        ("House", "Searching 2 passages from flat.xlsx, sheet “House”."),
    ):
        labelled(app.selectbox, "Sheet").set_value(sheet).run()
        assert said in words_on(app)
    assert labelled(app.selectbox, "Column with the text").value == "Rule"


def test_own_passages_open_on_a_search_that_finds_something():
    assert "1 match for rent" in words_on(upload(CLAUSES.to_csv(index=False).encode()))


def test_one_column_of_passages_is_enough():
    raw = CLAUSES[["Wording"]].to_csv(index=False).encode()
    assert "Searching 3 passages" in words_on(upload(raw))


def test_a_passage_that_looks_like_a_footnote_is_still_searched():
    raw = b"id,text\n1,Rent is due\n2,Roof is repaired\n3,Dogs are banned\n,Note that this passage has no number\n"
    assert "Searching 4 passages from clauses.csv. Row 1 was read as the column names." in words_on(upload(raw))


def test_a_file_of_numbers_is_refused():
    assert "no words to search" in words_on(upload(b"x,y\n1,2\n3,4\n5,7\n"))


def test_the_bankruptcy_code():
    words = words_on(upload(real("bankruptcy_code.csv").read_bytes()))
    assert "Searching 1,385 passages" in words
    assert re.search(r"\b[123]\. 11 U\.S\.C\. § 361 ", words)
