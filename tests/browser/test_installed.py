"""The wheel, unpacked outside the checkout, with the libraries of the test environment."""

import os
import subprocess
import sys
import zipfile

import pytest
from playwright.sync_api import expect

from harness.driver import marks, serve
from plainfit import ROOT
from tests.support import real


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True)
    wheel = zipfile.ZipFile(next(folder.glob("*.whl")))
    wheel.extractall(folder / "site")
    (entry_points,) = (name for name in wheel.namelist() if name.endswith("entry_points.txt"))
    assert "plainfit = plainfit.command.main:main" in wheel.read(entry_points).decode()
    where = {"cwd": folder, "env": os.environ | {"PYTHONPATH": str(folder / "site")}}
    root = subprocess.check_output([sys.executable, "-c", "import plainfit; print(plainfit.ROOT)"], text=True, **where)
    assert root.startswith(str(folder))
    return where


def test_the_command_prints_the_chapter_11_line(installed):
    arguments = ["fit", real("chapter11_fees.csv"), "--x", "assets_usd", "--y", "fees_usd"]
    printed = subprocess.check_output([sys.executable, "-m", "plainfit", *arguments], text=True, **installed)
    assert "$16.2 million + 0.677% of assets" in printed and "R² is 0.62" in printed


def test_cold_links_reach_the_themed_app_with_its_data(installed, visit):
    with serve([sys.executable, "-m", "plainfit"], **installed) as server:
        for address in ("your-data", "income", "fees"):
            page = visit(address, url=server.url)
            assert marks(page)
            expect(page.get_by_test_id("stApp")).to_have_css("background-color", "rgb(253, 252, 249)")
            expect(page.get_by_text("Deploy")).to_have_count(0)
