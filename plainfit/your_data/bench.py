"""One file that a visitor is working on, and everything that they have chosen for it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from typing import Any

from mlcore import InputError
from mlcore.analysis.base import Analysis
from mlcore.analysis.choices import Choices, Reading
from mlcore.analysis.predictions import Predictions
from mlcore.analysis.result import Result
from mlcore.analysis.run import kind_of, run, settle
from mlcore.models.request import Request
from mlcore.table import Table
from plainfit import ROOT
from plainfit.your_data.samples import SAMPLES

_QUICK_BYTES = 200_000
_SHAPE = ("degree", "log_x", "log_y", "intercept")


@dataclass(frozen=True, eq=False)
class Sheet:
    """A file read one way. It remembers its latest results."""

    table: Table
    run: Callable[[Request], Result]

    @classmethod
    def of(cls, table: Table, *, remember: int = 1) -> "Sheet":
        return cls(table, lru_cache(remember)(partial(run, table)))


@lru_cache(len(SAMPLES))
def _sample(file: str) -> tuple[bytes, Sheet]:
    raw = (ROOT / "data" / f"{file}.csv").read_bytes()
    return raw, Sheet.of(Reading().read(raw), remember=8)


@dataclass(eq=False)
class Bench:
    source: str  # the file's name, or a sample's title and credit
    raw: bytes
    sheet: Sheet | None = None  # None until it has been read, or if it cannot be
    choices: Choices = field(default_factory=Choices)
    refusal: InputError | None = None  # why it cannot be read
    new_cases: tuple[str, Table] | None = None
    predicted: tuple[object, Predictions] | None = None  # for the new cases, and what was asked
    before: Result | None = None  # the last remedy was applied
    after: Request | None = None  # what that remedy asked for

    @classmethod
    def of_sample(cls, name: str) -> "Bench":
        sample = SAMPLES[name]
        choices = Choices().but(x=sample.x, y=sample.y)
        return cls(f"Sample: {sample.title} · {sample.credit}", *_sample(sample.file), choices)

    @property
    def is_large(self) -> bool:
        """Whether working on it takes long enough to need a sign of progress."""
        return len(self.raw) > _QUICK_BYTES

    def choose(self, **changes: Any) -> None:
        """Change any choices. If they are about reading, the file is read again on the next run."""
        if changes.keys() & {"sheet", "encoding", "delimiter", "header_row"}:  # the columns and rows may be others now
            changes = {"readings": {}, "keep_rows": (), "without_rows": ()} | changes
        earlier, self.choices = self.choices, self.choices.but(**changes)
        if self.choices.reading != earlier.reading:
            self.sheet, self.refusal, self.before, self.predicted = None, None, None, None

    def read_as(self, column: str, reading: str) -> None:
        readings = {**self.choices.reading.readings, column: reading}
        self.choose(readings={name: way for name, way in readings.items() if way})

    def read(self, progress: Callable[[float], object]) -> None:
        try:
            self.sheet = Sheet.of(table := self.choices.reading.read(self.raw, progress))
        except InputError as refusal:
            self.refusal = refusal.with_traceback(None)
        else:
            self.choose(request=self.choices.request.renamed(lambda name: name if name in table.by_name else None))

    def _opened(self) -> Sheet:
        if self.sheet is None:
            raise (self.refusal or InputError("The file has not been read.")).with_traceback(None)
        return self.sheet

    def choose_columns(self) -> None:
        """Fill in whichever columns the question needs that are not chosen yet."""
        request = self.choices.request
        inputs = tuple(name for name in request.x if name != request.y)
        self.choose(request=settle(self._opened().table, replace(request, x=inputs)))

    @property
    def takes(self) -> tuple[str, ...]:
        """The choices of shape and scoring that mean something for the chosen question and outcome."""
        with suppress(InputError):
            return kind_of(self._opened().table, self.choices.request).takes
        return ()

    def result(self) -> Result:
        sheet, request, takes = self._opened(), self.choices.request, self.takes
        if request.question == "predict" and not (request.x and request.y):
            raise InputError("Choose a column to predict, and at least one to predict it from.")
        # A curve chosen for an amount waits unused while the outcome is something else.
        request = replace(request, **{name: getattr(Request, name) for name in _SHAPE if name not in takes})
        try:
            return sheet.run(request)
        except InputError as refusal:
            if refusal.option != "group" or request.question != "predict":
                raise
        self.choose(group=None)  # its menu is shown only beside a result, so nobody else could clear it
        return sheet.run(replace(request, group=None))

    def predict_new_cases(self, table: Table, analysis: Analysis) -> Predictions:
        asked = table, analysis.request, self.choices.coverage
        if self.predicted is None or self.predicted[0] != asked:
            self.predicted = asked, analysis.predictions(table, self.choices.coverage)
        return self.predicted[1]
