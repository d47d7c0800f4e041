"""How can search find what you meant? Boolean search beside one that learns which words go together."""

from plainfit.kit import text
from plainfit.kit.page import Page
from plainfit.lessons.search import LESSON, associations, compare, marking, own, scoreboard, teaching
from plainfit.lessons.search.controls import RELATED, TRUST

page = Page(LESSON)
if page.part != "words":
    page.choose(TRUST)
page.choose(RELATED)
if page.part != "own":
    text.small(teaching.SOURCE)

match page.part:
    case "compare":
        compare.show(page)
    case "words":
        associations.show(page)
    case "teach":
        marking.show(page)
    case "score":
        scoreboard.show(page)
    case "own":
        own.show(page)

page.end(
    limits="This search counts words and understands none of them. It cannot tell “may” from “may not”, or tell "
    "when the answer is missing. Neither search can show that you have found everything.",
    ask="On questions like mine that you did not tune it on, how often is the answer in the top three, "
    "and who decided what the right answer was?",
)
