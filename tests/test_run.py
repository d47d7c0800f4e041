"""run.py's set-up, with a stand-in for pip."""

import runpy
import shutil
import subprocess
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
