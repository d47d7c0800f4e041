"""Colours with fixed meanings. Each is legible on the light and the dark theme, and is always paired with a shape."""

DATA = "#2F86C9"  # examples the machine learned from: round dots
UNSEEN = "#12A083"  # examples kept from it: diamonds
MODEL = "#DB7209"  # what the machine learned: a solid line
YOURS = "#9470DB"  # what a person chose or guessed, like the sidebar
MISS = "#DB4A6B"  # misses, mistakes and warnings
MUTED = "#868B94"  # yardsticks, such as the average: a dashed line
INK = "currentColor"  # the text colour of the theme: labels and the truth

# For groups, which have no meaning of their own. Use them with GROUP_SHAPES.
GROUPS = (DATA, MODEL, UNSEEN, YOURS, MISS, MUTED)
GROUP_SHAPES = ("circle", "triangle", "diamond", "square", "cross", "triangle-down")

NAMED = {"data": DATA, "unseen": UNSEEN, "model": MODEL, "yours": YOURS, "miss": MISS, "muted": MUTED}
