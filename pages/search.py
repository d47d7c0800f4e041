"""How can search find what you meant? Boolean search beside one that learns which words go together."""

from plainfit.kit.page import visit
from plainfit.lessons.search import LESSON

visit(LESSON)
