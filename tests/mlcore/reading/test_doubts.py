"""A value that a person can read is read. Where two readings give different numbers, the reader asks."""

from datetime import date

import numpy as np
import pytest

from mlcore import Ambiguous, read_table
from mlcore.analysis.set_aside import set_aside
from mlcore.reading.encodings import looks
from mlcore.table import to_date
from tests.mlcore.reading.test_cells import NAN, column

AGES = [str(age) for age in range(20, 70, 2)]
CENTS = [f"{700 * row + 1000}.{row + 10}" for row in range(25)]


def day(year, month, number=1):
    return (date(year, month, number) - date(1970, 1, 1)).days


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1 - Very poor", "2", "3", "5 - Excellent"], [1, 2, 3, 5]),
        (["1 = Never", "2 = Rarely", "3 = Often", "9 = Don't know"], [1, 2, 3, NAN]),
        (["Strongly disagree (1)", "Agree (4)", "Neutral (3)"], [1, 4, 3]),
        (["0 (Not at all likely)", "7", "10 (Extremely likely)"], [0, 7, 10]),
        (["1. Poor", "2. Fair", "3. Good"], [1, 2, 3]),
        (["1 Strongly disagree", "3", "5 Strongly agree"], [1, 3, 5]),
        (["12.3 p", "14.5", "11.25 be", ": ", ": c", "9.5 d"], [12.3, 14.5, 11.25, NAN, NAN, 9.5]),
        (["12.3 [p]", "14.5(r)", "11.5[1]", "[x]", "7.5 E", "8"], [12.3, 14.5, 11.5, NAN, 7.5, 8]),
        (["500 Cr", "20.50", "30cr", "Cr 40", "1,200.50 Cr.", "9"], [-500, 20.5, -30, -40, -1200.5, 9]),
        (["7:30", "7.25", "8", "1h 15m", "26:45", "6.5"], [7.5, 7.25, 8, 1.25, 26.75, 6.5]),
        (["7:30", "8:15", "6:45", "7,5"], [7.5, 8.25, 6.75, 7.5]),
        (["9:30 AM", "12:15 pm", "4:45 PM"], [9.5, 12.25, 16.75]),
        (["1 day, 2:30:00", "3:00:00", "2.01:00:00"], [26.5, 3, 49]),
        (["2005-06", "2006-07", "2007-08"], [2005, 2006, 2007]),
        (["1998/99", "1999/00", "2000/2001", "FY2001-02", "FY24"], [1998, 1999, 2000, 2001, 2024]),
        (["2005-06", "2005-07", "2005-08"], [day(2005, 6), day(2005, 7), day(2005, 8)]),
        (["2024M03", "2024-M04", "2024m5"], [day(2024, 3), day(2024, 4), day(2024, 5)]),
        (["2024-W01", "2021-W01", "2024 H2", "3Q24"], [day(2024, 1), day(2021, 1, 4), day(2024, 7), day(2024, 7)]),
        ([f"2023{month:02}" for month in range(8, 13)], [day(2023, month) for month in range(8, 13)]),
        (["Nov-23", "Dec-23", "Jan-24"], [day(2023, 11), day(2023, 12), day(2024, 1)]),
        (["x", "", "X", ""], [1, 0, 1, 0]),
        (["", "✓", "", "✓"], [0, 1, 0, 1]),
        (["Yes", "", "", "yes"], [1, 0, 0, 1]),
        (["12", "99", "45", "99", "87", "3"], [12, 99, 45, 99, 87, 3]),
        (["499", "999", "999", "1299", "999", "799"], [499, 999, 999, 1299, 999, 799]),
    ],
)
def test_it_is_read_with_no_question(cells, values):
    found = column(cells * 2)
    assert found.problem is None
    np.testing.assert_array_equal(found.values, values * 2)


@pytest.mark.parametrize(
    "cell",
    [
        *(
            "2024/01/03 1:00:00 PM GMT+1",
            "2024-01-03T07:00:00-05:00",
            "Jan 3, 2024 7:00 AM EST",
            "2024-01-03 12:00 UTC",
        ),
        *("3 Jan 2024 at 1:00 p.m. CET", "Wed Jan 03 2024 13:00:00 GMT+0100 (CET)", "2024-01-03 17:30:00.000 +0530"),
    ],
)
def test_a_timestamp_with_a_zone(cell):
    assert column([cell] * 3).values[0] == day(2024, 1, 3) + 0.5


def test_numbered_names_stay_labels():
    assert column(["1 - North", "2 - South", "3 - East"] * 3).kind == "category"


@pytest.mark.parametrize(
    ("name", "cells", "answers"),
    [
        ("Monto", ["$ 9.501", "$ 14.916"], {"thousands": 9501, "decimal": 9.501}),
        ("Balance", ["500 DR", "20.5", "30"], {"CR negative": 500, "DR negative": -500}),
        ("Balance", ["500 Dr", "20.5 Cr"], {"CR negative": 500, "DR negative": -500}),
        ("Time", ["45:00", "1:05:00"], {"hours and minutes": 45, "minutes and seconds": 0.75}),
        ("Call minutes", ["45:00", "12:30"], {"hours and minutes": 45, "minutes and seconds": 0.75}),
        ("Age", ["999", *AGES], {"codes as gaps": NAN, "codes as amounts": 999}),
        ("Age", ["99", "99", "99", *AGES], {"codes as gaps": NAN, "codes as amounts": 99}),
        ("Fees", ["-999", "-999", *CENTS], {"codes as gaps": NAN, "codes as amounts": -999}),
        ("Fees", ["9999", "9999", "9999", *CENTS], {"codes as gaps": NAN, "codes as amounts": 9999}),
        ("Score", ["98", "99", *"12345" * 3], {"codes as gaps": NAN, "codes as amounts": 98}),
        ("Score", [*"999", *"12345" * 3], {"codes as gaps": NAN, "codes as amounts": 9}),
        ("Day", ["Jan-03", "Jan-17", "Feb-09"], {"month and day": day(2000, 1, 3), "month and year": day(2003, 1)}),
        ("Day", ["03-Jan", "17-Jan", "09-Feb"], {"month and day": day(2000, 1, 3), "month and year": day(2003, 1)}),
        ("DOB", ["15/03/48", "20/04/61"], {"past years": day(1948, 3, 15), "years 1950 to 2049": day(2048, 3, 15)}),
        (
            "Date",
            ["2024-03-01", "2024-05-01", "13/01/2024"],
            {"day and month swapped": day(2024, 1, 3), "dates as saved": day(2024, 3, 1)},
        ),
    ],
)
def test_each_answer_gives_its_own_value(name, cells, answers):
    doubt = column(cells, name).problem
    assert isinstance(doubt, Ambiguous) and list(doubt.readings) == list(answers)
    for way, value in answers.items():
        found = column(cells, name, readings={name: way})
        assert found.problem is None
        np.testing.assert_equal(found.values[0], value)


def test_a_second_answer_keeps_the_first():
    cells = ["01/02/35", "03/04/48", "05/06/61"]
    second = column(cells, "Born", readings={"Born": "month first"}).problem
    assert to_date(column(cells, "Born", readings={"Born": next(iter(second.readings))}).values[0]) == date(1935, 1, 2)


def test_days_with_no_year_run_on_into_january():
    found = column(["Dec-20", "Dec-30", "Jan-04", "Jan-19"], readings={"Amount": "month and day"})
    assert np.diff(found.values).tolist() == [10, 5, 15]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1251", "Иванов Петрова Сидоров Кузнецова"),
        ("cp1253", "Παπαδόπουλος Γεωργίου Νικολάου Δημητρίου"),
        ("gb18030", "北京公司 上海贸易 广州电子 深圳科技"),
        ("cp1250", "Wałęsa Łódź Dąbrowski Żółć"),
        ("cp1254", "Yılmaz Şahin Çağlar Öztürk"),
        ("mac-roman", "Société Générale Crédit Müller"),
    ],
)
def test_the_assumed_encoding_is_said_and_the_right_one_can_be_picked_by_its_look(encoding, names):
    lines = [f"{name},{row}.5,{row**2}" for row, name in enumerate(names.split() * 3)]
    raw = "\n".join(["Client,Hours,Fees", *lines]).encode(encoding)
    table = read_table(raw)
    assert "which alphabet" in set_aside(table, [])[0]
    assert looks(table.source.telling_words)[encoding].startswith(names.split()[0])
    assert encoding in ("cp1250", "cp1254", "mac-roman") or table.source.encoding == encoding
    assert read_table(raw, encoding=encoding).column("Client").texts()[:4] == names.split()
    assert not set_aside(read_table(raw.decode(encoding).encode()), [])
