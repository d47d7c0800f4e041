"""Can a model be unfair without being told to be?"""

from dataclasses import replace

from mlcore.teaching.bias.hiring import APPLICANTS
from mlcore.words import percent
from plainfit.kit.lesson import Ending, Lesson, Part, Settings
from plainfit.lessons.bias import compas, fair, hide, more, records, remedies, results
from plainfit.lessons.bias.controls import COLUMNS, CONTROLS, RECORDS, REMEDY

_MADE_UP = Ending(
    "Here the truth about everyone is known, and the groups are built equal. A real firm has only its "
    "records, so a model can pass every test against them and still be unfair.",
    "Who is missing from your data, who decided its right answers, and how often is the model wrong for each group?",
    f"Made-up data: the groups stand for no real people. The better-scoring half of {APPLICANTS:,} new "
    "applicants is hired. A “good” exam or experience beats about five people in six.",
)
_REAL = Ending(
    "One county, one period, and arrests rather than crimes. The counts do not say why re-arrest rates "
    "differ, or how judges would have done without the score. They say nothing about any one person.",
    "Which kind of fairness did you choose, what did you give up for it, and who bears the false alarms?",
    "Real data: counts of the 7,214 defendants in ProPublica's “Machine Bias” (2016), under its names for "
    "the groups. People followed for under two years count only if re-arrested, which raises the rates.",
)

PARTS = {
    "records": Part("Learn from the past", records.show, _MADE_UP),
    "hide": Part("Hide the group", hide.show, _MADE_UP),
    "more": Part("Add more data", more.show, _MADE_UP),
    "remedies": Part("Try remedies", remedies.show, _MADE_UP),
    "compas": Part("A real case", compas.show, _REAL),
    "fair": Part("Two kinds of fair", fair.show, _REAL),
}


def facts(settings: Settings) -> dict[str, str]:
    past, columns = results.world(settings), settings[COLUMNS]
    result, hidden = results.outcome(past, columns), results.outcome(past, "hide")
    worded = {
        "records": f"{past.records:,}",
        "marked_down": percent(past.marked_down),
        "circles_turned_away": str(result.turned_away[0]),
        "triangles_turned_away": str(result.turned_away[1]),
        "accuracy": percent(result.accuracy),
        "gap": results.gap(result),
        "gap_group_removed": results.gap(hidden),
        "gap_postcode_removed": results.gap(results.outcome(past, "blind")),
        "gap_most_records": results.gap(results.outcome(replace(past, records=RECORDS.stops[-1]), columns)),
        "gap_after_remedy": results.gap(results.outcome(past, settings[REMEDY])),
        "group_points": results.points(results.outcome(past, "all"), "group"),
        "postcode_points": results.points(hidden, "postcode"),
    }
    groups = results.chosen(settings, shifted=settings.to_query().get("part") == "fair")
    for place, group in zip(("first", "second"), groups, strict=True):
        outcomes = group.outcomes
        worded |= {
            place: group.name,
            f"{place}_threshold": str(group.threshold),
            f"{place}_false_alarms": percent(outcomes.false_alarm_rate.share),
            f"{place}_misses": percent(outcomes.miss_rate.share),
            f"{place}_right": percent(outcomes.precision.share),
            f"{place}_rearrested": percent(outcomes.base_rate.share),
        }
    return worded


LESSON = Lesson("bias", PARTS, CONTROLS, facts)
