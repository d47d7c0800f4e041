"""The made-up flats that the start page learns from, and what it learns."""

from functools import cache

import numpy as np

from mlcore.arrays import Floats
from mlcore.stats.least_squares import LinearFit, fit_linear
from mlcore.stats.scoring import mean_absolute_error
from mlcore.words import Unit, dollars, to_the_cent
from plainfit import datasets, glossary
from plainfit.kit.chart import Axis
from plainfit.kit.lesson import Settings
from plainfit.lessons.start.controls import AREA

KNOWN = 60  # the rest are kept back
FEWEST = 2
SOURCE = "The flats and their rents are made up."

square_metres = Unit(suffix=" m²")
ENDS = np.array([20.0, 130.0])
AREA_AXIS = Axis("Floor area (m²)", domain=tuple(ENDS))
RENT_AXIS = Axis("Monthly rent", dollars, domain=(0, 3000))

_COLUMNS = datasets.numbers("made_up/flats", "area_m2", "rent_usd")
AREAS, RENTS = _COLUMNS[:, :KNOWN]
UNSEEN_AREAS, UNSEEN_RENTS = _COLUMNS[:, KNOWN:]


@cache
def lines() -> tuple[LinearFit, ...]:
    """The best line after each new example."""
    return tuple(fit_linear(AREAS[:seen], RENTS[:seen]) for seen in range(FEWEST, KNOWN + 1))


def rent(line: LinearFit, area: float) -> float:
    return float(line.predict(np.array([area]))[0])


def slope(line: LinearFit) -> str:
    return to_the_cent(line.weights[0])


def unseen_miss(predicted: Floats | float) -> str:
    return dollars(mean_absolute_error(UNSEEN_RENTS, predicted))


def facts(settings: Settings) -> dict[str, str]:
    line = lines()[-1]
    return {
        "examples": f"{KNOWN}",
        "unseen": f"{len(UNSEEN_RENTS)}",
        "slope": slope(line),
        "intercept": dollars(line.intercept),
        "area": square_metres(settings[AREA]),
        "prediction": dollars(rent(line, settings[AREA])),
        "miss": unseen_miss(line.predict(UNSEEN_AREAS)),
        "average_miss": unseen_miss(line.level),
        "terms": f"{len(glossary.TERMS)}",
    }
