"""One file that a visitor is working on, and everything that they have chosen for it."""

from collections.abc import Callable, Mapping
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
from mlcore.analysis.saved_choices import check_columns
from mlcore.checks.findings import Remedy
from mlcore.models.request import SHAPE_FIELDS, Request
from mlcore.table import Table
from plainfit.your_data.samples import SAMPLES, contents

_QUICK_BYTES = 200_000
_BYTES_A_CELL = 24  # its text, its number and its share of a result
_SHAPE = ("degree", "log_x", "log_y", "intercept", "season")


@dataclass(frozen=True)
class _Job:
    request: Request
    progress: Callable[[float], object] = field(compare=False)


@dataclass(frozen=True, eq=False)
class Sheet:
    """A file read one way. It remembers its latest results."""

    table: Table
    run: Callable[[_Job], Result]
    preview: Callable[[Request], Analysis | None]  # of a search for the best model

    @classmethod
    def of(cls, table: Table, *, remember: int = 1) -> "Sheet":
        remembering = lru_cache(remember)
        return cls(table, remembering(partial(_do, table)), remembering(partial(_preview, table)))


def _do(table: Table, job: _Job) -> Result:
    return run(table, job.request, job.progress)


def _preview(table: Table, request: Request) -> Analysis | None:
    from mlcore.analysis.best.gain import preview  # imported here, so that the plain line never waits for it

    return preview(table, request)


@lru_cache(len(SAMPLES))
def _sample(file: str) -> tuple[bytes, Sheet]:
    raw = contents(file)
    return raw, Sheet.of(Reading().read(raw), remember=8)


@dataclass(frozen=True)
class Step:
    """A remedy that was applied, and the choices that it replaced."""

    label: str
    replaced: Mapping[str, Any]


@dataclass(frozen=True, eq=False)
class NewCases:
    name: str
    raw: bytes
    readings: Mapping[str, str] = field(default_factory=dict)  # answers to doubts about this file alone


@dataclass(eq=False)
class Bench:
    source: str  # the file's name, or a sample's title and credit
    raw: bytes
    sheet: Sheet | None = None  # None until it has been read, or if it cannot be
    choices: Choices = field(default_factory=Choices)
    refusal: InputError | None = None  # why it cannot be read
    new_cases: NewCases | None = None
    predicted: tuple[object, Table, Predictions] | None = None  # for the new cases, and what was asked
    from_saved: bool = False  # its choices are yet to be matched with its columns
    _steps: dict[tuple[str, str], list[Step]] = field(default_factory=dict)  # by question and outcome
    _left_at: dict[str, Request] = field(default_factory=dict)  # for each outcome that was tried
    _asked: dict[str, Request] = field(default_factory=dict)  # for each question that was left
    _by_sheet: dict[str, dict[str, Any]] = field(default_factory=dict)
    _previewed: tuple[Request, Analysis] | None = None
    _before: tuple[Request, Result] | None = None

    @classmethod
    def of_sample(cls, name: str) -> "Bench":
        sample = SAMPLES[name]
        choices = Choices().but(x=sample.x, y=sample.y, **sample.choices)
        return cls(f"Sample: {sample.title} · {sample.credit}", *_sample(sample.file), choices)

    @property
    def is_large(self) -> bool:
        """Whether working on it takes long enough to need a sign of progress."""
        return len(self.raw) > _QUICK_BYTES

    @property
    def size(self) -> int:
        """Roughly the memory that it takes."""
        table = self.sheet and self.sheet.table
        return (
            len(self.raw)
            + (4 * len(self.new_cases.raw) if self.new_cases else 0)
            + (_BYTES_A_CELL * len(table) * len(table.by_name) if table else 0)
        )

    def choose(self, **changes: Any) -> None:
        """Change any choices. If they are about reading, the file is read again on the next run."""
        if changes.keys() & {"sheet", "encoding", "delimiter", "header_row"}:
            changes = self._after_reopening(changes) | changes
        now, question = self.choices.request, changes.get("question")
        if question not in (None, now.question):  # each question is found as it was left
            self._asked[now.question] = now
            plain, group = self._without_remedies(), now.group if now.group != now.y else None
            fresh = Request(x=plain.x, y=now.y, group=group, event=now.event, question=question)
            request = replace(self._asked.get(question, fresh), without_rows=now.without_rows)
            self.choices = replace(self.choices, request=replace(request, question=now.question))
        if (question or now.question) != "predict":
            changes["best"] = False
        earlier, self.choices = self.choices, self.choices.but(**changes)
        if self.choices.request.best != earlier.request.best and not changes.keys() & {"x", "request"}:
            self._follow_best(earlier.request)
        if self.choices.request.question != earlier.request.question:
            with suppress(InputError):  # said when the result is asked for
                self.choose_columns()
        if self.choices.reading != earlier.reading:
            self.sheet, self.refusal, self._before, self.predicted, self._previewed = None, None, None, None, None

    def _after_reopening(self, changes: Mapping[str, Any]) -> dict[str, Any]:
        """The choices of rows and readings that still mean the same. A sheet is found as it was left."""
        reading, opened = self.choices.reading, self.sheet.table.source.sheet if self.sheet else ""
        now: dict[str, Any] = {"readings": reading.readings, "keep_rows": reading.keep_rows}
        now["without_rows"] = self.choices.request.without_rows
        self._steps, self._left_at, self._asked = {}, {}, {}
        self._by_sheet |= dict.fromkeys((reading.sheet or "", opened or reading.sheet or ""), now)
        if changes.keys() == {"encoding"}:  # which moves no row, and respells only names with accents
            return now | {"readings": {name: way for name, way in reading.readings.items() if name.isascii()}}
        afresh: dict[str, Any] = {"readings": {}, "keep_rows": (), "without_rows": ()}
        if changes.keys() != {"sheet"}:
            self._by_sheet.clear()
        return self._by_sheet.get(changes.get("sheet") or "", afresh)

    def _without_remedies(self) -> Request:
        """They were for this question and outcome, and under another there would be no way to undo them."""
        request = self.choices.request
        for step in reversed(self.steps):
            request = replace(request, **step.replaced)
        return replace(request, best=False, x=()) if request.best else request

    def _follow_best(self, earlier: Request) -> None:
        """It was switched alone, as by a link: a search tries every column, and the plain line gets back its own."""
        taken = [at for at, step in enumerate(self.steps) if "best" in step.replaced]
        if not earlier.best:
            self.steps.append(Step("Find the best line", {"best": False, "x": earlier.x}))
        elif taken:
            while len(self.steps) > taken[-1]:
                self.choices = self.choices.but(**self.steps.pop().replaced)
            return
        self.choices = self.choices.but(x=())
        with suppress(InputError):  # said when the result is asked for
            self.choose_columns()

    def read_as(self, column: str, reading: str) -> None:
        readings = {**self.choices.reading.readings, column: reading}
        self.choose(readings={name: way for name, way in readings.items() if way})

    def read(self, progress: Callable[[float], object]) -> None:
        try:
            table = self.choices.reading.read(self.raw, progress)
            if self.from_saved:
                check_columns(self.choices, table)
        except InputError as refusal:
            self.refusal = refusal.with_traceback(None)
            return
        if not self.from_saved:
            self.choose(request=self.choices.request.renamed(lambda name: name if name in table.by_name else None))
        self.sheet, self.from_saved = Sheet.of(table), False

    def _opened(self) -> Sheet:
        if self.sheet is None:
            raise (self.refusal or InputError("The file has not been read.")).with_traceback(None)
        return self.sheet

    def choose_columns(self) -> None:
        """Fill in whichever columns the question needs that are not chosen yet."""
        request = self.choices.request
        inputs = tuple(name for name in request.x if name != request.y)
        self.choose(request=settle(self._opened().table, replace(request, x=inputs)))

    def choose_outcome(self, name: str) -> None:
        """An outcome that was tried before is found as it was left. Rows that were left out stay out."""
        now, plain = self.choices.request, self._without_remedies()
        self._left_at[now.y] = now
        with suppress(InputError):
            if plain.x == settle(self._opened().table, Request(y=now.y)).x:  # chosen to suit the last outcome
                plain = replace(plain, x=())
        request = self._left_at.get(name) or plain.for_outcome(name)
        self.choose(request=replace(request, question=now.question, without_rows=now.without_rows))
        with suppress(InputError):  # said when the result is asked for
            self.choose_columns()

    @property
    def steps(self) -> list[Step]:
        """The remedies in force, first to last."""
        return self._steps.setdefault((self.choices.request.question, self.choices.request.y), [])

    def apply(self, remedy: Remedy) -> None:
        self.steps.append(Step(remedy.label, {name: getattr(self.choices.request, name) for name in remedy.changes}))
        self.choose(**remedy.changes)

    def drop_undone_steps(self) -> None:
        """Those that a control, or the browser's Back, has already taken back."""
        while self.steps:
            settled = {"settled": self.choices.request.settled}  # which no control shows
            if self.choices != self.choices.but(**{**self.steps[-1].replaced, **settled}):
                break
            self.undo()

    def undo(self) -> None:
        if self.steps:
            self.choose(**self.steps.pop().replaced)

    def before_last_step(self) -> Result | None:
        """None if there is no earlier prediction to set beside this one."""
        if not self.steps or self.choices.request.question != "predict":
            return None
        request = self._usable(replace(self.choices.request, **self.steps[-1].replaced, group=None))
        if self._before is None or self._before[0] != request:
            try:
                self._before = request, run(self._opened().table, request)
            except InputError:
                return None
        return self._before[1]

    def _usable(self, request: Request) -> Request:
        """A curve chosen for an amount waits unused while the outcome is something else."""
        unused = SHAPE_FIELDS if request.best else set(_SHAPE) - set(self.takes)
        return replace(request, **{name: getattr(Request, name) for name in unused})

    @property
    def takes(self) -> tuple[str, ...]:
        """The choices of shape and scoring that mean something for the chosen question and outcome."""
        with suppress(InputError):
            return kind_of(self._opened().table, self.choices.request).takes
        return ()

    def result(self, progress: Callable[[float], object] = lambda share: None) -> Result:
        sheet, request = self._opened(), self._usable(self.choices.request)
        if request.question == "predict" and not (request.x and request.y):
            raise InputError("Choose a column to predict, and at least one to predict it from.")
        if self._previewed and self._previewed[0] == request and len(self._previewed[1].table) == len(sheet.table):
            return self._previewed[1]
        try:
            return sheet.run(_Job(request, progress))
        except InputError as refusal:
            if refusal.option != "group" or request.question != "predict":
                raise
        self.choose(group=None)  # its menu is shown only beside a result, so nobody else could clear it
        return sheet.run(_Job(replace(request, group=None), progress))

    def preview(self, request: Request) -> Analysis | None:
        """Of a search. If that saw every row, it is also the result of asking for it."""
        found = self._opened().preview(request)
        self._previewed = (request, found) if found else None
        return found

    def predict_new_cases(self, file: NewCases, analysis: Analysis) -> tuple[Table, Predictions]:
        asked = file, self.choices.request, self.choices.coverage
        if self.predicted is None or self.predicted[0] != asked:
            table = analysis.read_new_cases(file.raw, file.readings)
            self.predicted = asked, table, analysis.predictions(table, self.choices.coverage)
        return self.predicted[1:]
