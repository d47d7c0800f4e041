import subprocess
import sys

import numpy as np
import pytest

from mlcore.words import dollars
from plainfit import ROOT, catalogue, datasets, glossary
from plainfit.kit.lesson import Settings
from plainfit.lessons.start import LESSON
from tests.support import open_page, words_on

FLATS = datasets.load("made_up/flats").to_numpy(float)


def test_no_part_imports_a_slow_library():
    script = f"""
import sys
from tests.support import open_page
for part in {list(LESSON.parts)}:
    open_page("start", part=part)
print(sorted({{"pandas", "scipy", "altair"}} & set(sys.modules)))
"""
    run = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True)
    assert run.stdout.strip() == "[]"


@pytest.mark.parametrize("area", [30, 120])
def test_it_opens_on_the_line_through_the_first_flats(area):
    line = np.polyfit(*FLATS[:8].T, 1)
    words = words_on(open_page("start", area=area))
    assert f"${line[0]:.2f} × m² + ${line[1]:.0f}" in words
    assert dollars(np.polyval(line, area)) in words
    assert "made up" in words


def test_the_steps_give_the_slope_to_the_cent():
    slope = np.polyfit(*FLATS[:60].T, 1)[0]
    assert f"Each extra m² ${slope:.2f}" in words_on(open_page("start", part="steps", stage="adjust"))


def test_it_is_evaluated_on_flats_it_never_saw():
    line, (areas, rents) = np.polyfit(*FLATS[:60].T, 1), FLATS[60:].T
    miss = dollars(np.abs(np.polyval(line, areas) - rents).mean())
    assert LESSON.facts(Settings())["miss"] == miss
    assert f"The line misses by {miss}" in words_on(open_page("start", part="steps", stage="evaluate"))


def test_every_other_page_is_one_link_away():
    linked = {link.proto.page for link in open_page("start").get("page_link")}
    assert linked >= set(catalogue.PAGES) - {"start"}


def test_the_map_ticks_only_where_a_system_belongs():
    words = words_on(open_page("start", part="map", system="tax"))
    assert "✓ Artificial intelligence" in words
    assert "✓ Written rules" in words
    assert words.count("✓") == 2


def test_the_glossary_lists_every_term_and_can_be_searched():
    words = words_on(open_page("start", part="glossary"))
    assert all(meaning in words for meaning in glossary.TERMS.values())
    assert glossary.search(" MODEL")[0] == "model"
    assert glossary.search("r2") == glossary.search("R²") != []
    assert "No entry" in words_on(open_page("start", part="glossary", word="zzz"))
