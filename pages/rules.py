"""Write the rule, or learn it from examples? Number series, a landlord's claim and recipe lines."""

from plainfit.kit.page import visit
from plainfit.lessons.rules import LESSON

visit(LESSON)
