"""Every lesson has the same files, under its own name."""

import ast

import pytest

from plainfit import ROOT, catalogue

NAMES = [entry.address for entry in (catalogue.START, *catalogue.LESSONS)]
LESSONS = ROOT / "plainfit" / "lessons"


def test_both_packages_have_a_folder_for_each_lesson_and_no_other():
    for package in (LESSONS, ROOT / "mlcore" / "teaching"):
        assert {path.parent.name for path in package.glob("*/__init__.py")} == set(NAMES)


@pytest.mark.parametrize("name", NAMES)
def test_a_lesson_has_the_usual_files_and_one_for_each_part(name):
    parts = catalogue.lesson(name).parts
    found = {path.stem for path in (LESSONS / name).rglob("*.py")}
    assert found - {"pictures"} == {"__init__", "controls", "results", *parts}
    for key, part in parts.items():
        assert (part.show.__module__, part.show.__name__) == (f"plainfit.lessons.{name}.{key}", "show")


@pytest.mark.parametrize("name", NAMES)
def test_a_page_script_only_visits_its_lesson(name):
    script = ast.parse(catalogue.PAGES[name].script.read_text(encoding="utf-8")).body
    assert ast.unparse(script[-1]) == "visit(LESSON)"
    assert all(isinstance(statement, ast.ImportFrom | ast.Expr) for statement in script)


def test_no_part_goes_round_the_page_to_give_its_answer():
    sources = [*LESSONS.rglob("*.py"), *(ROOT / "plainfit" / "your_data").rglob("*.py")]
    assert [path for path in sources if "text.takeaway(" in path.read_text(encoding="utf-8")] == []
