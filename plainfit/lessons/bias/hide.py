"""Deleting the group column leaves its stand-ins."""

from mlcore.teaching.bias import hiring
from mlcore.teaching.bias.hiring import World
from plainfit.kit import text, vega
from plainfit.kit.page import Page
from plainfit.lessons.bias import pictures, results
from plainfit.lessons.bias.controls import COLUMNS, DIALS, GIVEAWAY, SHUFFLE
from plainfit.lessons.bias.pictures import weight
from plainfit.lessons.bias.results import ALIKE, LUCK, SLIGHT


def show(page: Page) -> None:
    page.sidebar(GIVEAWAY, *DIALS, SHUFFLE)
    past = results.world(page.settings)
    with vega.row((3, 2), pictures.gaps(past, COLUMNS.options)):
        for columns, heading in (("all", "Made-up firm, every column"), ("hide", "With the group removed")):
            result = results.outcome(past, columns)
            text.eyebrow(heading)
            text.figures(weight(result, "group", columns), weight(result, "postcode", columns))
        page.try_this({"Divide the town fully": {GIVEAWAY: 100}, "Mix the town": {GIVEAWAY: 50}}, here_only=True)
    page.takeaway(*on_hiding(past))
    page.explain(
        "The obvious cure is to delete the group column. But a model uses whatever helps it match the records. "
        "Where most Triangles live in the east, the penalty moves to the postcode, which says nothing about "
        "ability. Such a stand-in is a [[proxy]].",
        "Deleting the postcode too can still leave a gap. Records that wrong or leave out Triangles also teach the "
        "model to undervalue work experience, which is where their ability shows.",
    )


def on_hiding(past: World) -> tuple[str, str]:
    seen, hidden, blind = (results.outcome(past, columns) for columns in ("all", "hide", "blind"))
    lead = f"Without the group column, the gap {results.change(seen, hidden)}."
    if abs(hidden.gap) <= SLIGHT:
        return lead, ALIKE
    if results.may_be_luck(past, "hide"):
        return lead, LUCK
    if hidden.gap - blind.gap > SLIGHT and past.giveaway > hiring.MIXED_TOWN:
        return lead, "The postcode stands in for the group."
    if blind.gap > hidden.gap / 2:
        return lead, "Most of what remains lies in how the model weighs the exam against experience."
    return lead, f"Without the postcode too, it is {results.gap(blind)}."
