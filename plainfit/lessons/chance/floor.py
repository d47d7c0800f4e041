"""The floor that moods put under every model's miss."""

from dataclasses import dataclass
from functools import lru_cache

from mlcore.arrays import Floats
from mlcore.teaching.chance import ratings
from mlcore.teaching.chance.dice import Dice
from plainfit.kit import chart, palette, text, vega
from plainfit.kit.chart import Axis, Chart
from plainfit.kit.lesson import Settings
from plainfit.kit.page import Page
from plainfit.kit.text import Figure
from plainfit.lessons.chance import results
from plainfit.lessons.chance.controls import EXAMPLES, MOOD, SHUFFLE
from plainfit.lessons.chance.results import points

SIZES = tuple(EXAMPLES.stops)


def show(page: Page) -> None:
    page.sidebar(EXAMPLES, MOOD, SHUFFLE)
    result = floor(page.settings)
    with vega.row((2, 1), _approach(result)):
        text.say("**With enough viewers to learn from,** does the miss shrink to nothing?")
        text.figures(
            Figure(f"Miss after {result.examples:,} viewers", points(result.miss)),
            Figure("The floor", points(result.level), term="noise"),
        )
        page.try_this({"Learn from 10,000": {EXAMPLES: 10_000}, "Moodier viewers": {MOOD: MOOD.high}})
    page.takeaway(*result.takeaway())
    page.explain(
        "A miss has two sources. The weights may be wrong, and more examples tend to mend that. And people vary "
        "for reasons the data does not hold, which no number of examples can mend. Only a new [[input]], such as "
        "how the viewer slept, could lower the floor.",
        "Both figures are worked out over every possible viewer and mood. On a handful of ratings a model can dip "
        "below the floor by luck. If it stays there, suspect [[overfitting]] or [[leakage]].",
    )


@dataclass(frozen=True)
class Floor:
    """The long-run miss after learning from each of `SIZES`, and the least it can be."""

    misses: Floats
    level: float
    examples: int

    @property
    def miss(self) -> float:
        return float(self.misses[SIZES.index(self.examples)])

    def takeaway(self) -> tuple[str, str]:
        if self.level == 0:
            return "With no moods there is no floor.", "Only in a made-up world do the inputs decide everything."
        lead = f"From tastes alone, no model can get its long-run typical miss below {points(self.level)}."
        if points(self.miss) == points(self.level):
            return lead, "This one is already there, and more data cannot take it lower."
        return lead, "More data can bring this one down to that floor, never through it."


@lru_cache(maxsize=128)
def _curve(dice: int, seed: int) -> Floats:
    return ratings.learning_curve(SIZES, ratings.Mood(Dice(dice)), seed=seed)


def floor(settings: Settings) -> Floor:
    misses = _curve(settings[MOOD], settings[SHUFFLE])
    return Floor(misses, results.mood(settings).irreducible_error, settings[EXAMPLES])


def _approach(result: Floor) -> Chart:
    sizes = [f"{size:,}" for size in SIZES]
    layers = [
        chart.boxes(y=[0], y2=[result.level], label="Out of any model's reach", colour=palette.MISS),
        chart.line(sizes, result.misses, label="The learned model, on made-up viewers"),
        chart.rules(y=[result.level], colour=palette.MISS, dashed=True),
        chart.dots([f"{result.examples:,}"], [result.miss], colour=palette.MODEL, size=220, opacity=1),
    ]
    x = Axis("Viewers it learned from", domain=sizes, kind="name")
    y = Axis("Typical miss on new ratings", domain=(0, max(10, 1.08 * result.misses.max())))
    return Chart(layers, x, y, f"With more viewers the miss nears a floor of {points(result.level)}.", 340)
