"""How does a machine learn to quote a fee?"""

from plainfit.kit.lesson import Lesson
from plainfit.lessons.fees.controls import CONTROLS
from plainfit.lessons.fees.facts import facts

PARTS = {
    "learn": "Watch it learn",
    "nudge": "Hot or cold",
    "ingredients": "Eight ingredients",
    "exams": "Exams",
    "quote": "Quote",
    "owners": "Who supplied what",
}
LESSON = Lesson("fees", PARTS, CONTROLS, facts)
