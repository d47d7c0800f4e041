"""Write the rule, or learn it from examples? Number series, a landlord's claim and recipe lines."""

from plainfit.kit.page import Page
from plainfit.lessons.rules import LESSON, claims, curve, next_number, recipe

page = Page(LESSON)

match page.part:
    case "series":
        next_number.show(page)
    case "landlord":
        claims.show(page)
    case "recipe":
        recipe.show(page)
    case "examples":
        curve.show(page)

page.end(
    limits="Examples never prove a rule: they only fail to contradict it. A learned rule can break on the first case "
    "unlike those it saw. Where the rule is already known and short, as in a statute, write it down.",
    ask="How well would a simple written rule do on the same test, and who labelled your examples?",
)
