"""Quote a new case, and say when the data cannot back the quote."""

from dataclasses import dataclass

import numpy as np

from mlcore.arrays import Floats
from mlcore.lazy import cached_property
from mlcore.teaching.fees.exams import mark_near
from mlcore.words import listing
from plainfit.kit import chart, palette, text
from plainfit.kit.chart import Chart
from plainfit.kit.text import Figure
from plainfit.lessons.fees import pictures, results
from plainfit.lessons.fees.results import Recipe


@dataclass(frozen=True)
class Quote:
    recipe: Recipe
    case: Floats

    @property
    def amount(self) -> float:
        return results.model(self.recipe).quote(self.case)

    @property
    def columns(self) -> list[int]:
        """The inputs that are asked for. The main one places the case on the chart, even if the model ignores it."""
        return sorted({0, *self.recipe.columns})

    @cached_property
    def doubt(self) -> str:
        """Why this is extrapolation, or nothing if it is not."""
        model, inputs = results.model(self.recipe), self.recipe.subject.inputs
        outside = [column for column in self.columns if model.reach(column).outside(self.case[[column]])[0]]
        gaps = [column for column in self.columns if model.reach(column).in_gap(self.case[[column]])[0]]
        if outside:
            first, reach = inputs[outside[0]], model.reach(outside[0])
            low, high = (first.unit(end, whole=True) for end in (reach.low, reach.high))
            others = listing(inputs[column].name for column in outside[1:])
            seen = f"It has only seen {first.name} from {low} to {high}."
            return f"{seen} Also out of range: {others}." if others else seen
        if gaps:
            return f"This falls in a wide gap between its examples, for {listing(inputs[gap].name for gap in gaps)}."
        if len(self.recipe.columns) > 1 and model.strange_mix(self.case):
            return "Each value is within range, but it has seen nothing like them together."
        return ""

    def picture(self) -> Chart:
        subject, model = self.recipe.subject, results.model(self.recipe)
        x, reach = self.case[0], model.reach(0)
        x_axis, y_axis = subject.axes(x, self.amount)
        along = pictures.sweep(x_axis, model.degree)
        starts, ends = zip((0, reach.low), *reach.gaps, (reach.high, along[-1]), strict=True)
        label = "Model, with your other inputs" if len(self.columns) > 1 else "Model"
        layers = [
            chart.boxes(x=starts, x2=ends, label="No examples here", opacity=0.15),
            pictures.seen(subject, model.training),
            chart.line(along, model.along(along, self.case), label=label),
            chart.rules([x, 0], [0, self.amount], [x, x], np.full(2, self.amount), colour=palette.YOURS, dashed=True),
            chart.dots(
                [x], [self.amount], label="Your quote", colour=palette.YOURS, shape="square", size=170, opacity=1
            ),
        ]
        alt = f"The model and its examples, with the new {subject.case} quoted at {subject.unit(self.amount)}."
        return Chart(layers, x_axis, y_axis, alt, 310)

    def figures(self) -> None:
        recipe, unit = self.recipe, self.recipe.subject.unit
        miss = mark_near(results.model(recipe), recipe.papers.validation, self.case[0])
        text.figures(
            Figure("Quote", unit(self.amount), recipe.subject.outcome, "prediction"),
            Figure("Typical miss", "Unknown", "nothing to go on")
            if self.doubt
            else Figure("Typical miss", unit(miss), "on unseen cases of a similar size"),
        )

    def flag(self) -> None:
        if self.amount < 0:
            text.notice("bad", "A quote below zero is nonsense.", self.doubt or "The model does not know that.")
        elif self.doubt:
            text.warning("Extrapolation: do not rely on this.", self.doubt)
        else:
            text.notice("good", "Within the range of its examples.")

    def verdict(self) -> tuple[str, str]:
        amount = self.recipe.subject.unit(self.amount)
        if self.doubt:
            return f"It answers {amount} as readily as ever.", "A model does not know when it has left its data behind."
        if not self.recipe.columns:
            return f"With no inputs it quotes {amount} for everything.", "Choose an input in the sidebar."
        return f"It quotes {amount}.", "That is an estimate from past cases, not a promise."
