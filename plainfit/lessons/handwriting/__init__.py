"""What is inside a neural network?"""

from plainfit.kit.lesson import Lesson
from plainfit.lessons.handwriting.controls import CONTROLS
from plainfit.lessons.handwriting.facts import facts

PARTS = {
    "unit": "One unit",
    "learn": "It learns",
    "draw": "Draw a letter",
    "train": "Train the network",
    "box": "The black box",
}
LESSON = Lesson("handwriting", PARTS, CONTROLS, facts)
