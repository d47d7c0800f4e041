"""Each group's gap from the reference group: which gaps are more than luck, and how to say them."""

import math
from dataclasses import dataclass

import numpy as np

from mlcore.arrays import Floats, Ints
from mlcore.checks.findings import CannotTell
from mlcore.checks.groups import Grouping, encoded
from mlcore.checks.pictures import Bars
from mlcore.models.line import Line
from mlcore.models.model import Scored
from mlcore.stats.gaps import detectable, fit_gaps, holm
from mlcore.stats.margin import Margin
from mlcore.table import Column
from mlcore.words import PER_CENT, Unit, listing

FEWEST_TO_TEST = 5  # rows in a group
_SLIGHT = 0.05  # of the typical miss
POINTS = Unit(suffix=" points")


@dataclass(frozen=True)
class Scale:
    """How a gap is said: in the outcome's units, in per cent if it is logged, or in points if it is yes or no."""

    outcome: Column
    logged: bool = False

    @property
    def yes_or_no(self) -> bool:
        return self.outcome.kind == "category"

    @property
    def unit(self) -> Unit:
        if self.logged:
            return PER_CENT
        return POINTS if self.yes_or_no or self.outcome.unit.suffix == "%" else self.outcome.unit

    def shown(self, gap: float) -> float:
        return 100 * math.expm1(min(gap, 50)) if self.logged else gap * (100 if self.yes_or_no else 1)

    def size(self, gap: float, width: float | None = None) -> str:
        """Without its sign. Given the `width` of a margin, it is rounded to the first two digits of that."""
        size, shares = abs(self.shown(gap)), self.logged or self.yes_or_no
        known = bool(width and math.isfinite(width))
        places = 1 - math.floor(math.log10(width * (100 if shares else 1))) if width and known else None
        if shares:
            places = max(1, (places or 0) - 1)
        if places is not None:
            size = round(size, places) or float(f"{size:.1g}")
        text = self.unit(size, 12 if known else 3)
        return "1 point" if text == "1 points" else text

    def change(self, gap: float, width: float | None = None) -> str:
        return f"{self.size(gap, width)} {'higher' if gap > 0 else 'lower'}" if gap else "no different"

    def middle(self, gap: Margin) -> str:
        """Its estimate, to three digits, or as many as its margin's ends have."""
        width = gap.high - gap.low
        return self.change(gap.estimate, min(width, max(abs(gap.estimate) / 10, width / 10)))

    def span(self, gap: Margin) -> str:
        """Such as "$400 higher to $9,100 lower", or "18% to 21.7% lower"."""
        near, far = sorted((gap.low, gap.high), key=abs)
        width = gap.high - gap.low
        first = self.size(near, width).removesuffix(" points") if near * far > 0 else self.change(near, width)
        return f"{first} to {self.change(far, width)}"

    def with_span(self, gap: Margin | None) -> str:
        if gap is None:
            return "cannot be told apart"
        return self.middle(gap) + f" ({self.span(gap)})" * (gap.low < gap.high)

    def could_miss(self, gap: Margin) -> str:
        size = detectable(gap)
        if self.yes_or_no:
            size = min(size, 1)
        return self.size(size, size)


class Gaps:
    """Of `y` between groups, among rows alike in `allowed`. The arrays are for all the rows, grouped or not."""

    def __init__(
        self, grouping: Grouping, y: Floats, allowed: Floats | None, scale: Scale, clients: Ints | None = None
    ) -> None:
        self.grouping, self.scale, known = grouping, scale, grouping.known
        self.fit = fit_gaps(
            y[known],
            grouping.codes,
            None if allowed is None else allowed[known],
            clusters=None if clients is None else clients[known],
            yes_or_no=scale.yes_or_no,
        )
        self.of = dict(enumerate(self.fit.gaps, 1))
        self.tested = {
            group: gap
            for group, gap in self.of.items()
            if gap and min(grouping.sizes[0], grouping.sizes[group]) >= FEWEST_TO_TEST
        }
        verdicts = holm([gap.p_value for gap in self.tested.values()])
        self.clear = [group for group, clear in zip(self.tested, verdicts, strict=True) if clear]

    @property
    def focus(self) -> int:
        """The group with the strongest evidence of a gap or, if none is clear, the largest group that has one."""
        if self.clear:
            return max(self.clear, key=lambda group: strength(self.tested[group]))
        return next(iter(self.tested or [group for group, gap in self.of.items() if gap] or self.of))

    @property
    def borderline(self) -> list[int]:
        return [group for group, gap in self.tested.items() if gap.excludes_zero and group not in self.clear]

    def contrast(self, gap: Margin, proviso: str = "") -> str:
        """The end of a sentence about `gap`, which is that of `focus`."""
        group, reference = self.grouping.who(self.focus), self.grouping.who(0)
        size = f"about {self.scale.middle(gap)} for {group} than" if gap.estimate else f"the same for {group} as"
        span = f", and it could be anywhere from {self.scale.span(gap)}" * (gap.low < gap.high)
        return f"{size} for {reference}{proviso}{span}."

    def reading(self, group: int) -> str:
        if group not in self.tested:
            return "too few to judge" if self.of[group] else ""
        return "a clear gap" if group in self.clear else "borderline" if group in self.borderline else "could be luck"

    @property
    def verdict(self) -> tuple[str, str]:
        """Whether any gap is more than luck, and what could have been missed."""
        if not self.tested:
            return "There are too few comparable rows to judge.", ""
        who, tests = self.grouping.who, len(self.tested)
        missed, several = self.scale.could_miss(self.tested[self.focus]), tests > 1
        if self.clear:
            which = f"It is clear for {listing(map(who, self.clear), most=4)}, even among {tests} comparisons. "
            return (
                "The gap is more than luck.",
                f"{which * several}Rows like these would usually show any gap of {missed} or more.",
            )
        could_miss = (
            f"These rows could easily have missed a real gap of up to {missed}{f' for {who(self.focus)}' * several}."
        )
        if self.borderline:
            why = f"among {tests} comparisons luck can do that" if several else "only just"
            names = listing(map(who, self.borderline), most=3)
            return "Borderline.", f"The margin for {names} leaves out zero, but {why}. {could_miss}"
        return "No clear gap, which is not the same as no gap.", could_miss

    def matters(self, typical_miss: float) -> bool:
        """Whether a gap is clear. With enough rows any gap is, so the very slightest are let go."""
        return any(abs(self.tested[group].estimate) >= _SLIGHT * typical_miss for group in self.clear)

    def rule_out(self, material: float) -> None:
        """For a check to pass, every margin must speak against a gap of that size."""
        if not self.tested:
            raise CannotTell("too few comparable rows in the groups")
        group, gap = max(self.tested.items(), key=lambda item: max(-item[1].low, item[1].high))
        if max(-gap.low, gap.high) > material:
            raise CannotTell(f"{self.grouping.who(group)} could be anywhere from {self.scale.span(gap)}")

    def bars(self, title: str) -> Bars:
        labels = self.grouping.labels
        sizes = {labels[group]: self.scale.shown(gap.estimate) for group, gap in self.of.items() if gap}
        return Bars(title, {labels[0]: 0.0, **sizes}, [labels[group] for group in self.clear], self.scale.unit)


def strength(gap: Margin) -> float:
    """Orders gaps by their evidence, even where their p-values are too small to tell apart."""
    return abs(gap.estimate) / ((gap.high - gap.low) or 1e-300)


def gaps_under(scored: Scored, name: str) -> Gaps | None:
    """Between the groups in a column, among cases that are alike in a model's other inputs. None for a single group.

    The groups' average misses would understate these gaps, since the inputs soak up part of them.
    """
    cases, request = scored.cases, scored.request
    grouping = Grouping.of(cases.column(name))
    if len(grouping) < 2:
        return None
    allowed = encoded(cases, [each for each in request.x if each != name], request.degree, room=len(grouping))[0]
    if name not in request.x and not isinstance(scored, Line):  # it may know of bends that the design does not
        allowed = np.column_stack([allowed, scored.fitted])
    return Gaps(grouping, scored.target, allowed, Scale(cases.outcome, request.log_y), cases.clients)
