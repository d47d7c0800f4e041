"""Each remedy, and its price."""

from mlcore.teaching.bias.hiring import World
from mlcore.words import count, percent
from plainfit.kit import text, vega
from plainfit.kit.page import Page
from plainfit.kit.text import Figure
from plainfit.lessons.bias import pictures, results
from plainfit.lessons.bias.controls import DIALS, LEFT_OUT, MARKED_DOWN, REMEDY, SHUFFLE, TRIANGLES
from plainfit.lessons.bias.pictures import lead_to_your_data
from plainfit.lessons.bias.results import SLIGHT


def show(page: Page) -> None:
    page.sidebar(REMEDY, *DIALS, SHUFFLE)
    past, remedy = results.world(page.settings), page.settings[REMEDY]
    before, after = results.outcome(past, "none"), results.outcome(past, remedy)
    with vega.row((3, 2), pictures.gaps(past, REMEDY.options, chosen=REMEDY.options[remedy])):
        text.eyebrow(f"Made-up firm: {REMEDY.options[remedy]}")
        text.figures(
            Figure("Right overall", percent(after.accuracy), f"{percent(before.accuracy)} before"),
            Figure("Able Circles refused", f"{after.turned_away[0]} in 100", f"{before.turned_away[0]} before"),
        )
        text.notice("info", "The price.", _price(past, remedy))
        page.try_this({"Few Triangles instead": LEFT_OUT, "Both faults": {MARKED_DOWN: 30, TRIANGLES: 10}})
    page.takeaway(*on_remedy(past, remedy))
    page.explain(
        "**A remedy has to match the fault.** Re-checking corrects unfair ratings, and cannot supply missing "
        "people. Gathering supplies the people, along with any unfairness in their ratings. Hiring half of each "
        "group evens the numbers, but may still pick the wrong Triangles.",
        "The number of jobs is fixed, so a group that the old model favoured loses that advantage.",
    )
    lead_to_your_data(page)


def on_remedy(past: World, remedy: str) -> tuple[str, str]:
    before, after = results.outcome(past, "none"), results.outcome(past, remedy)
    if remedy == "none":
        return f"Left alone, the gap is {results.gap(before)}.", ""
    if abs(before.gap) <= SLIGHT and abs(after.gap) <= SLIGHT:
        verdict = "There is hardly a gap to close"
    elif abs(after.gap) <= SLIGHT:
        verdict = "This closes the gap, or nearly"
    elif abs(before.gap) > SLIGHT and before.gap * after.gap < 0:
        verdict = "This turns the gap against the other group"
    elif abs(after.gap) - abs(before.gap) > SLIGHT:
        verdict = "This widens the gap"
    elif abs(before.gap) - abs(after.gap) > SLIGHT:
        verdict = "This narrows the gap, but does not close it"
    else:
        verdict = "This does little or no good"
    return f"{verdict}.", f"It {results.change(before, after)}."


def _price(past: World, remedy: str) -> str:
    def recheck(files: int) -> str:
        if not files:
            return "Nothing here, because there are no Triangle records to re-check."
        return f"Re-examining {count(files, 'file')}, and real firms seldom have the truth to check against."

    gather = f"Finding {count(past.missing_records, 'more Triangle record')}. " * bool(past.missing_records)
    return {
        "none": "Nothing for the firm. The applicants who are wrongly turned away pay it.",
        "hide": "Almost nothing. But keep the column somewhere, or nobody can measure the gap again.",
        "blind": "Nothing here. Real stand-ins, such as school or job history, often hold useful information too.",
        "quota": "Each applicant's group now decides their pass mark, which the law may forbid.",
        "gather": gather.strip() or "Nothing here, because no records are missing.",
        "recheck": recheck(past.triangle_records),
        "both": gather + recheck(past.repaired().triangle_records),
    }[remedy]
