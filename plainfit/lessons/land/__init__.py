"""Is this plot vegetated?"""

from plainfit.kit.lesson import Lesson
from plainfit.lessons.land.controls import CONTROLS
from plainfit.lessons.land.wording import facts

PARTS = {
    "vote": "Ask the neighbours",
    "truth": "Reveal the true map",
    "tune": "Choose K",
    "survey": "A lopsided survey",
}
LESSON = Lesson("land", PARTS, CONTROLS, facts)
