"""Why can no model be exact? Lists of numbers, chance and rolling downhill, in one story about film ratings."""

from plainfit.kit.page import visit
from plainfit.lessons.chance import LESSON

visit(LESSON)
