from tests.support import open_page, words_on


def press(app, words):
    assert not next(button for button in app.button if words in button.label).click().run().exception
    return app


def tick_box(app, name):
    return next(box for box in app.checkbox if name in box.label)


def test_one_click_finds_what_was_promised_and_one_more_goes_back():
    app = open_page("your-data", sample="matters", degree=2)
    plain = words_on(app)
    promised = plain.split("would cut the typical miss from ")[1].split(" to ")[1].split(".")[0]
    assert f"its typical miss is {promised}," in words_on(press(app, "Find the best line"))
    assert "best" in app.query_params
    assert words_on(press(app, "Back to the plain line")) == plain


def test_unticking_a_column_searches_without_it_and_the_last_stays_ticked():
    app = open_page("your-data", sample="claims", best="true")
    assert "“Evidence score” matters most" in words_on(app)
    tick_box(app, "Evidence score").uncheck().run()
    assert "“Evidence score”" not in words_on(app)
    assert tick_box(tick_box(app, "Witnesses").uncheck().run(), "Had a lawyer").disabled


def test_every_part_works_with_the_best_line():
    for sample in ("matters", "claims", "filings", "no_pattern"):
        app = open_page("your-data", sample=sample, best="true")
        for part in ("line", "checks", "predict", "groups", "export", "receipt"):
            app.query_params["part"] = part
            assert not app.run().exception


def test_a_personal_column_is_pointed_out_before_the_click():
    assert "It would use “sex”" in words_on(open_page("your-data", sample="penguins"))


def test_another_outcome_starts_from_the_plain_line():
    app = open_page("your-data", sample="matters", best="true")
    app.selectbox("outcome").select("Billable hours").run()
    assert "Billable hours = " in words_on(app) and "best" not in app.query_params
