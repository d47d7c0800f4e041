"""The answer to "predict something", whichever model gives it."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from mlcore.analysis import by_group
from mlcore.analysis.blocks import Block, Card, Cards, Grid, Offer, Picture, Section, Text
from mlcore.analysis.plots import Plot
from mlcore.analysis.predictions import FAILS, Predictions, Quote, in_batches
from mlcore.analysis.quoting import as_quote, similar_rows
from mlcore.analysis.result import Result
from mlcore.arrays import Floats, Mask
from mlcore.checks import groups
from mlcore.checks.findings import Remedy
from mlcore.checks.group_gaps import Gaps, gaps_under
from mlcore.checks.pictures import Bars
from mlcore.errors import InputError
from mlcore.lazy import cached_property
from mlcore.models import sentences
from mlcore.models.calendar import tells_time
from mlcore.models.cases import FEWEST_TO_SEARCH, Cases
from mlcore.models.design import UNSEEN_LABEL
from mlcore.models.familiar import Familiar
from mlcore.models.formula import Formula
from mlcore.models.model import Model, Scored
from mlcore.reading import slips
from mlcore.reading.frames import as_it_stands
from mlcore.reading.new_cases import align, middle_value, read_new_cases
from mlcore.table import Column, Table
from mlcore.words import count, listing, percent, quoted

if TYPE_CHECKING:
    import pandas as pd


_MOST_GROUPS = 30
_MOST_INPUTS_LISTED = 12


class Analysis(Result):
    """A model of one column, its report card, and its predictions."""

    takes: tuple[str, ...] = ("held_back", "shuffle")
    takes_blanks = False  # whether a case that lacks an input still gets an answer

    def __init__(self, model: Model) -> None:
        super().__init__(model.cases)
        if self.request.group == self.request.y:
            raise InputError("The groups cannot be the column that is being predicted.", option="group")
        if self.request.group:
            self.group_column(self.request.group)  # refuses a column that cannot form groups
        self.model, self.familiar = model, Familiar(model.cases)

    @abstractmethod
    def plot(self, quote: Quote | None = None, before: "Analysis | None" = None) -> Plot | Bars:
        """The rows and the model, with a new case or an earlier model if given."""

    @property
    @abstractmethod
    def in_brief(self) -> Mapping[str, str]:
        """A few figures by name, to set beside another model's."""

    @property
    @abstractmethod
    def scores(self) -> Sequence[str]:
        """How well it does, in sentences."""

    @property
    @abstractmethod
    def row_errors(self) -> Floats:
        """What is averaged to compare groups."""

    def describe_group(self, group: groups.Group) -> str:
        low, high = group.rate.interval
        return f"wrong for {percent(group.mean)} (could be {percent(low)} to {percent(high)})"

    @abstractmethod
    def describe_prediction(self, predictions: Predictions, case: int, coverage: float) -> str: ...

    @abstractmethod
    def _estimate(self, values: Sequence[Floats], coverage: float) -> tuple[dict[str, Any], dict[str, Mask]]:
        """The columns of a prediction, and its own flags, for cases that have every input."""

    @property
    def predictor(self) -> "Analysis":
        return self

    @property
    def could_search(self) -> bool:
        return not self.request.best and len(self.cases.outcome.labels) <= 2 and len(self.cases) >= FEWEST_TO_SEARCH

    def formula(self) -> Formula:
        """What a workbook needs to make the same predictions, or a refusal."""
        raise InputError("This kind of model has no formula to put in a workbook. Take the memo instead.")

    def range_notes(self, coverage: float) -> str:
        """How far its ranges can be trusted."""
        return ""

    def _group_picture(self, name: str) -> Picture | None:
        return None

    def _sounder_shape(self) -> Remedy | None:
        return None

    def _about_quote(self, quote: Quote) -> tuple[Sequence[Block], str]:
        """Its cards, and anything to add to its sentence."""
        return [Cards([Card(f"Predicted {self.request.y}", quote.answer)])], ""

    @property
    def coefficients(self) -> dict[str, float]:
        return {term.name: term.weight for term in self.model.terms}

    @property
    def title(self) -> str:
        return f"Predicting {self.request.y} from {listing(self.request.x, most=3)}"

    @property
    def questions(self) -> list[str]:
        inputs, outcome = listing(map(quoted, self.request.x), most=3), quoted(self.request.y)
        return [
            "Which cases never reached this spreadsheet, and is the next one like those that did?",
            f"Will {inputs} be known, and measured the same way, when a prediction is needed?",
            f"Has anything changed since these rows were recorded that would move {outcome}?",
            "Who bears the cost when it is wrong, and who will check it against new results?",
        ]

    @property
    def _scoring_method(self) -> str:
        return f"To score it on unseen rows, it held back {1 / self.request.folds:.0%} of them at a time."

    @property
    def valid_ranges(self) -> list[str]:
        return [f"{quoted(column.name)}: {self.familiar.describe(column)}" for column in self.cases.inputs]

    def validity(self, coverage: float) -> list[Section]:
        seen = "; ".join(self.valid_ranges[:_MOST_INPUTS_LISTED])
        return [Section("Where it is valid", [Text(f"Only for cases like those it has seen. {seen}.")])]

    @property
    def cause_note(self) -> str:
        changeable = [name for name in self.request.x if not tells_time(self.table.by_name[name])]
        return sentences.cause_note(changeable, self.request.y)

    @property
    def _copies_note(self) -> list[str]:
        return copies_note(self.cases)

    def group_column(self, name: str) -> Column:
        return groups.as_groups(self.cases.column(name))

    def groups(self, name: str) -> list[groups.Group]:
        return groups.summarise(self.group_column(name), self.row_errors)

    def stand_in(self, name: str) -> str:
        return groups.stand_in(self.cases, name)

    def _gaps(self, name: str) -> tuple[Scored, Gaps] | None:
        """Between groups, among cases alike in the other inputs. Only amounts have them."""
        if self.cases.outcome.kind == "category":
            return None
        scored = self.model if isinstance(self.model, Scored) else self.model.held_out
        gaps = gaps_under(scored, name)
        return (scored, gaps) if gaps else None

    def by_group(self, name: str) -> list[Section]:
        found = self.groups(name)
        if compared := self._gaps(name):
            misses = {each.label: self.describe_group(each) for each in found}
            section = by_group.of_amounts(*compared, misses, self.stand_in(name))
            return [replace(section, picture=self._group_picture(name))]
        rows = [
            (each.label, f"{each.rows:,}", self.describe_group(each) + ". Too few to judge" * each.thin)
            for each in found[:_MOST_GROUPS]
        ]
        blocks: list[Block] = [
            Grid("", [name, "Rows", "On average"], rows, numeric=[1]),
            Text(self.stand_in(name), "takeaway"),
        ]
        return [Section(f"By {name}", blocks, self._group_picture(name))]

    def _group_figures(self, name: str) -> Mapping[str, Mapping[str, object]]:
        """What `to_dict` adds for each group, by its label."""
        if not (compared := self._gaps(name)):
            return {}
        gaps = compared[1]
        found = {group: gap.to_dict() for group, gap in gaps.of.items() if gap}
        return {label: {"adjusted": found.get(group)} for group, label in enumerate(gaps.grouping.labels)}

    @cached_property
    def typical_case(self) -> dict[str, str]:
        """The middle value of each input, or its commonest label, as the file writes it."""
        return {
            column.name: column.say(int(np.bincount(column.values.astype(np.intp)).argmax()))
            if column.kind == "category"
            else middle_value(self.table, column.name, self.cases.rows)
            for column in self.cases.inputs
        }

    def read_new_cases(self, raw: bytes, readings: Mapping[str, str] | None = None) -> Table:
        """A second file, read as the first was, with every row kept. `readings` answers doubts about it."""
        return read_new_cases(raw, self.table, self.request.x, readings)

    def predictions(self, new_cases: Any, coverage: float = 0.9) -> Predictions:
        """`new_cases` is a Table, a DataFrame or a mapping of columns. A case lacking an input is flagged."""
        table = as_it_stands(new_cases)
        values = align(table, self.cases.inputs, self.table, unseen=UNSEEN_LABEL)
        lacking = {
            f"no value for {quoted(name)}": ~np.isfinite(each)
            for name, each in zip(self.request.x, values, strict=True)
        }
        complete = ~np.any(list(lacking.values()), axis=0) | self.takes_blanks
        if len(table.slipped):
            lacking[slips.REASON] = np.isin(table.row_numbers, table.slipped)
            complete &= ~lacking[slips.REASON]
        with np.errstate(all="ignore"):  # a wild input overflows, and is flagged
            columns, own_flags = in_batches(
                partial(self._estimate, coverage=coverage), self.cases.inputs, values, complete
            )
            unfamiliar = self.familiar.flags(values)
        fails = columns.pop(FAILS, np.zeros_like(complete))
        flags = {reason: mask for reason, mask in (unfamiliar | lacking | own_flags).items() if mask.any()}
        extrapolating = np.any([np.zeros_like(complete), *unfamiliar.values()], axis=0)
        return Predictions(values, columns, extrapolating, flags, fails, coverage)

    def predict(self, frame: Any, coverage: float = 0.9, *, notes: bool | None = None) -> "pd.DataFrame":
        """`predictions` as a DataFrame, on the index of `frame`.

        A last column, `notes`, gives every flag in words. Unless `notes` says always or never, it is there when some
        case has a flag that `extrapolating` does not convey.
        """
        import pandas as pd  # slow to import, and the command has no need of it

        found = self.predictions(frame, coverage)
        index = frame.index if isinstance(frame, pd.DataFrame) else None
        if notes is None:
            notes = bool(found.fails.any()) or any(
                (cases & ~found.extrapolating).any() for cases in found.flags.values()
            )
        reasons = {"notes": found.notes()} if notes else {}
        return pd.DataFrame({**found.columns, "extrapolating": found.extrapolating, **reasons}, index=index)

    def quote(self, typed: Mapping[str, str], coverage: float) -> Quote:
        found = self.predictions({name: [value] for name, value in typed.items()}, coverage)
        return as_quote(found, self.cases.inputs, typed, lambda: self.describe_prediction(found, 0, coverage))

    def estimate(self, quote: Quote) -> Section:
        if not quote.answer:
            lead: list[Block] = [
                Text(quote.echo, "small"),
                Text(quote.doubt, "bad"),
                *map(Offer, filter(None, [self._sounder_shape()])),
            ]
            similar: list[Block] = [Text(f"The case is one where {quote.case}."), self._similar_rows(quote.predictions)]
            return Section("The estimate", lead, Picture(lambda: self.plot(quote)), similar)
        cards, more = self._about_quote(quote)
        detail: list[Block] = [
            Text(f"Where {quote.case}, it predicts {quote.answer}. {more}".strip()),
            Text(self.range_notes(quote.coverage)),
            self._similar_rows(quote.predictions),
        ]
        return Section(
            "The estimate",
            [Text(quote.echo, "small"), Text(quote.doubt, "care"), *cards],
            Picture(lambda: self.plot(quote)),
            detail,
        )

    def _similar_rows(self, found: Predictions) -> Grid:
        return similar_rows(self.cases, self.familiar.most_similar(found.inputs))

    def to_dict(self) -> dict[str, Any]:
        request = self.request
        summary = {"x": list(request.x), "y": request.y, **super().to_dict()}
        if request.group:
            keys = ("label", "rows", "mean", "margin")
            more = self._group_figures(request.group)
            summary["groups"] = [
                {**{key: getattr(group, key) for key in keys}, **more.get(group.label, {})}
                for group in self.groups(request.group)
            ]
            summary["stand_in"] = self.stand_in(request.group)
        return summary


def copies_note(cases: Cases) -> list[str]:
    if client := cases.client_column:
        return [f"Rows with the same {quoted(client)} were held back together."]
    if cases.originals is None:
        return []
    different = count(cases.different, "different case")
    return [f"The {count(len(cases), 'row')} repeat just {different}, so copies were held back together."]
