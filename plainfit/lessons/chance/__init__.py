"""Why can no model be exact?"""

from plainfit.kit.lesson import Lesson
from plainfit.lessons.chance.controls import CONTROLS
from plainfit.lessons.chance.facts import facts

PARTS = {
    "weights": "A person as numbers",
    "learn": "Learn the weights",
    "dice": "Dice",
    "days": "Ten days",
    "floor": "The floor",
    "valleys": "Two valleys",
}
LESSON = Lesson("chance", PARTS, CONTROLS, facts)
