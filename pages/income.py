"""Do taller people earn more? A line through a real survey, and the ways in which it can mislead."""

from plainfit.kit.page import visit
from plainfit.lessons.income import LESSON

visit(LESSON)
