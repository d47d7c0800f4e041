import os
import shlex
import signal
import subprocess
import sys

import pytest

from plainfit import ROOT
from plainfit.command.advice import typed
from plainfit.command.answer import answer

PLAIN = ROOT / "tests" / "spreadsheets" / "plain.csv"
COMMAND = [sys.executable, "-m", "plainfit", "fit"]


def test_a_closed_pipe_prints_no_traceback():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, PLAIN], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_ctrl_c_prints_no_traceback(tmp_path):
    os.mkfifo(tmp_path / "slow.csv")
    # A test run in the background would pass on its habit of ignoring Ctrl-C.
    heed = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    command = subprocess.Popen([*COMMAND, tmp_path / "slow.csv"], stderr=subprocess.PIPE, preexec_fn=heed)
    with (tmp_path / "slow.csv").open("w"):  # returns once the command is reading
        command.send_signal(signal.SIGINT)
    assert (command.communicate(timeout=60)[1], command.returncode) == (b"", 130)


def test_a_failed_write_leaves_the_old_file_whole(tmp_path):
    import resource

    (memo := tmp_path / "memo.html").write_text("last month's")
    full = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1_000, 1_000))  # noqa: E731
    quiet = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    done = subprocess.run([*COMMAND, PLAIN, "--report", memo], capture_output=True, preexec_fn=full, env=quiet)
    assert done.returncode == 1 and b"memo.html could not be written" in done.stderr
    assert list(tmp_path.iterdir()) == [memo] and memo.read_text() == "last month's"


@pytest.mark.parametrize(
    ("report", "predictions", "cause"),
    [("out.html", "sub/../out.html", "cannot both write"), ("memo.html", "out.xlsx", "written as CSV")],
)
def test_a_misleading_name_is_refused_and_nothing_is_written(tmp_path, capsys, report, predictions, cause):
    arguments = ["fit", PLAIN, "--report", tmp_path / report, "--predict", PLAIN, tmp_path / predictions]
    assert answer(list(map(str, arguments))) == 1
    assert cause in capsys.readouterr().err and not list(tmp_path.iterdir())


def test_redirected_output_is_utf8_whatever_the_code_page():
    arguments = [ROOT / "data" / "penguins.csv", "--x", "bill_length_mm", "--y", "bill_depth_mm"]
    done = subprocess.run([*COMMAND, *arguments], capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "20.9 − 0.085 × bill_length_mm" in done.stdout.decode("utf-8")


@pytest.mark.parametrize("name", ["Days worked", "Fee ($)", "R&D", "client's", "a>b", "$x `y`", 'the "fee"', "Hours"])
def test_a_printed_name_reaches_the_command_whole(name):
    shell = subprocess.run(["sh", "-c", f"printf %s {typed(name, windows=False)}"], capture_output=True, text=True)
    assert shell.stdout == name and shlex.split(typed(name, windows=False)) == [name]
    assert typed(name, windows=True) in (name if name.isalnum() else "", '"' + name.replace('"', '""') + '"')
