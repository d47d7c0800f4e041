"""How does a machine learn to quote a fee?"""

from plainfit.kit.page import visit
from plainfit.lessons.fees import LESSON

visit(LESSON)
