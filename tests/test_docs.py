"""The examples in the docs run, and their links lead somewhere."""

import re
import shlex
import shutil

import pytest

from mlcore.checks.findings import KINDS
from plainfit import ROOT
from plainfit.command.answer import answer

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.S)


@pytest.fixture
def in_a_clone(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "data", tmp_path / "data")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("example", examples("docs/command.md", "python") + examples("docs/bias.md", "python"))
def test_python_examples(example, in_a_clone):
    assert "assert" in example
    exec(example, {})


def test_command_examples(in_a_clone):
    lines = [line for page in PAGES for example in examples(page, "sh") for line in example.splitlines()]
    commands = [
        found[1]
        for line in lines
        if (found := re.match(r"(?:plainfit|python run.py) ((?:fit|compare|audit) .*)", line))
    ]
    assert {answer(shlex.split(command, comments=True)) for command in commands} == {0}


def test_the_example_lesson_is_quoted_from_a_real_one():
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "plainfit/lessons/chance").glob("*.py"))
    quoted = [example for example in examples("docs/architecture.md", "python") if example in source]
    assert [example.split()[:2] for example in quoted] == [["PARTS", "="], ["def", "show(page:"]]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_warning_is_explained():
    explained = re.findall(r"^\| `(\w+)` \|", (ROOT / "docs" / "warnings.md").read_text(encoding="utf-8"), re.M)
    assert sorted(explained) == sorted(KINDS)
