"""The made-up firm at given settings, and what can truthfully be said about it."""

from dataclasses import replace
from functools import lru_cache

from mlcore.teaching.bias import hiring
from mlcore.teaching.bias.hiring import Hiring, World
from mlcore.words import count, fixed, listing
from plainfit.kit.lesson import Settings
from plainfit.lessons.bias.controls import GIVEAWAY, MARKED_DOWN, RECORDS, SHUFFLE, TRIANGLES

SLIGHT = 3  # in 100: a gap or a change this small is not worth a claim
HIDDEN = {"hide": ("group",), "blind": ("group", "postcode")}
_ALIKE = "The two groups fare about alike."
_LUCK = "A gap like that can come from the luck of the draw."
_applicants = lru_cache(maxsize=11)(hiring.applicants)


def world(settings: Settings) -> World:
    triangles, marked_down, giveaway = (settings[control] / 100 for control in (TRIANGLES, MARKED_DOWN, GIVEAWAY))
    return World(settings[RECORDS], triangles, marked_down, giveaway, settings[SHUFFLE])


@lru_cache(maxsize=2048)
def outcome(past: World, remedy: str) -> Hiring:
    """`remedy` is an option of REMEDY or of COLUMNS."""
    past = past.repaired(sample=remedy in ("gather", "both"), labels=remedy in ("recheck", "both"))
    return hiring.hire(past, _applicants(past.giveaway), hidden=HIDDEN.get(remedy, ()), quota=remedy == "quota")


def at_every_size(past: World, columns: str) -> list[Hiring]:
    return [outcome(replace(past, records=records), columns) for records in RECORDS.stops]


def with_fair_records() -> Hiring:
    """The yardstick. Given plenty of fair records, the other settings make almost no difference."""
    return outcome(World(RECORDS.default), "all")


def points(result: Hiring, column: str) -> str:
    """A weight, on a scale where being recorded as able is worth 100."""
    whole = round(100 * result.weights[column])
    return f"{'+' * (whole > 0)}{fixed(whole, 0)} point{'s' * (abs(whole) != 1)}"


def gap(result: Hiring) -> str:
    return f"{abs(result.gap)} in 100{' the other way' * (result.gap < 0)}"


def _change(before: Hiring, after: Hiring) -> str:
    return f"stays at {gap(before)}" if before.gap == after.gap else f"goes from {gap(before)} to {gap(after)}"


def _faults(past: World, result: Hiring) -> list[str]:
    """Those that are really in the records: a few Triangles can all escape being marked down."""
    faults = {"marked Triangles down": result.wrong_records, "left Triangles out": past.missing_records}
    return [fault for fault, present in faults.items() if present]


def _may_be_luck(past: World, columns: str) -> bool:
    """Whether the same draw, with fair records, opens a gap at least half as wide."""
    return outcome(past, columns).gap <= 2 * abs(outcome(past.repaired(), columns).gap)


def on_records(past: World, columns: str) -> tuple[str, str]:
    result = outcome(past, columns)
    circles, triangles = result.turned_away
    lead = f"Of 100 able Triangles, the model turns away {triangles}. Of 100 able Circles, {circles}."
    if abs(result.gap) <= SLIGHT:
        return lead, _ALIKE
    if _may_be_luck(past, columns):
        return lead, _LUCK
    return lead, f"Nobody told it to. It learned from records that {listing(_faults(past, result))}."


def on_hiding(past: World) -> tuple[str, str]:
    seen, hidden, blind = (outcome(past, columns) for columns in ("all", "hide", "blind"))
    lead = f"Without the group column, the gap {_change(seen, hidden)}."
    if abs(hidden.gap) <= SLIGHT:
        return lead, _ALIKE
    if _may_be_luck(past, "hide"):
        return lead, _LUCK
    if hidden.gap - blind.gap > SLIGHT and past.giveaway > hiring.MIXED_TOWN:
        return lead, "The postcode stands in for the group."
    if blind.gap > hidden.gap / 2:
        return lead, "Most of what remains lies in how the model weighs the exam against experience."
    return lead, f"Without the postcode too, it is {gap(blind)}."


def on_more_data(past: World, columns: str) -> tuple[str, str]:
    most = RECORDS.stops[-1]
    fewer = past.records if past.records < most else RECORDS.stops[1]
    before, after = (outcome(replace(past, records=records), columns) for records in (fewer, most))
    still = "still " * (before.gap == after.gap)
    lead = f"With {fewer:,} records the gap is {gap(before)}. With {most:,} it is {still}{gap(after)}."
    if after.gap > SLIGHT:
        return lead, "More data cures luck, not bias."
    return lead, "These records hold little bias, and more data removes the luck."


def on_remedy(past: World, remedy: str) -> tuple[str, str]:
    before, after = outcome(past, "none"), outcome(past, remedy)
    if remedy == "none":
        return f"Left alone, the gap is {gap(before)}.", ""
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
    return f"{verdict}.", f"It {_change(before, after)}."


def price(past: World, remedy: str) -> str:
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
