"""What is machine learning?"""

from plainfit.kit.page import visit
from plainfit.lessons.start import LESSON

visit(LESSON)
