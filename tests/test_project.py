"""The layout of the project, and what it ships."""

import ast

import pytest

from data.make import files
from plainfit import ROOT

FORBIDDEN = {
    "mlcore": {
        "plainfit",
        "pages",
        "streamlit",
        "altair",
        "pathlib",
        "os",
        "socket",
        "urllib",
        "sklearn",
        "statsmodels",
    },
    "plainfit": {"pages", "tests", "benchmarks", "sklearn", "statsmodels"},
    "pages": {"tests", "benchmarks", "sklearn", "statsmodels", "numpy", "scipy"},
}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield (node.module or "").partition(".")[0]


@pytest.mark.parametrize("package", FORBIDDEN)
def test_imports_run_one_way(package):
    found = {(str(path), name) for path in (ROOT / package).rglob("*.py") for name in imports(path)}
    assert found
    assert not {(path, name) for path, name in found if name in FORBIDDEN[package]}


def test_the_made_up_tables_are_what_their_scripts_make():
    shipped = {path.name: path.read_text(encoding="utf-8") for path in (ROOT / "data" / "made_up").glob("*.csv")}
    assert shipped == files()
