"""The numbers a workshop may quote."""

from dataclasses import replace

from mlcore.words import percent
from plainfit.kit.lesson import Settings
from plainfit.lessons.bias import compas, simulation
from plainfit.lessons.bias.controls import COLUMNS, RECORDS, REMEDY


def facts(settings: Settings) -> dict[str, str]:
    past, columns = simulation.world(settings), settings[COLUMNS]
    result, hidden = simulation.outcome(past, columns), simulation.outcome(past, "hide")
    worded = {
        "records": f"{past.records:,}",
        "marked_down": percent(past.marked_down),
        "circles_turned_away": str(result.turned_away[0]),
        "triangles_turned_away": str(result.turned_away[1]),
        "accuracy": percent(result.accuracy),
        "gap": simulation.gap(result),
        "gap_group_removed": simulation.gap(hidden),
        "gap_postcode_removed": simulation.gap(simulation.outcome(past, "blind")),
        "gap_most_records": simulation.gap(simulation.outcome(replace(past, records=RECORDS.stops[-1]), columns)),
        "gap_after_remedy": simulation.gap(simulation.outcome(past, settings[REMEDY])),
        "group_points": simulation.points(simulation.outcome(past, "all"), "group"),
        "postcode_points": simulation.points(hidden, "postcode"),
    }
    groups = compas.chosen(settings, shifted=settings.to_query().get("part") == "fair")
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
