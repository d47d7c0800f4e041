"""Write the rule, or learn it from examples?"""

from plainfit.kit.lesson import Lesson
from plainfit.lessons.rules.controls import CONTROLS
from plainfit.lessons.rules.facts import facts

PARTS = {
    "series": "What comes next?",
    "landlord": "The landlord's claim",
    "recipe": "Read a recipe",
    "examples": "How many examples?",
}
LESSON = Lesson("rules", PARTS, CONTROLS, facts)
