import io
import re

import pandas as pd

from tests.support import open_page, real, words_on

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


def upload(raw, name="clauses.csv"):
    app = open_page("search", part="own")
    app.file_uploader[0].set_value((name, raw, "application/octet-stream")).run()
    assert not app.exception
    return app


def first_result(app):
    return re.search(r"\b1\. (\w+)", words_on(app))[1]


def test_it_opens_on_the_definition_that_boolean_search_misses():
    words = words_on(open_page("search"))
    assert "Boolean search misses the passage that defines adequate protection. The other puts it at number 2." in words
    assert "Teaching text, not law" in words


def test_a_malformed_query_is_explained_and_the_other_search_still_answers():
    words = words_on(open_page("search", query="(lease AND"))
    assert "AND needs a word after it" in words
    assert "2. Adequate protection" in words


def test_associations():
    assert "“car” goes with vehicle" in words_on(open_page("search", part="words", word="car"))
    assert "“jail” is in no passage" in words_on(open_page("search", part="words", word="jail"))


def test_a_mark_retrains_the_ranking_for_one_visitor_and_can_be_taken_back():
    app = open_page("search", part="teach")
    before = first_result(app)
    key = [button.key for button in app.button if button.label == "Helpful"][-1]
    app.button(key).click().run()
    assert first_result(app) == "Jobs" != before
    assert "up from 5" in words_on(app)
    assert list(app.query_params) == ["part"]
    assert first_result(open_page("search", part="teach")) == before
    app.text_input("search.teach").set_value("could I be sacked").run()
    assert first_result(app) == "Jobs"
    next(button for button in app.button if button.label == "Forget my marks").click().run()
    assert "No passage has any of these words" in words_on(app)


def test_own_passages_stay_text_and_stay_private():
    app = upload(CLAUSES.to_csv(index=False).encode())
    app.text_input("search_own_question").set_value("may I keep a dog").run()
    markup = " ".join(element.proto.body for element in app.get("html"))
    assert "1. 9.1 · <b>Pets</b>" in words_on(app)
    assert "<img src=x" not in markup
    assert list(app.query_params) == ["part"]
    assert "clauses.csv" not in words_on(open_page("search", part="own"))


def test_a_workbook_loads_and_its_columns_can_be_changed():
    workbook = io.BytesIO()
    CLAUSES.to_excel(workbook, index=False)
    app = upload(workbook.getvalue(), "clauses.xlsx")
    assert [box.value for box in app.selectbox] == ["Wording", "Heading", "Clause"]
    app.text_input("search_own_query").set_value("roof").run()
    assert "1 match for roof" in words_on(app)
    app.selectbox[0].set_value("Heading").run()
    assert "0 matches for roof" in words_on(app)
    app.selectbox[0].set_value("Wording").run()
    assert "1 match for roof" in words_on(app)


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
