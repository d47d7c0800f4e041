"""The data for "Beat the machine": guess a penguin's weight from its flipper."""

from functools import cache

from mlcore.contest import Contest
from mlcore.scoring import hold_back
from mlcore.words import Unit
from plainfit import datasets
from plainfit.kit.chart import Axis

SEEN = 12
X = Axis("Flipper length (mm)", domain=(170, 235))
Y = Axis("Weight (kg)", domain=(2, 7))
SOURCE = "Real penguins, measured by Kristen Gorman and Palmer Station LTER."
_GRAMS = Unit(suffix=" g")


@cache
def contest() -> Contest:
    birds = datasets.load("penguins").dropna(subset=["flipper_length_mm", "body_mass_g"])
    flipper, weight = birds["flipper_length_mm"].to_numpy(float), birds["body_mass_g"].to_numpy(float) / 1000
    unseen = hold_back(len(birds), 1 - SEEN / len(birds))
    return Contest(flipper[~unseen], weight[~unseen], flipper[unseen], weight[unseen])


def grams(kilograms: float) -> str:
    return _GRAMS(1000 * kilograms, whole=True)


def facts() -> dict[str, str]:
    game = contest()
    return {
        "seen": str(len(game.seen_x)),
        "unseen": str(len(game.unseen_x)),
        "machine_miss": grams(game.miss(game.machine)),
    }
