"""Can a model be unfair without being told to be? First where the truth is known, then in a real court."""

from plainfit.kit.page import Page
from plainfit.lessons.bias import LESSON, made_up_parts, real_parts

page = Page(LESSON)

match page.part:
    case "records":
        made_up_parts.learn_from_the_past(page)
    case "hide":
        made_up_parts.hide_the_group(page)
    case "more":
        made_up_parts.add_more_data(page)
    case "remedies":
        made_up_parts.try_remedies(page)
    case "compas":
        real_parts.a_real_case(page)
    case "fair":
        real_parts.two_kinds_of_fair(page)

if page.part in ("compas", "fair"):
    real_parts.end(page)
else:
    made_up_parts.end(page)
