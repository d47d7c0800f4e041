"""The tables of people, and how the lesson writes its amounts and scores."""

from functools import cache

import numpy as np

from mlcore.arrays import Floats
from mlcore.teaching.examples import Examples
from mlcore.words import count, dollars
from plainfit import datasets

_FILES = {"real": "heights_income", "textbook": "made_up/income_textbook", "arch": "made_up/income_arch"}
SURVEY = (
    "Real people: US Bureau of Labor Statistics, National Longitudinal Survey of Youth 1979, "
    "interviewed in 2012 at ages 47 to 56. Unweighted, so not a national estimate. "
    "The survey replaced the highest 2% of incomes with their average."
)
FEWEST = 10  # people of one height, before they are averaged or compared
ENOUGH = 50  # people to learn from: with fewer, luck swamps what a part is meant to show
UNKNOWN = "not known"


def column(name: str) -> Floats:
    return datasets.load(_FILES["real"])[name].to_numpy(dtype=float)


@cache
def everyone(data: str = "real") -> Examples:
    return Examples(*datasets.numbers(_FILES[data], "height_in", "income_usd"))


@cache
def men() -> Floats:
    """1 for a man and 0 for a woman."""
    return np.where(datasets.load(_FILES["real"])["sex"] == "male", 1.0, 0.0)


def source(data: str = "real") -> str:
    return SURVEY if data == "real" else "These people and their incomes are made up."


def head_count(cases: Examples) -> str:
    return count(len(cases), "person", "people")


def money(amount: float) -> str:
    """Three digits and no cents, so that rounding dust is $0. Rounding twice could change the last digit."""
    return dollars(amount if abs(amount) >= 100 else round(amount))


def exact(amount: float) -> str:
    return dollars(round(amount), whole=True)


def shape(degree: int) -> str:
    return "curve" if degree > 1 else "line"
