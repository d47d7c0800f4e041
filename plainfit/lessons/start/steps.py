"""The pipeline, one picture a step: collect, choose a model, adjust, evaluate."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from mlcore.arrays import Floats
from mlcore.stats.scoring import mean_absolute_error
from mlcore.words import dollars
from plainfit.kit import chart, palette, text, vega
from plainfit.kit.chart import Chart, Layer
from plainfit.kit.lesson import Ending
from plainfit.kit.page import Page
from plainfit.kit.text import Figure
from plainfit.lessons.start import results
from plainfit.lessons.start.controls import STAGE
from plainfit.lessons.start.results import AREAS, ENDS, RENTS, UNSEEN_AREAS, UNSEEN_RENTS

ENDING = Ending(
    "Real projects go round these steps many times, and the collecting is often most of the work.",
    "How did it do on cases it had never seen, and how did a simple guess do on the same ones?",
)

_FIRST_GUESS = np.array([1900.0, 700.0])  # rents at the two ends of the chart
_STILL_TO_GO = (0.7, 0.45, 0.25, 0.1)  # of the way from the first guess to the best line


def show(page: Page) -> None:
    step = _step(page.ask(STAGE, label_visibility="collapsed"))
    with vega.row((3, 2), step.picture, gap="medium"):
        text.say(step.prose)
        text.figures(*step.figures)
        page.takeaway(step.lead, step.risk)
    with page.detail():
        text.say("Three of the four steps are human choices. When a model goes wrong, look at those first.")
        text.small(results.SOURCE)


@dataclass(frozen=True)
class Step:
    layers: list[Layer]
    prose: str
    figures: tuple[Figure, ...]
    lead: str
    risk: str

    @property
    def picture(self) -> Chart:
        return Chart(self.layers, results.AREA_AXIS, results.RENT_AXIS, self.lead, height=300)


def _examples(opacity: float = 0.75) -> Layer:
    return chart.dots(AREAS, RENTS, label="Examples (made up)", size=60, opacity=opacity)


def _misses(areas: Floats, rents: Floats, predicted: Floats) -> Layer:
    return chart.rules(areas, rents, areas, predicted, label="Misses", colour=palette.MISS, opacity=0.7)


def _collect() -> Step:
    return Step(
        [_examples()],
        "Gather past cases whose answer is known. Each has an [[input]], its floor area, and a [[label]], its rent. "
        "Put some aside for later.",
        (Figure("To learn from", f"{len(RENTS)} flats"), Figure("Kept back", f"{len(UNSEEN_RENTS)} flats")),
        "People decide what the machine gets to see.",
        "If every flat came from one expensive district, it would overprice all the others.",
    )


def _choose() -> Step:
    guessed = np.interp(AREAS, ENDS, _FIRST_GUESS)
    guess = chart.line(ENDS, _FIRST_GUESS, label="A first guess", colour=palette.YOURS)
    return Step(
        [_misses(AREAS, RENTS, guessed), _examples(), guess],
        "Pick the shape of the rule, called the [[model]]. Here it is a straight line. "
        "Its height and tilt start as a wild guess.",
        (Figure("Numbers to learn", "2", "height and tilt"), Figure("Typical miss", _miss(guessed))),
        "People choose the kind of rule.",
        "A straight line can never learn a bend, however many examples it sees.",
    )


def _adjust() -> Step:
    best = results.lines()[-1]
    ends, predicted = best.predict(ENDS), best.predict(AREAS)
    tries = np.array([ends + share * (_FIRST_GUESS - ends) for share in (1, *_STILL_TO_GO)])
    left, right = (np.full(len(tries), end) for end in ENDS)
    return Step(
        [
            chart.rules(left, tries[:, 0], right, tries[:, 1], label="On the way (a sketch)", dashed=True),
            _misses(AREAS, RENTS, predicted),
            _examples(),
            chart.line(ENDS, ends, label="The best line"),
        ],
        "Measure the misses, nudge the line to shrink them, and repeat until nothing helps. "
        "This [[feedback loop]] is all that “learning” means.",
        (
            Figure("Each extra m²", results.slope(best), learned=True),
            Figure("Typical miss", _miss(predicted), f"down from {_miss(np.interp(AREAS, ENDS, _FIRST_GUESS))}"),
        ),
        "This is the only step the machine does.",
        "It shrinks the misses it was told to measure, and cares about nothing else.",
    )


def _evaluate() -> Step:
    best = results.lines()[-1]
    predicted = best.predict(UNSEEN_AREAS)
    return Step(
        [
            chart.rules(y=[best.level], label="The average", dashed=True),
            _misses(UNSEEN_AREAS, UNSEEN_RENTS, predicted),
            chart.line(ENDS, best.predict(ENDS), label="The best line"),
            chart.dots(UNSEEN_AREAS, UNSEEN_RENTS, label="Kept back", colour=palette.UNSEEN, shape="diamond", size=110),
        ],
        "Try it on the flats it has never seen, the [[test set]]. "
        "Compare it with the laziest rival, or [[baseline]]: always guess the average.",
        (
            Figure("The line misses by", results.unseen_miss(predicted), "typically"),
            Figure("The average misses by", results.unseen_miss(best.level), "typically"),
        ),
        "People judge whether it is good enough.",
        "Only cases it has never seen are a fair test.",
    )


def _miss(predicted: Floats) -> str:
    return dollars(mean_absolute_error(RENTS, predicted))


@cache
def _step(name: str) -> Step:
    return {"collect": _collect, "choose": _choose, "adjust": _adjust, "evaluate": _evaluate}[name]()
