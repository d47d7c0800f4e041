"""How can search find what you meant?"""

from plainfit.kit.lesson import Lesson
from plainfit.lessons.search.controls import CONTROLS
from plainfit.lessons.search.facts import facts

PARTS = {
    "compare": "Two searches",
    "words": "What it learned",
    "teach": "Teach it",
    "score": "Which is better?",
    "own": "Your passages",
}
LESSON = Lesson("search", PARTS, CONTROLS, facts)
