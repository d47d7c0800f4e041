"""Why can no model be exact? Lists of numbers, chance and rolling downhill, in one story about film ratings."""

from plainfit.kit import text
from plainfit.kit.page import Page
from plainfit.lessons.chance import LESSON, parts

page = Page(LESSON)

match page.part:
    case "weights":
        parts.set_the_weights(page)
    case "learn":
        parts.learn_the_weights(page)
    case "dice":
        parts.roll_the_dice(page)
    case "days":
        parts.ask_on_ten_days(page)
    case "floor":
        parts.reach_the_floor(page)
    case "valleys":
        parts.roll_downhill(page)

with page.detail():
    text.small("The film, the viewers and their ratings are made up.")
page.end(
    limits="Real moods are not fair dice, and real tastes are not three numbers. With real people, the part that no "
    "model can predict has to be estimated, for example by asking the same question twice.",
    ask="How much do people disagree with themselves on this question, and how does your error compare with that?",
)
