"""run.py's set-up, with a stand-in for pip."""

import os
import runpy
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest

from plainfit import ROOT


@pytest.fixture
def clone(tmp_path, monkeypatch):
    for name in ("run.py", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    clone = SimpleNamespace(**runpy.run_path(str(tmp_path / "run.py")), failure=None, installs=[])

    def run(command, **options):
        if "install" in command:
            clone.installs.append(command)
            if clone.failure:
                raise clone.failure

    monkeypatch.setattr(subprocess, "run", run)
    return clone


def test_it_installs_once_and_compiles_nothing(clone):
    clone.install("")
    clone.install("")
    (command,) = clone.installs
    assert "--only-binary=:all:" in command


@pytest.mark.parametrize("failure", [subprocess.CalledProcessError(1, "pip"), OSError("No space left")])
def test_a_failed_set_up_leaves_nothing_and_says_what_to_do(clone, failure):
    clone.failure = failure
    with pytest.raises(SystemExit, match="Connect to the internet"):
        clone.install("")
    assert not clone.ENVIRONMENT.exists()


def test_an_interrupted_set_up_leaves_nothing(clone):
    clone.failure = KeyboardInterrupt()
    with pytest.raises(KeyboardInterrupt):
        clone.install("")
    assert not clone.ENVIRONMENT.exists()


def test_a_failed_extra_leaves_the_app_working(clone):
    clone.install("")
    clone.failure = subprocess.CalledProcessError(1, "pip")
    with pytest.raises(SystemExit):
        clone.install("meaning")
    clone.install("")
    assert len(clone.installs) == 2


def test_it_sets_up_again_when_its_python_has_gone(clone):
    clone.install("")
    clone.PYTHON.unlink()
    clone.install("")
    assert clone.PYTHON.exists() and len(clone.installs) == 2


@pytest.mark.skipif(sys.platform == "win32", reason="It is a POSIX script")
def test_the_mac_launcher_passes_over_a_python_that_does_not_run(tmp_path):
    folder = tmp_path / "my folder"
    folder.mkdir()
    for launcher in ROOT.glob("*.command"):
        shutil.copy(launcher, folder)
    (folder / "run.py").write_text("import sys; print(*sys.argv)")
    (tmp_path / "python3.13").symlink_to(shutil.which("false"))
    (tmp_path / "python3.14").symlink_to(sys.executable)
    path = os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    assert subprocess.check_output([folder / "Start a room (Mac).command"], env=path, text=True) == "run.py --room\n"
