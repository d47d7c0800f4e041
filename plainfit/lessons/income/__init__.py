"""Do taller people earn more?"""

from plainfit.kit.lesson import Lesson
from plainfit.lessons.income.controls import CONTROLS
from plainfit.lessons.income.facts import facts

PARTS = {
    "line": "The line",
    "r2": "How good is it?",
    "twins": "Same numbers",
    "cause": "Is it the height?",
    "beyond": "Out of range",
    "mislead": "Misleading data",
}
LESSON = Lesson("income", PARTS, CONTROLS, facts)
