"""Do taller people earn more? A line through a real survey, and the ways in which it can mislead."""

from plainfit.kit import text
from plainfit.kit.page import Page
from plainfit.lessons.income import LESSON, parts, prose

page = Page(LESSON)

match page.part:
    case "line":
        parts.the_line(page)
    case "r2":
        parts.how_good(page)
    case "twins":
        parts.same_numbers(page)
    case "cause":
        parts.is_it_height(page)
    case "beyond":
        parts.out_of_range(page)
    case "mislead":
        parts.misleading(page)

with page.detail():
    text.say(*prose.explanation(page.part, page.settings))
    if page.part == "line":
        parts.own_up_to_the_cap(page)
    text.small(prose.small_print(page.part, page.settings))
page.end(limits=prose.LIMITS[page.part], ask=prose.QUESTIONS[page.part])
