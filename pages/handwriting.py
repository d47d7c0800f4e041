"""What is inside a neural network? One perceptron, then a network that reads capital letters."""

from plainfit.kit.lesson import Settings
from plainfit.kit.page import Page
from plainfit.lessons.handwriting import LESSON, black_box, network_parts, pictures, results, training, unit_parts
from plainfit.lessons.handwriting.controls import BY_HAND, HIDDEN, NETWORK, PATTERN, PRACTICE, STEP

training.head_start(results.recipe(Settings()))
page = Page(LESSON)
settings = page.settings
pictures.apply_style()

if page.part == "unit":
    for control in BY_HAND:
        page.choose(control)
    unit_parts.by_hand(page, results.by_hand(settings))
    page.end(
        limits="A rule this simple is better written down than learned. It is here because every number can be seen.",
        ask="Would a rule that we can read do the same job?",
    )

elif page.part == "learn":
    page.choose(PRACTICE)
    page.choose(PATTERN)
    if not page.choose(HIDDEN):
        page.choose(STEP)
    unit_parts.learning(page, results.learning(settings))
    page.end(
        limits="It is scored on the four cases it learned from, since there are no others. Real tasks need new cases.",
        ask="What kinds of pattern can this model never learn, however much data it gets?",
    )

else:
    for control in NETWORK:
        page.choose(control)
    recipe = results.recipe(settings)

    if page.part == "draw":
        network_parts.reading(page, recipe)
        page.end(
            limits="It knows single capitals from A to Z, and nothing of small letters, digits or other alphabets.",
            ask="What does it do when given something unlike anything it was trained on?",
        )
    elif page.part == "train":
        network_parts.practice(page, recipe)
        page.end(
            limits="The new letters come from the same generator as the studied ones. Real handwriting will score "
            "differently.",
            ask="Was it tested on real cases like ours, or on more of what it was trained on?",
        )
    else:
        black_box.compare(page, results.linear_recipe(settings), recipe)
        page.end(
            limits="The gap differs from task to task, and a model that can be read can still be wrong or unfair.",
            ask="How much better is it than a simple model, and what reason can we give someone it gets wrong?",
        )
