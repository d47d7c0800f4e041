"""Quote a new case, and say when the data cannot back the quote."""

from dataclasses import dataclass

import numpy as np

from mlcore.arrays import Floats
from mlcore.quoting.exams import mark_near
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
    def doubt(self) -> str:
        """Why this is extrapolation, or nothing if it is not."""
        model, subject = results.model(self.recipe), self.recipe.subject
        outside, gaps = [], []
        for column in self.recipe.columns:
            reach, each, value = model.reach(column), subject.inputs[column], self.case[[column]]
            if reach.outside(value)[0]:
                outside.append(
                    f"{each.name} from {each.unit(reach.low, whole=True)} to {each.unit(reach.high, whole=True)}"
                )
            elif reach.in_gap(value)[0]:
                gaps.append(each.name)
        if outside:
            return f"It has only seen {listing(outside, most=1)}."
        if gaps:
            return f"This falls in a wide gap between its examples, for {listing(gaps)}."
        if len(self.recipe.columns) > 1 and model.strange_mix(self.case):
            return "Each value is ordinary, but it has seen nothing like them together."
        return ""

    def picture(self) -> Chart:
        subject, model = self.recipe.subject, results.model(self.recipe)
        x, reach = self.case[0], model.reach(0)
        x_axis, y_axis = subject.axes(x, self.amount)
        along = pictures.sweep(x_axis, model.degree)
        starts, ends = zip((0, reach.low), *reach.gaps, (reach.high, along[-1]), strict=True)
        layers = [
            chart.boxes(x=starts, x2=ends, label="No examples here", opacity=0.15),
            pictures.seen(subject, model.training),
            chart.line(along, model.along(along, self.case), label="Model"),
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
            else Figure("Typical miss", unit(miss), "unseen, similar in size"),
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
