"""Is this plot vegetated? Nearest neighbours on a real satellite map."""

from plainfit.kit.page import visit
from plainfit.lessons.land import LESSON

visit(LESSON)
