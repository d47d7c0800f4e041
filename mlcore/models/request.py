"""What is asked of a table. A remedy is a change to one of these."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from mlcore.errors import InputError
from mlcore.models.calendar import CYCLES

HIGHEST_DEGREE = 10
QUESTIONS = ("predict", "compare", "audit")
_OF_OUTCOME = ("settled", "best", "event", "cutoff", "model", "season")
SHAPE_FIELDS = ("degree", "log_x", "log_y", "intercept", "model", "season")  # with `best`, the search decides these
MODELS = ("logistic", "neighbours", "line")
_COLUMN_FIELDS = ("x", "y", "group", "crossed", "allow_for", "score")


@dataclass(frozen=True)
class Request:
    """Columns that are left empty are chosen when it is run."""

    x: tuple[str, ...] = ()
    y: str = ""
    group: str | None = None
    degree: int = 1
    intercept: bool = True
    log_x: bool = False
    log_y: bool = False
    held_back: float = 0.2
    shuffle: int = 0
    without_rows: tuple[int, ...] = ()  # as numbered in the spreadsheet
    question: str = "predict"
    settled: tuple[str, ...] = ()  # what earlier remedies decided, which no later one may change
    event: str | None = None  # of two answers, the one whose chance is given
    cutoff: float | None = None
    season: tuple[str, ...] = ()  # cycles to allow for, such as "month"
    best: bool = False  # search for the best model, among the columns in `x`
    model: str | None = None  # one of MODELS, where the usual one is not wanted
    crossed: str | None = None  # a second column of groups, which splits each of the first's
    reference: str | None = None  # the group that the others are set against
    allow_for: tuple[str, ...] = ()
    score: str | None = None  # someone else's predictions; `y` is then what really happened, if that is known

    def __post_init__(self) -> None:
        if self.degree not in range(1, HIGHEST_DEGREE + 1):
            raise InputError(f"The degree must be a whole number from 1 to {HIGHEST_DEGREE}.", option="degree")
        if not 0.02 <= self.held_back <= 0.5:
            raise InputError("The share of rows held back must be from 0.02 to 0.5.", option="held_back")
        if self.question not in QUESTIONS:
            raise InputError("The question must be predict, compare or audit.")
        if self.model not in (None, *MODELS):
            raise InputError(f"The model must be one of {', '.join(MODELS)}.", option="model")
        if not CYCLES.keys() >= set(self.season):
            raise InputError(f"A season must be one of {', '.join(CYCLES)}.", option="season")
        if self.shuffle < 0:
            raise InputError("The shuffle must be 0 or more.", option="shuffle")

    def renamed(self, rename: Callable[[str], str | None]) -> "Request":
        """With each column that it names passed through `rename`, and dropped if that gives None."""
        changes: dict[str, Any] = {}
        for key in _COLUMN_FIELDS:
            if isinstance(named := getattr(self, key), tuple):
                changes[key] = tuple(dict.fromkeys(filter(None, map(rename, named))))
            elif named:
                changes[key] = rename(named) or getattr(Request, key)
        return replace(self, **changes)

    def for_outcome(self, y: str) -> "Request":
        """Without the choices that made sense only for the last outcome."""
        return replace(
            self, y=y, x=() if self.best else self.x, **{name: getattr(Request, name) for name in _OF_OUTCOME}
        )

    @property
    def folds(self) -> int:
        """The rows are held back a share at a time, until each has had its turn."""
        return round(1 / self.held_back)

    @property
    def shape(self) -> str:
        """Its name in a sentence."""
        logarithms = {(1, 1): "both sides", (1, 0): "the inputs", (0, 1): "the outcome"}.get((self.log_x, self.log_y))
        line = "straight line" if self.degree == 1 else f"curve of degree {self.degree}"
        return line + " through zero" * (not self.intercept) + (f" on logarithms of {logarithms}" if logarithms else "")


def searching_among(columns: tuple[str, ...]) -> dict[str, Any]:
    """The changes that turn any request into a search of these columns."""
    return {name: getattr(Request, name) for name in SHAPE_FIELDS} | {"best": True, "x": columns}
