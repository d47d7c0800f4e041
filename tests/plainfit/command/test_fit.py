import json
import os
import re
import shlex
import subprocess
import sys

import pytest

from mlcore import analyse, read_table
from plainfit import ROOT
from plainfit.command.answer import answer

FILES = ROOT / "tests" / "spreadsheets"
PLAIN = FILES / "plain.csv"


@pytest.fixture
def run(capsys):
    def command(*arguments):
        status = answer(["fit", *map(str, arguments)])
        return status, *capsys.readouterr()

    return command


def test_json_is_the_analysis_as_a_dictionary(run):
    status, out, err = run(PLAIN, "--json")
    assert (status, err) == (0, "")
    assert json.loads(out) == analyse(read_table(PLAIN.read_bytes()), ["Hours"], "Fees").to_dict()


def test_each_case_gets_a_prediction_and_far_ones_are_flagged(run):
    _, out, _ = run(PLAIN, "--at", "hours=10", "--at", "Hours=500", "--json")
    result = json.loads(out)
    near, far = result["predictions"]
    assert near["prediction"] == pytest.approx(result["intercept"] + 10 * result["coefficients"]["Hours"])
    assert (near["extrapolating"], far["extrapolating"]) == (False, True)
    assert "This is extrapolation" in run(PLAIN, "--at", "Hours=500")[1]


def test_an_ambiguity_names_the_flag_that_settles_it(run):
    status, out, err = run(FILES / "ambiguous_comma.csv")
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert "--read Fees=thousands or --read Fees=decimal" in err
    _, out, _ = run(FILES / "ambiguous_comma.csv", "--read", "Fees=thousands", "--json")
    assert json.loads(out)["coefficients"]["Hours"] == pytest.approx(192.510392)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([FILES / "nowhere.csv"], "No such file"),
        ([FILES], "directory"),
        ([FILES / "pdf_renamed.csv"], "PDF"),
        ([PLAIN, "--y", "Fee"], "Did you mean “Fees”"),
        ([PLAIN, "--at", "Fees=3"], "not an input"),
        ([PLAIN, "--at", "Hours=3", "--coverage", "90"], "--coverage"),
        ([PLAIN, "--report", "memo.pdf"], ".html"),
        ([PLAIN, "--report", PLAIN], "being read"),
    ],
)
def test_a_refusal_is_one_message_on_standard_error(run, arguments, cause):
    status, out, err = run(*arguments)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert cause in err


def test_a_category_is_classified(run):
    _, out, _ = run(ROOT / "data" / "penguins.csv", "--y", "species", "--x", "bill_length_mm", "--group", "sex")
    assert (
        "for always guessing “Adelie”" in out and "was taken for" in out and re.search(r"female +165 +wrong for", out)
    )


def test_reports_and_predictions_are_written(run, tmp_path):
    assert run(PLAIN, "--report", tmp_path / "m.html", "--predict", PLAIN, tmp_path / "p.csv")[0] == 0
    assert run(PLAIN, "--report", tmp_path / "m.xlsx")[0] == 0
    assert "Predicting Fees from Hours" in (tmp_path / "m.html").read_text(encoding="utf-8")
    assert read_table((tmp_path / "p.csv").read_bytes()).column("prediction").known.sum() == 17
    assert read_table((tmp_path / "m.xlsx").read_bytes()).source.sheets == ("Predict", "Steps", "Model", "About")


def test_a_cell_cannot_drive_the_terminal(run, tmp_path):
    (tmp_path / "odd.csv").write_bytes(PLAIN.read_bytes().replace(b"Hours", b"Hours\x9b2J".decode("latin-1").encode()))
    status, out, _ = run(tmp_path / "odd.csv")
    assert status == 0 and "\x9b" not in out


def test_it_runs_on_an_ascii_terminal_without_the_slow_libraries():
    command = [sys.executable, "-X", "importtime", "-m", "plainfit", "fit", PLAIN]
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert done.returncode == 0 and "Fees = " in done.stdout
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "numpy" in imported and not imported & {"pandas", "streamlit", "scipy.stats", "scipy.spatial", "openpyxl"}


@pytest.mark.parametrize(("code", "inputs"), [("curved", ["Hours"]), ("collinear", ["Hours", "Days worked"])])
def test_the_options_offered_with_a_warning_remove_it(run, code, inputs):
    file = ROOT / "data" / "made_up" / f"sample_{code}.csv"
    _, out, _ = run(file, "--y", "Fees", *(f"--x={name}" for name in inputs))
    options = shlex.split(out.partition(": fit with ")[2].splitlines()[0])
    assert code not in [each["code"] for each in json.loads(run(file, *options, "--json")[1])["warnings"]]


def test_the_assumed_encoding_is_said_with_how_the_names_look_in_others(run):
    _, out, _ = run(ROOT / "tests" / "awkward" / "enc_mac_roman.csv")
    assert "read as Western European" in out and "--encoding mac-roman gives “Durée" in out


def test_a_doubt_about_the_new_cases_can_be_answered(run, tmp_path):
    (new := tmp_path / "new.csv").write_text("Docs,Rate\n1.200,2.5\n")
    arguments = ROOT / "tests" / "awkward" / "predict_de_train.csv", "--predict", new, tmp_path / "out.csv"
    status, _, err = run(*arguments)
    assert status == 1 and "--read-new Docs=thousands" in err
    assert run(*arguments, "--read-new", "Docs=thousands")[0] == 0
    assert ",3561," in (tmp_path / "out.csv").read_text(encoding="utf-8")


def test_an_equals_sign_may_be_in_a_name_or_a_value(run, tmp_path):
    rows = [f"{'a=b' if row % 2 else 'other'},{row % 7},{10 * (row % 2) + 2 * (row % 7)}" for row in range(28)]
    (tmp_path / "odd.csv").write_text("\n".join(["Kind,n=1,Fee", *rows]))
    options = "--x Kind --x n=1 --y Fee --at Kind=a=b --at n=1=3 --json"
    assert json.loads(run(tmp_path / "odd.csv", *options.split())[1])["predictions"][0]["prediction"] == pytest.approx(
        16
    )
