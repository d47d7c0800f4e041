import csv
import io
import re
from html.parser import HTMLParser

import numpy as np
import pandas as pd
import pytest

from mlcore import analyse, read_table
from plainfit.report.cells import csv_bytes, predictions_csv
from plainfit.report.memo import memo
from plainfit.report.sections import Report

HOSTILE = ["=1+1", "<b>Fees</b>", "{=2+2}", "</svg><script>alert(1)</script>"]


def matters(rows=90, seed=0):
    chance = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "=1+1": chance.uniform(5, 100, rows),
            "Opened": pd.Timestamp("2023-01-01") + pd.to_timedelta(chance.integers(0, 500, rows), "D"),
            "{=2+2}": chance.choice(["=3+3", "York*", HOSTILE[3]], rows),
        }
    )
    frame["<b>Fees</b>"] = (900 + 200 * frame["=1+1"]) * chance.lognormal(0, 0.2, rows) + 2_000 * (
        frame["{=2+2}"] == "=3+3"
    )
    return frame


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.links, self.words = set(), [], ""
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("src", "href") or name.startswith("on")]

    def handle_data(self, data):
        self.words += data


@pytest.mark.parametrize("outcome", ["<b>Fees</b>", "{=2+2}"])
def test_the_memo_stands_alone_and_keeps_text_as_text(outcome):
    analysis = analyse(matters(), ["=1+1", "Opened"], outcome, "{=2+2}" if outcome != "{=2+2}" else None)
    quote = analysis.quote({"=1+1": "500", "Opened": "2023-06-01"}, 0.9)
    page = Page(memo(Report(analysis, "<img src=x>.csv", 0.9, [analysis.estimate(quote)])).decode())
    assert not page.tags & {"script", "img", "link"} and not page.links
    assert {"svg", "circle"} <= page.tags
    for expected in (
        analysis.verdict.reason,
        analysis.sentence,
        quote.answer,
        "extrapolation",
        HOSTILE[3],
        "<img src=x>",
    ):
        assert expected in page.words
    assert all(warning.message in page.words for warning in analysis.warnings)


def rows_of(raw, delimiter=","):
    return list(csv.reader(io.StringIO(raw.decode("utf-8-sig")), delimiter=delimiter))


def test_cells_that_would_run_as_formulas_stay_text():
    cells = ["=1+1", " @SUM(A1)", "+1+cmd", "-2+3", "\t=1", "-1,200.50", "+5%", "plain"]
    written = rows_of(csv_bytes({"=name": cells, "n": [-1.5] * 8}))
    assert [row[0] for row in written] == ["'=name", *(f"'{cell}" for cell in cells[:5]), *cells[5:]]
    assert written[1][1] == "-1.5"


def test_new_cases_come_back_as_typed_with_predictions_and_flags():
    analysis = analyse({"Hours": [1, 2, 3, 4.0], "Fee": [10.5, 20.5, 30.5, 40.5]}, "Hours", "Fee")
    new = read_table(b"Matter;Hours;notes\nA;1,5;x\nB;9,5;y\nC;;z\nD;2;w\n")
    header, *rows = rows_of(predictions_csv(new, analysis.predictions(new)), ";")
    assert header == [
        "Matter",
        "Hours",
        "notes",
        "prediction",
        "low (90% range)",
        "high (90% range)",
        "extrapolating",
        "notes (2)",
    ]
    assert [row[1] for row in rows] == ["1,5", "9,5", "", "2"]
    assert re.fullmatch(r"15,(5|49999+\d*|50000+\d*)", rows[0][3]) and rows[2][3] == ""
    assert [row[6] for row in rows] == ["no", "yes", "no", "no"]
