"""What does your spreadsheet say?"""

from plainfit.kit.page import visit
from plainfit.your_data import LESSON

visit(LESSON)
