"""What is a model? A line through the bounces of a ball, drawn by you and then by the machine."""

from plainfit.kit.page import visit
from plainfit.lessons.ball import LESSON

visit(LESSON)
