"""One group's risk scores, as counts, and what follows from drawing a line through them."""

from dataclasses import dataclass

from mlcore.arrays import Ints
from mlcore.stats.rates import Outcomes, Rate


@dataclass(frozen=True)
class ScoreCounts:
    """For each score, how many people were given it and for how many of them the event followed."""

    scores: Ints
    people: Ints
    events: Ints

    def at(self, threshold: int) -> Outcomes:
        """The outcomes when `threshold` or more counts as a yes."""
        yes, others = self.scores >= threshold, self.people - self.events
        return Outcomes(*(int(part.sum()) for part in (self.events[yes], others[yes], self.events[~yes], others[~yes])))

    def calibration(self) -> list[Rate]:
        """How often the event followed each score."""
        return [Rate(int(events), int(people)) for events, people in zip(self.events, self.people, strict=True)]


def forced_outcomes(base_rate: float, *, sensitivity: float, precision: float, people: int = 1000) -> Outcomes:
    """The only outcomes open to a score that catches this share of the events and is right this often when it says yes.

    The false alarms are then fixed by the base rate, so groups with different base rates cannot share all three rates.
    """
    events = round(people * base_rate)
    hits = round(events * sensitivity)
    false_alarms = round(hits * (1 - precision) / precision)
    return Outcomes(hits, false_alarms, events - hits, people - events - false_alarms)
