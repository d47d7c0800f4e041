"""Can a model be unfair without being told to be? First where the truth is known, then in a real court."""

from plainfit.kit.page import visit
from plainfit.lessons.bias import LESSON

visit(LESSON)
