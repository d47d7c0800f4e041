"""One visitor's work: the file, how it is read, and the columns chosen. It lives in their session only."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Any

from mlcore import InputError, read_table
from mlcore.analysis.base import Analysis, Predictions
from mlcore.analysis.run import run
from mlcore.models.choosing import choose_inputs, choose_outcome
from mlcore.models.request import Request
from mlcore.table import Table
from plainfit import ROOT
from plainfit.kit.controls import Control
from plainfit.kit.lesson import Settings
from plainfit.your_data.controls import DEGREE, HELD_BACK, LOG_X, LOG_Y, SHUFFLE, THROUGH_ZERO
from plainfit.your_data.samples import SAMPLES

_QUICK_BYTES = 200_000


@dataclass(frozen=True, eq=False)
class Sheet:
    """A file read one way. It remembers its latest analyses."""

    table: Table
    analyse: Callable[[Request], Analysis]

    @classmethod
    def read(cls, raw: bytes, *, remember: int = 1, **options: Any) -> "Sheet":
        table = read_table(raw, **options)
        return cls(table, lru_cache(remember)(partial(run, table)))


@lru_cache(len(SAMPLES))
def _sample(file: str) -> tuple[bytes, Sheet]:
    raw = (ROOT / "data" / f"{file}.csv").read_bytes()
    return raw, Sheet.read(raw, remember=8)


@dataclass(eq=False)
class Bench:
    source: str  # the file's name, or a sample's title and credit
    raw: bytes
    sheet: Sheet | None = None  # None until it has been read, or if it cannot be
    options: dict[str, Any] = field(default_factory=dict)  # for read_table
    refusal: str = ""  # why it cannot be read
    can_overrule: bool = True  # False if no way of reading it would help
    x: tuple[str, ...] = ()
    y: str = ""
    group: str | None = None
    without_rows: tuple[int, ...] = ()
    typed: dict[str, str] = field(default_factory=dict)  # a new case
    new_cases: tuple[str, Table] | None = None
    predicted: tuple[object, Predictions] | None = None  # for the new cases, and what was asked
    before: Analysis | None = None  # the last remedy was applied
    after: Request | None = None  # what that remedy asked for

    @classmethod
    def of_sample(cls, name: str) -> "Bench":
        sample = SAMPLES[name]
        return cls(f"Sample: {sample.title} · {sample.credit}", *_sample(sample.file), x=sample.x, y=sample.y)

    def read(self, progress: Callable[[float], object]) -> None:
        try:
            self.sheet = Sheet.read(self.raw, progress=progress, **self.options)
        except InputError as refusal:
            self.refusal, self.can_overrule = str(refusal), bool(refusal.option)
            return
        names = self.sheet.table.by_name
        self.x = tuple(name for name in self.x if name in names)
        self.y, self.group = self.y if self.y in names else "", self.group if self.group in names else None

    def overrule(self, **options: Any) -> None:
        """Change how the file is read. It is read again on the next run."""
        if options.keys() & {"sheet", "encoding", "delimiter", "header_row"}:  # the columns and rows may be others now
            self.options |= {"readings": {}, "keep_rows": ()}
            self.without_rows = ()
        self.options |= options
        self.sheet, self.refusal, self.before, self.predicted = None, "", None, None

    def read_as(self, column: str, reading: str) -> None:
        readings = {**self.options.get("readings", {}), column: reading}
        self.overrule(readings={name: way for name, way in readings.items() if way})

    @property
    def is_large(self) -> bool:
        """Whether working on it takes long enough to need a sign of progress."""
        return len(self.raw) > _QUICK_BYTES

    @property
    def predicts_category(self) -> bool:
        return bool(self.sheet and self.y and self.sheet.table.column(self.y).kind == "category")

    def choose_columns(self) -> None:
        """Fill in whichever of the outcome and the inputs is not chosen yet."""
        if self.sheet is None:
            raise InputError(self.refusal)
        self.y = self.y or choose_outcome(self.sheet.table, self.x)
        self.x = tuple(name for name in self.x if name != self.y)
        self.x = self.x or choose_inputs(self.sheet.table, self.sheet.table.column(self.y))

    def request(self, settings: Settings) -> Request:
        shape = Settings() if self.predicts_category else settings
        return Request(
            self.x,
            self.y,
            None if self.group == self.y else self.group,
            shape[DEGREE],
            not shape[THROUGH_ZERO],
            shape[LOG_X],
            shape[LOG_Y],
            settings[HELD_BACK] / 100,
            settings[SHUFFLE],
            self.without_rows,
        )

    def analyse(self, settings: Settings) -> Analysis:
        if self.sheet is None:
            raise InputError(self.refusal)
        if not self.x or not self.y:
            raise InputError("Choose a column to predict, and at least one to predict it from, in the sidebar.")
        try:
            return self.sheet.analyse(self.request(settings))
        except InputError as refusal:
            if refusal.option != "group":
                raise
        self.group = None  # its menu is shown only beside an analysis, so nobody else could clear it
        return self.sheet.analyse(self.request(settings))

    def predict_new_cases(self, table: Table, analysis: Analysis, coverage: float) -> Predictions:
        asked = table, analysis.request, coverage
        if self.predicted is None or self.predicted[0] != asked:
            self.predicted = asked, analysis.predictions(table, coverage)
        return self.predicted[1]

    def adopt(self, request: Request) -> Mapping[Control[Any], Any]:
        """Take a request's columns and rows, and return the settings that complete it."""
        self.x, self.without_rows = request.x, request.without_rows
        return {DEGREE: request.degree, LOG_X: request.log_x, LOG_Y: request.log_y, THROUGH_ZERO: not request.intercept}
