"""What is machine learning? Nothing here imports pandas or scipy, so that the first chart comes quickly."""

from plainfit.kit.lesson import Lesson
from plainfit.lessons.start.controls import CONTROLS
from plainfit.lessons.start.flats import facts

PARTS = {"idea": "The idea", "steps": "Four steps", "map": "The map", "glossary": "Glossary"}
LESSON = Lesson("start", PARTS, CONTROLS, facts)
