"""The machine learns the weights."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from mlcore.arrays import Floats
from mlcore.teaching.chance.ratings import TASTES
from mlcore.teaching.weighted_sum import gradient_descent, mean_absolute_error, predict
from mlcore.words import fixed, listing
from plainfit.kit import text
from plainfit.kit.chart import Chart
from plainfit.kit.lesson import Settings
from plainfit.kit.page import Page
from plainfit.kit.playback import Player, Reading, moving
from plainfit.lessons.chance import results
from plainfit.lessons.chance.controls import MOOD, SHUFFLE
from plainfit.lessons.chance.pictures import comparison, marks
from plainfit.lessons.chance.results import Screening, audience, points, screening

# Early steps change the most, so later ones are shown further apart.
SHOWN_STEPS = np.unique(np.geomspace(1, 801, 45).round().astype(int)) - 1


def show(page: Page) -> None:
    page.sidebar(MOOD, SHUFFLE)
    film, run = results.screening(page.settings), learning(page.settings)
    player = Player(page, [f"Step {step}" for step in SHOWN_STEPS], replay=True)
    with player.row((11, 9), _by_machine(film, run)):
        text.say("**Press Play.** The machine starts from your weights, and nudges all three to shrink the misses.")
        player.figures(
            *(
                Reading(f"{taste} weight", [fixed(weight, 1) for weight in weights], learned=True)
                for taste, weights in zip(TASTES, run.weights.T, strict=True)
            ),
            Reading("Typical miss", list(map(points, run.misses)), f"yours: {points(film.miss)}"),
        )
    player.controls()
    page.takeaway(*run.takeaway())
    page.explain(
        "This is [[gradient descent]] with three numbers to learn. A streaming service does the same with far "
        "longer lists, and learns the lists too.",
        "A rating can also depend on the viewer's mood that day, which is nowhere in the data. The next parts show "
        "what that does.",
    )


@dataclass(frozen=True)
class Learning:
    """The weights and the typical miss at each of `SHOWN_STEPS`."""

    weights: Floats
    misses: tuple[float, ...]

    @property
    def learned(self) -> str:
        return listing(fixed(weight, 1) for weight in self.weights[-1])

    def takeaway(self) -> tuple[str, str]:
        lead = f"The machine settles on {self.learned}, with a typical miss of {points(self.misses[-1])}."
        if self.misses[-1] < 0.05:
            return lead, "These viewers follow the formula exactly. Real people do not."
        if round(self.misses[0], 1) < round(self.misses[-1], 1):
            return lead, "Yours had a smaller typical miss. The machine accepts that to shrink the big misses."
        return lead, "No weights hit every rating. Something other than taste is at work."


@lru_cache(maxsize=128)
def _learning(dice: int, seed: int, start: tuple[float, ...]) -> Learning:
    viewers = audience(dice, seed)
    weights = gradient_descent(viewers, start, stride=0.6, steps=int(SHOWN_STEPS[-1])).parameters[SHOWN_STEPS]
    return Learning(weights, tuple(mean_absolute_error(viewers, each) for each in weights))


def learning(settings: Settings) -> Learning:
    return _learning(settings[MOOD], settings[SHUFFLE], screening(settings).weights)


def _by_machine(film: Screening, run: Learning) -> Chart:
    layers = [moving(layer) for layer in marks(film.audience.y, predict(film.audience, run.weights))]
    alt = f"As the machine learns, the typical miss goes from {points(run.misses[0])} to {points(run.misses[-1])}."
    return comparison(layers, alt, 280)
