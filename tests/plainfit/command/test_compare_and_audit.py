import json
import shlex

import pytest

import mlcore
from mlcore.analysis.choices import Choices
from mlcore.analysis.saved_choices import to_toml
from plainfit import ROOT
from plainfit.command.answer import answer
from plainfit.your_data.samples import SAMPLES, contents

PAY = ROOT / "data" / "made_up" / "pay.csv"


@pytest.fixture
def run(capsys):
    return lambda *arguments: (answer([*map(str, arguments)]), *capsys.readouterr())


@pytest.fixture
def compas(tmp_path):
    (path := tmp_path / "compas.csv").write_bytes(contents(SAMPLES["compas"].file))
    return path


def test_compare_prints_what_python_returns(run):
    flags = ["--y", "pay ($)", "--group", "Sex", "--group", "Office", "--allow-for", "Grade", "--log-y"]
    status, out, _ = run("compare", PAY, *flags, "--reference", "Women, City", "--json")
    table = mlcore.read_table(PAY.read_bytes())
    result = mlcore.compare(table, "Pay ($)", ["Sex", "Office"], "Grade", reference="Women, City", log_y=True)
    assert (status, json.loads(out)) == (0, result.to_dict())


def test_an_audit_writes_a_memo_that_ends_on_questions(run, compas, tmp_path):
    flags = ["--score", "COMPAS score", "--outcome", "Re-arrested", "--group", "Race", "--cutoff", 8]
    status, out, _ = run("audit", compas, *flags, "--report", tmp_path / "memo.html")
    memo = (tmp_path / "memo.html").read_text(encoding="utf-8")
    assert (status, memo.count("<svg")) == (0, 3)
    assert all("Questions for the vendor" in each and "A cut-off of 8 gives" in each for each in (out, memo))
    assert run("audit", compas, *flags, "--report", tmp_path / "model.xlsx")[0] == 1


def test_a_remedy_can_be_typed_as_it_is_printed(run, compas):
    out = run("audit", compas, "--score", "COMPAS score", "--outcome", "Re-arrested", "--cutoff", 50)[1]
    flags = out.partition("Move the cut-off: audit with ")[2].partition("\n")[0]
    assert json.loads(run("audit", compas, *shlex.split(flags), "--json")[1])["cutoff"] == 5


def test_saved_choices_stand_in_for_the_flags(run, compas, tmp_path):
    sample = SAMPLES["compas"]
    (saved := tmp_path / "choices.toml").write_bytes(to_toml(Choices().but(y=sample.y, **sample.choices)))
    found = json.loads(run("audit", compas, "--choices", saved, "--cutoff", 7, "--json")[1])
    assert (found["rows_used"], found["cutoff"], len(found["groups"])) == (7_214, 7, 6)


def test_the_groups_are_never_guessed(run, capsys):
    with pytest.raises(SystemExit):
        run("compare", PAY, "--y", "Pay ($)")
    assert "--group must be given" in capsys.readouterr().err
