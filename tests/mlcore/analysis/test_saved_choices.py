import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlcore import InputError, read_table
from mlcore.analysis.choices import Choices
from mlcore.analysis.saved_choices import check_columns, from_toml, to_toml
from plainfit import ROOT
from plainfit.command.answer import answer

VERSION_1 = ROOT / "tests" / "stored" / "choices_1.toml"
NAMES = st.text(min_size=1, max_size=12)


def test_version_1_opens_whole():
    assert from_toml(VERSION_1.read_bytes()) == Choices().but(
        x=("Hours", "Office"),
        y="Fees",
        group="Office",
        degree=2,
        log_y=True,
        held_back=0.25,
        shuffle=3,
        coverage=0.8,
        header_row=1,
        delimiter=",",
        readings={"Matter": "text"},
    )


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(NAMES, max_size=3), NAMES, st.integers(1, 10), st.booleans(), st.dictionaries(NAMES, NAMES, max_size=2))
def test_choices_come_back_as_they_were_saved(x, y, degree, intercept, readings):
    choices = Choices().but(x=tuple(x), y=y, degree=degree, intercept=intercept, readings=readings, header_row=0)
    assert from_toml(to_toml(choices)) == choices
    assert from_toml(b"\xef\xbb\xbf" + to_toml(choices).replace(b"\n", b"\r\n")) == choices  # after Notepad


def test_no_rows_or_typed_values_are_saved():
    choices = Choices().but(x=("Hours",), y="Fees")
    assert to_toml(choices.but(without_rows=(4,), keep_rows=(9,), case={"Hours": "71"})) == to_toml(choices)


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"Hours,Fees\n1,2", "not a file of saved choices"),
        (b"\xff\xfe\x00", "not a file of saved choices"),
        (b'y = "Fees"', "not a file of saved choices"),
        (b"version = 2", "newer Plainfit"),
        (b"version = 1\ncolour = 1", "colour"),
        (b'version = 1\nx = "Hours"', "“x” cannot be"),
        (b"version = 1\ndegree = 99", "degree must be"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(raw, cause):
    with pytest.raises(InputError, match=cause):
        from_toml(raw)


def test_every_missing_column_is_named():
    with pytest.raises(InputError, match="use “Office” and “Fees”, which"):
        check_columns(from_toml(VERSION_1.read_bytes()), read_table(b"hours,Billed\n1,2\n2,5\n3,5\n"))


def test_the_command_applies_them_and_options_overrule_them(capsys):
    def fitted(*options):
        assert answer(["fit", str(ROOT / "data" / "made_up" / "sample_sound.csv"), "--json", *options]) == 0
        return json.loads(capsys.readouterr().out)

    spelled_out = "--x Hours --x Office --y Fees --group Office --degree 2 --log-y --held-back 0.25 --shuffle 3"
    assert fitted("--choices", str(VERSION_1)) == fitted(*spelled_out.split())
    assert fitted("--choices", str(VERSION_1), "--x", "Hours")["x"] == ["Hours"]
