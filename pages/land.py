"""Is this plot vegetated? Nearest neighbours on a real satellite map."""

from plainfit.kit import text
from plainfit.kit.page import Page
from plainfit.lessons.land import LESSON, parts
from plainfit.lessons.land.controls import SIDEBAR

page = Page(LESSON)
for control in SIDEBAR:
    page.choose(control)

match page.part:
    case "vote":
        parts.ask_the_neighbours(page)
    case "truth":
        parts.reveal_the_truth(page)
    case "tune":
        parts.choose_k(page)
    case "survey":
        parts.lopsided_survey(page)

with page.detail():
    text.small(
        "Real data: NASA's MODIS land cover for 2019 (Friedl and Sulla-Menashe), in plots about 5 km across. "
        "“Bare” is barren or built on. The survey is simulated by drawing plots from that map."
    )
page.end(
    limits="The model knows only where a plot is. And the “true” map is itself the work of NASA's software, "
    "which makes mistakes of its own.",
    ask="How much better is it than always giving the commonest answer, on cases like mine that it has never seen?",
)
