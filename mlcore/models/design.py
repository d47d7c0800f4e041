"""Inputs as the columns of numbers that least squares works on, and its weights back in the user's units."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from mlcore.arrays import Floats
from mlcore.models.calendar import CYCLES, can_show, cycle_of, places_in
from mlcore.stats.least_squares import LinearFit, Powers
from mlcore.stats.margin import Margin
from mlcore.table import Column

UNSEEN_LABEL = -1.0


@dataclass(frozen=True, eq=False)
class Term:
    """One learned number: a `weight` on a `power` of an input, or on one `label` of it."""

    part: "Amount | Labels"
    weight: float
    power: int = 1
    label: str | None = None

    @property
    def name(self) -> str:
        name = self.part.column.name
        if isinstance(self.part, Labels):
            return f"{name}={self.label}"
        base = f"ln({name})" if self.part.logged else name
        return base if self.power == 1 else f"{base}^{self.power}"


class Amount:
    """A number or a date. Dates count days from the earliest."""

    knots: Floats = np.zeros(0)  # where it bends, if it is made of straight stretches

    def __init__(self, column: Column, degree: int = 1, *, logged: bool = False, centred: bool = True) -> None:
        self.column, self.logged = column, logged
        self.origin = float(np.floor(column.ends[0])) if column.kind == "date" else 0.0
        ends = np.array(column.ends)
        if degree > 1:  # a curve through k different values can have only k − 1 powers
            degree = max(1, min(degree, len(np.unique(column.values)) - centred))
        self.powers = Powers.spanning(self.measured(ends), degree, centred=centred)
        self.width = degree

    def measured(self, values: Floats) -> Floats:
        if self.logged:
            return np.log(np.where(values > 0, values, np.nan))
        return values - self.origin if self.origin else values

    def encode(self, values: Floats, out: Floats | None = None) -> Floats:
        return self.powers(self.measured(values), out)

    def terms(self, weights: Floats) -> tuple[float, list[Term]]:
        """What it adds to the intercept, and its terms."""
        constant, *rest = self.powers.unscale(weights).tolist()
        return constant, [Term(self, weight, power) for power, weight in enumerate(rest, 1)]


class Labels:
    """A category: one yes-or-no column for each label but the commonest. An unseen label gets the average."""

    def __init__(self, column: Column) -> None:
        self.column = column
        counts = np.bincount(column.values[column.known].astype(np.intp))
        self.usual = int(counts.argmax())
        self.others = np.flatnonzero((counts > 0) & (np.arange(len(counts)) != self.usual))
        self.shares = counts[self.others] / counts.sum()
        self.width = len(self.others)

    def encode(self, values: Floats, out: Floats | None = None) -> Floats:
        marks = np.equal(
            values, self.others[:, None], out=np.empty((self.width, len(values))) if out is None else out.T
        )
        marks[:, ~marks.any(axis=0) & (values != self.usual)] = self.shares[:, None]
        return marks.T

    def terms(self, weights: Floats) -> tuple[float, list[Term]]:
        pairs = zip(weights.tolist(), self.others.tolist(), strict=True)
        return 0.0, [Term(self, weight, label=self.column.labels[place]) for weight, place in pairs]


class Season(Labels):
    """The month, quarter or weekday of the input at `place`. It follows the inputs' own parts in a design."""

    def __init__(self, source: Column, place: int, name: str) -> None:
        super().__init__(cycle_of(source, name))
        self.source, self.place, self.cycle = source, place, CYCLES[name]


def seasons_for(inputs: Sequence[Column], names: Sequence[str]) -> list[Season]:
    """Each from the first input that can show it."""
    places = {name: [at for at, column in enumerate(inputs) if can_show(column, name)] for name in names}
    seasons = [Season(inputs[found[0]], found[0], name) for name, found in places.items() if found]
    return [season for season in seasons if season.width]


def part_for(column: Column) -> Amount | Labels:
    return Labels(column) if column.kind == "category" else Amount(column)


class Design:
    def __init__(self, parts: Sequence[Amount | Labels]) -> None:
        self.parts = parts
        ends = np.cumsum([part.width for part in parts]).tolist()
        self.slices = [slice(start, end) for start, end in zip([0, *ends], ends, strict=False)]
        self.width: int = ends[-1]
        self.input_slices = self.slices[: sum(not isinstance(part, Season) for part in parts)]

    def encode(self, values: Sequence[Floats]) -> Floats:
        """(rows, width), from one array for each input."""
        matrix = np.empty((len(values[0]), self.width), order="F")
        seasons = [
            places_in(part.cycle, part.source, values[part.place]) for part in self.parts if isinstance(part, Season)
        ]
        for part, span, each in zip(self.parts, self.slices, [*values, *seasons], strict=True):
            part.encode(each, matrix[:, span])
        return matrix

    def terms(self, fit: LinearFit) -> tuple[float, list[Term]]:
        """The intercept and every term, in the user's units."""
        found = [part.terms(fit.weights[span]) for part, span in zip(self.parts, self.slices, strict=True)]
        intercept = fit.intercept + sum(constant for constant, _ in found) if fit.has_intercept else 0.0
        return intercept, [term for _, terms in found for term in terms]

    def term_margins(self, terms: Sequence[Term], margins: Callable[[Floats], Sequence[Margin]]) -> dict[str, Margin]:
        """In the user's units. `margins` gives one for each row of some contrasts times the weights."""
        contrasts = np.eye(self.width)
        for part, span in zip(self.parts, self.slices, strict=True):
            if isinstance(part, Amount):
                contrasts[span, span] = np.transpose([part.powers.unscale(each)[1:] for each in np.eye(part.width)])
        # Scaled to length 1 meanwhile, since the variance of a weight on a huge or tiny input would overflow.
        sizes = np.abs(contrasts).max(axis=1).clip(min=1e-300)
        return {
            term.name: Margin(term.weight, margin.low * size, margin.high * size)
            for term, margin, size in zip(terms, margins(contrasts / sizes[:, None]), sizes.tolist(), strict=True)
        }
