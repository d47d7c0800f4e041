"""What is a model?"""

from plainfit.kit.lesson import Lesson
from plainfit.lessons.ball.controls import CONTROLS
from plainfit.lessons.ball.facts import facts

PARTS = {
    "drop": "Drop a ball",
    "line": "Draw a line",
    "valley": "Find the valley",
    "learn": "The machine's turn",
    "test": "New drops",
    "tower": "The tower",
}
LESSON = Lesson("ball", PARTS, CONTROLS, facts)
