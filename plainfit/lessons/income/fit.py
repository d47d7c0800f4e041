"""R² as a picture: the misses around the average beside the misses around the line."""

from functools import lru_cache

import numpy as np

from mlcore.arrays import Floats
from mlcore.teaching.income.explained import Explained
from mlcore.teaching.income.samples import Sample
from mlcore.words import dollars, percent
from plainfit.kit import chart, palette
from plainfit.kit.chart import Axis, Chart, Layer
from plainfit.kit.text import Figure
from plainfit.lessons.income import people
from plainfit.lessons.income.scene import Scene
from plainfit.lessons.income.wording import card_score, shape

_MOST_DRAWN = 60
_LONGEST_BAR = 1.5
_INCOMES = {"real": (-10_000, 180_000), "textbook": (80_000, 115_000), "arch": (55_000, 125_000)}


@lru_cache(maxsize=128)
def scene(rows: str, data: str, size: int, held: int, degree: int, shuffle: int) -> Scene:
    available, test = people.everyone(data).split(held / 100, shuffle)
    training = available.draw(size, shuffle)
    curve = training.curve(degree)
    name = shape(curve.degree)
    seen, unseen = Explained.of(curve, training), Explained.of(curve, test) if len(test) else None
    testing = rows == "test" and unseen is not None
    cases, explained = (test, unseen) if testing and unseen else (training, seen)

    shown = people.drawn(cases, data, _MOST_DRAWN)
    colour, mark = (palette.UNSEEN, "diamond") if testing else (palette.DATA, "circle")
    dots = chart.dots(
        shown.x,
        shown.y,
        label=people.dots_label(shown, cases, data),
        colour=colour,
        shape=mark,
        size=140 if len(shown) <= 10 else 45,
    )
    average = chart.rules(y=[explained.average], label="The average", colour=palette.INK, dashed=True, width=2)
    model = chart.line(people.SPAN, people.trace(curve), label=f"The {name}")
    charts = [
        _misses(shown, np.full(len(shown), explained.average), [average, dots], data, "average"),
        _misses(shown, people.trace(curve, shown.x), [model, Layer(dots.mark, dots.data)], data, name),
        _totals(explained, name),
    ]
    facts = {
        "r2": card_score(seen),
        "r2_test": card_score(unseen),
        "r2_share": percent(round(seen.r2, 9)),
        "training_people": f"{len(training):,}",
        "test_people": f"{len(test):,}",
    }
    figures = [
        Figure("R² in training", facts["r2"], people.head_count(training)),
        Figure("R² in the test", facts["r2_test"], people.head_count(test) if unseen else "nobody held back"),
    ]
    caution = "Nobody is held back, so this is the training group." * (rows == "test" and not testing)
    return Scene(charts, figures, *_reading(explained, name, cases, testing, data), facts, caution)


def _misses(shown: Sample, guesses: Floats, layers: list[Layer], data: str, name: str) -> Chart:
    misses = chart.rules(shown.x, shown.y, shown.x, guesses, colour=palette.MISS, opacity=0.7)
    span = np.append(people.USUAL, shown.x)
    heights = people.height_axis(span.min(), span.max(), f"Misses around the {name}, by height")
    incomes = Axis("Yearly income", dollars, domain=_INCOMES[data])
    if shown.y.max() > _INCOMES[data][1]:
        incomes = people.full_income_axis()
    alt = f"People by height and income, each joined to the {name} by a stroke as long as its miss."
    return Chart([misses, *layers], heights, incomes, alt, 310)


def _totals(explained: Explained, name: str) -> Chart:
    names, shares = ["Average", name.capitalize()], [1.0, round(explained.left, 9)] if explained.varies else [0.0, 0.0]
    lengths = np.minimum(shares, _LONGEST_BAR)
    words = [percent(share) if share < 10 else "over 999%" for share in shares]
    layers = [
        chart.bars(lengths, names, label="Total squared misses", colour=palette.MISS),
        chart.labels(lengths, names, words, align="left", dx=4, fontWeight=600),
    ]
    alt = f"Total squared misses: {words[0]} around the average, and {words[1]} around the {name}."
    return Chart(layers, Axis(kind="hidden", domain=(0, max(lengths.max(), 1) * 1.6)), Axis(kind="name"), alt, 80)


def _reading(explained: Explained, name: str, cases: Sample, testing: bool, data: str) -> tuple[str, str]:
    on = f"On the {people.head_count(cases)} it {'never saw' if testing else 'learned from'}"
    r2 = round(explained.r2, 9)
    if not explained.varies:
        return "These people all have the same income.", "With no differences to account for, R² means nothing."
    if r2 == 1:
        exact = data == "arch" and name == "curve"
        tidy = "Real incomes are never this tidy." if exact else "With so few people, that is easy."
        return f"{on}, the {name} hits every dot: R² is 1.", f"That alone proves neither a cause nor a forecast. {tidy}"
    if r2 < 0:
        return f"{on}, the {name} does worse than their plain average.", "That is what an R² below 0 means."
    if r2 == 0:
        hidden = "Yet height settles every income here: a straight line cannot see an arch."
        return (
            f"{on}, the {name} is no better than the average: R² is 0.",
            hidden if data == "arch" else "That does not prove there is no link.",
        )
    return (
        f"{on}, the {name} removes {percent(r2)} of the average's squared misses.",
        f"That share is R². The rest, {percent(1 - r2)}, it cannot account for.",
    )
