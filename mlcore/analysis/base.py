"""What the analysis of an amount and the analysis of a category have in common."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from mlcore.analysis.new_cases import align
from mlcore.arrays import Floats, Mask
from mlcore.checks import groups
from mlcore.checks.findings import Finding, ReportCard, Verdict
from mlcore.lazy import cached_property
from mlcore.models import sentences
from mlcore.models.cases import Cases
from mlcore.models.familiar import Familiar
from mlcore.reading.frames import as_table
from mlcore.table import Column, LeftOut
from mlcore.words import count, quoted

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class Predictions:
    """For some new cases. `flags` gives each reason for doubt, with the cases that it applies to."""

    inputs: Sequence[Floats]
    columns: Mapping[str, Any]  # "prediction" first
    extrapolating: Mask
    flags: Mapping[str, Mask]

    def notes(self) -> list[str]:
        """Each case's reasons for doubt, as one line."""
        notes = np.full(len(self.extrapolating), "", dtype=object)
        for reason, mask in self.flags.items():
            notes[mask & (notes != "")] += "; "
            notes[mask] += reason
        return list(notes)

    def answered(self, case: int) -> bool:
        prediction = self.columns["prediction"][case]
        return isinstance(prediction, str) or (prediction is not None and bool(np.isfinite(prediction)))


class Analysis(ABC):
    """A model of one column, its report card, and its predictions. Pages, the command and exports all show this."""

    def __init__(self, cases: Cases) -> None:
        self.cases, self.table, self.request = cases, cases.table, cases.request
        self.familiar = Familiar(cases)

    @property
    @abstractmethod
    def report_card(self) -> ReportCard: ...

    @property
    @abstractmethod
    def sentence(self) -> str:
        """The result, as one could repeat it to a colleague."""

    @property
    @abstractmethod
    def scores(self) -> Sequence[str]:
        """How well it does, in sentences."""

    @property
    @abstractmethod
    def row_errors(self) -> Floats:
        """What is averaged to compare groups."""

    @abstractmethod
    def describe_group(self, group: groups.Group) -> str: ...

    @abstractmethod
    def describe_prediction(self, predictions: Predictions, case: int, coverage: float) -> str: ...

    @abstractmethod
    def _figures(self) -> dict[str, Any]: ...

    @abstractmethod
    def _estimate(self, values: Sequence[Floats], coverage: float) -> tuple[dict[str, Any], dict[str, Mask]]:
        """The columns of a prediction, and its own flags, for cases that have every input."""

    @property
    def warnings(self) -> Sequence[Finding]:
        return self.report_card.warnings

    @property
    def verdict(self) -> Verdict:
        return self.report_card.verdict

    @property
    def cause_note(self) -> str:
        return sentences.cause_note(self.request.x, self.request.y)

    @property
    def _copies_note(self) -> list[str]:
        if self.cases.originals is None:
            return []
        different = count(self.cases.different, "different case")
        return [f"The {count(len(self.cases), 'row')} repeat just {different}, so copies were held back together."]

    @cached_property
    def left_out(self) -> list[LeftOut]:
        """Every row of the spreadsheet that the model did not use."""
        chosen = (
            np.intersect1d(self.request.without_rows, self.table.row_numbers).astype(int)
            if self.request.without_rows
            else ()
        )
        return [
            *self.table.left_out,
            *self.cases.gaps,
            *([LeftOut("left out by you", np.array(chosen))] if len(chosen) else []),
        ]

    def group_column(self, name: str) -> Column:
        return groups.as_groups(self.cases.column(name))

    def groups(self, name: str) -> list[groups.Group]:
        return groups.summarise(self.group_column(name), self.row_errors)

    def stand_in(self, name: str) -> str:
        return groups.stand_in(self.cases, name)

    @cached_property
    def typical_case(self) -> dict[str, str]:
        """The middle value of each input, or its commonest label, as it might be typed."""
        case = {}
        for column in self.cases.inputs:
            middle = float(np.quantile(column.values, 0.5, method="nearest"))
            if column.kind == "category":
                case[column.name] = column.say(int(np.bincount(column.values.astype(np.intp)).argmax()))
            else:
                case[column.name] = column.say(middle, 4)
        return case

    def predictions(self, new_cases: Any, coverage: float = 0.9) -> Predictions:
        """`new_cases` is a Table, a DataFrame or a mapping of columns. A case lacking an input gets no answer."""
        values = align(as_table(new_cases), self.cases.inputs)
        lacking = {
            f"no value for {quoted(name)}": ~np.isfinite(each)
            for name, each in zip(self.request.x, values, strict=True)
        }
        complete = ~np.any(list(lacking.values()), axis=0)
        with np.errstate(all="ignore"):  # a wild input overflows, and is flagged
            found, own_flags = self._estimate([each[complete] for each in values], coverage)
            unfamiliar = self.familiar.flags(values)
        columns = {
            name: _spread_out(each, complete, None if each.dtype == object else np.nan) for name, each in found.items()
        }
        flags = (
            unfamiliar | lacking | {reason: _spread_out(mask, complete, False) for reason, mask in own_flags.items()}
        )
        extrapolating = np.any([np.zeros_like(complete), *unfamiliar.values()], axis=0)
        return Predictions(
            values, columns, extrapolating, {reason: mask for reason, mask in flags.items() if mask.any()}
        )

    def predict(self, frame: Any, coverage: float = 0.9) -> "pd.DataFrame":
        """`predictions` as a DataFrame, on the index of `frame`."""
        import pandas as pd  # slow to import, and the command has no need of it

        found = self.predictions(frame, coverage)
        index = frame.index if isinstance(frame, pd.DataFrame) else None
        return pd.DataFrame({**found.columns, "extrapolating": found.extrapolating}, index=index)

    def to_dict(self) -> dict[str, Any]:
        request, card = self.request, self.report_card
        summary = {"x": list(request.x), "y": request.y, "rows_used": len(self.cases), **self._figures()}
        if request.group:
            keys = ("label", "rows", "mean", "margin")
            summary["groups"] = [{key: getattr(group, key) for key in keys} for group in self.groups(request.group)]
            summary["stand_in"] = self.stand_in(request.group)
        return summary | {
            "verdict": card.verdict.level,
            "warnings": [
                {"code": each.code, "message": each.message, "rows": each.rows.tolist()} for each in card.warnings
            ],
            "checks_passed": list(card.passed),
            "checks_not_run": dict(card.not_run),
            "rows_left_out": [{"reason": each.reason, "rows": each.rows.tolist()} for each in self.left_out],
        }


def _spread_out(values: np.ndarray, where: Mask, otherwise: object) -> Any:
    full = np.full(len(where), otherwise, dtype=values.dtype)
    full[where] = values
    return full
