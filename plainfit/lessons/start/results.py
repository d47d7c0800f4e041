"""The made-up flats that the start page learns from, and what it learns."""

from functools import cache

import numpy as np

from mlcore.arrays import Floats
from mlcore.stats.least_squares import LinearFit
from mlcore.stats.scoring import mean_absolute_error
from mlcore.teaching.start.arrivals import fit_as_they_arrive
from mlcore.words import Unit, dollars, to_the_cent
from plainfit import datasets
from plainfit.kit.chart import Axis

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


def rent(line: LinearFit, area: float) -> float:
    return float(line.predict(np.array([area]))[0])


def slope(line: LinearFit) -> str:
    return to_the_cent(line.weights[0])


def unseen_miss(predicted: Floats | float) -> str:
    return dollars(mean_absolute_error(UNSEEN_RENTS, predicted))


lines = cache(lambda: fit_as_they_arrive(AREAS, RENTS, FEWEST))
