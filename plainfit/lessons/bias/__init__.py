"""Can a model be unfair without being told to be?"""

from plainfit.kit.lesson import Lesson
from plainfit.lessons.bias.controls import CONTROLS
from plainfit.lessons.bias.facts import facts

PARTS = {
    "records": "Learn from the past",
    "hide": "Hide the group",
    "more": "Add more data",
    "remedies": "Try remedies",
    "compas": "A real case",
    "fair": "Two kinds of fair",
}
LESSON = Lesson("bias", PARTS, CONTROLS, facts)
