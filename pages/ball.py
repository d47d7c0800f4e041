"""What is a model? A line through the bounces of a ball, drawn by you and then by the machine."""

from plainfit.kit import text
from plainfit.kit.page import Page
from plainfit.lessons.ball import LESSON, parts, prose

page = Page(LESSON)

match page.part:
    case "drop":
        parts.drop_a_ball(page)
    case "line":
        parts.draw_a_line(page)
    case "valley":
        parts.find_the_valley(page)
    case "learn":
        parts.the_machines_turn(page)
    case "test":
        parts.new_drops(page)
    case "tower":
        parts.the_tower(page)

with page.detail():
    text.say(*prose.explanation(page.part, page.settings))
    text.small("Made-up drops come from a simulation with gravity, air resistance and random measuring error.")
page.end(
    limits="This model has one input and one learned number. It knows nothing of gravity, air, or any other ball or "
    "floor.",
    ask="What range of cases did it learn from, and is mine inside it?",
)
