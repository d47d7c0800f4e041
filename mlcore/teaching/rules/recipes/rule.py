"""Two ways for a programmer to read a recipe line."""

from mlcore.teaching.rules.recipes import pantry
from mlcore.teaching.rules.recipes.reading import NAME, OTHER, QUANTITY, UNIT, Reading, is_number, singular, split

_UNITS = {
    *(pantry.MEASURES + pantry.OTHER_MEASURES + pantry.PINCHES + pantry.PACKS),
    *(pantry.PIECES + pantry.SIZES + pantry.FILLS),
}
_SKIPPED = {"of", *pantry.PREPARED, *pantry.MANNERS}
_NAME_ENDS = {",", "for", "to", "plus"}


def first_try(line: str) -> Reading:
    """The first word is the quantity, the second is the unit, and the rest is the name."""
    words = split(line)
    return Reading(words, (QUANTITY, UNIT, *[NAME] * len(words))[: len(words)])


def patched(line: str) -> Reading:
    """Skip brackets. Take numbers, then listed units; skip listed preparation words; the name runs to a comma."""
    words = split(line)
    lower = [word.lower() for word in words]
    tags: list[str] = []
    depth = 0
    for word, following in zip(lower, [*lower[1:], ""], strict=False):
        depth += word == "("
        if depth:
            tags.append(OTHER)
            depth -= word == ")"
        elif NAME not in tags:
            tags.append(_before_name(word, following, has_unit=UNIT in tags))
        elif word in _NAME_ENDS:
            break
        else:
            tags.append(NAME)
    return Reading(words, (*tags, *[OTHER] * (len(words) - len(tags))))


def _before_name(word: str, following: str, *, has_unit: bool) -> str:
    joins_range = word in ("to", "or", "-", "–") and is_number(following)
    if is_number(word) or word in ("a", "an") or joins_range:
        return OTHER if has_unit else QUANTITY
    if singular(word) in _UNITS:
        return UNIT
    if (word, following) == ("freshly", "ground"):
        return NAME
    return OTHER if word in _SKIPPED or word in ("about", "and", "plus") or not word[0].isalpha() else NAME
