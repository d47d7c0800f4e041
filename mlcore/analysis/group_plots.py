"""The numbers behind the pictures that set groups side by side."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from mlcore.checks.group_gaps import Scale
from mlcore.stats.margin import Margin
from mlcore.stats.rates import Rate
from mlcore.table import Column
from mlcore.words import Unit

MOST_ROWS_DRAWN = 12


@dataclass(frozen=True)
class Interval:
    name: str
    figure: str
    margin: Margin
    main: bool = True  # or else shown for comparison


@dataclass(frozen=True)
class Intervals:
    """Figures with their margins, one to a row, against a `yardstick`."""

    title: str
    unit: Unit
    rows: Sequence[Interval]
    yardstick: tuple[float, str] | None = (0, "No gap")


def gap_interval(name: str, gap: Margin, scale: Scale, *, main: bool = True) -> Interval:
    shown = Margin(*map(scale.shown, (gap.estimate, gap.low, gap.high)))
    return Interval(name, scale.middle(gap), shown, main)


@dataclass(frozen=True)
class Mistakes:
    """For each kind of mistake, its rate in one or two groups."""

    rates: Mapping[str, Mapping[str, Rate]]


@dataclass(frozen=True)
class Calibration:
    """For each group, how often the event happened at each score."""

    score: Column
    title: str
    rates: Mapping[str, Mapping[float, Rate]]
    cutoff: float
    promised: float | None = None  # for chances, the score that promises a certainty


GroupPlot = Intervals | Mistakes | Calibration
