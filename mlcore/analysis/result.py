"""What the answer to every question has: its rows, a verdict, and sections to show."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from mlcore.analysis.blocks import Section, Text
from mlcore.analysis.set_aside import set_aside
from mlcore.checks.findings import QUESTIONS, Finding, ReportCard, Verdict
from mlcore.checks.groups import Grouping
from mlcore.errors import InputError
from mlcore.lazy import cached_property
from mlcore.models.blanks import inputs_note
from mlcore.models.cases import Cases, select
from mlcore.models.request import Request
from mlcore.table import LeftOut, Table

if TYPE_CHECKING:
    from mlcore.analysis.base import Analysis


class Result(ABC):
    """Pages, the command and exports all show this, and never ask which kind it is."""

    takes: tuple[str, ...] = ()  # the choices of shape and scoring that mean something to it
    questions_title = "Ask before relying on it"
    grouping: Grouping | None = None  # if it sets groups against a reference

    def __init__(self, cases: Cases) -> None:
        self.cases, self.table, self.request = cases, cases.table, cases.request

    @classmethod
    def of(cls, table: Table, request: Request) -> Self:
        return cls(select(table, request))

    @classmethod
    def with_progress(cls, table: Table, request: Request, progress: Callable[[float], object]) -> Self:
        """As `of`. One that takes long tells `progress` what share of the work is done."""
        return cls.of(table, request)

    @property
    @abstractmethod
    def report_card(self) -> ReportCard: ...

    @property
    @abstractmethod
    def title(self) -> str:
        """Such as "Predicting Fees from Hours"."""

    @property
    @abstractmethod
    def sentence(self) -> str:
        """The result, as one could repeat it to a colleague."""

    @property
    @abstractmethod
    def answer(self) -> Section:
        """The result itself, with the main picture."""

    @property
    @abstractmethod
    def method(self) -> str:
        """How it was worked out, for someone who wants to repeat it."""

    @property
    @abstractmethod
    def questions(self) -> Sequence[str]:
        """To ask before relying on it: what no check of the numbers can answer."""

    @abstractmethod
    def _figures(self) -> dict[str, Any]:
        """Its own keys of `to_dict`."""

    @property
    def predictor(self) -> "Analysis":
        """The result as something that can predict new cases, or a refusal."""
        raise InputError("This question fits no model, so there is nothing to predict with. Take the memo instead.")

    @property
    def further(self) -> Sequence[Section]:
        """What follows `answer`."""
        return ()

    @cached_property
    def inputs_note(self) -> str:
        return inputs_note(self.cases)

    def by_group(self, name: str) -> Sequence[Section]:
        """How it fares in each group of a column, unless `answer` has said so."""
        return ()

    def validity(self, coverage: float) -> Sequence[Section]:
        """Which new cases it can speak for."""
        return ()

    @property
    def columns_tried(self) -> Sequence[str]:
        """Its inputs, and any that it was offered and did without."""
        return self.request.x

    def inputs_given(self, names: Collection[str]) -> Sequence[str]:
        """The columns to read from new cases that have these `names`."""
        return self.request.x

    @property
    def set_aside(self) -> Mapping[str, str]:
        """Columns that it was offered and may not use, each with words to follow "it is"."""
        return {}

    @property
    def score_cutoffs(self) -> tuple[float, Mapping[float, str]] | None:
        """If it flags someone's scores: the cut-off in force, and all those worth trying, in order and in words."""
        return None

    @property
    def could_search(self) -> bool:
        """Whether asking for the best model is an option not yet taken."""
        return False

    @property
    def columns_used(self) -> Sequence[str]:
        return *self.request.x, self.request.y

    @property
    def warnings(self) -> Sequence[Finding]:
        return self.report_card.warnings

    @property
    def verdict(self) -> Verdict:
        return self.report_card.verdict

    @property
    def verdicts(self) -> dict[str, Verdict]:
        """For each use that applies, under its question."""
        return {QUESTIONS[use]: each for use, each in self.report_card.verdicts.items() if each}

    @property
    def answers(self) -> list[Text]:
        return [Text(each.reason, each.tone, f"{question} {each.lead}") for question, each in self.verdicts.items()]

    @cached_property
    def left_out(self) -> list[LeftOut]:
        """Every row of the spreadsheet that was not used."""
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

    @cached_property
    def about_the_file(self) -> list[str]:
        """What was left out or assumed in reading the file."""
        return set_aside(self.table, [*self.columns_used, self.request.group or ""])

    def to_dict(self) -> dict[str, Any]:
        card = self.report_card
        return {
            "rows_used": len(self.cases),
            **self._figures(),
            "verdict": card.verdict.level,
            "verdicts": {use: verdict and verdict.level for use, verdict in card.verdicts.items()},
            "warnings": [
                {"code": each.code, "message": each.message, "rows": each.rows.tolist()} for each in card.warnings
            ],
            "checks_passed": list(card.passed),
            "checks_unsure": list(card.unsure),
            "checks_not_run": dict(card.not_run),
            "inputs_set_aside": list(self.cases.constant_inputs),
            "about_the_file": self.about_the_file,
            "rows_left_out": [{"reason": each.reason, "rows": each.rows.tolist()} for each in self.left_out],
        }

    def summary(self) -> str:
        """The verdict, the result and the warnings, in sentences."""
        warnings = Section("Warnings", [Text(each.message, lead=f"{each.title}.") for each in self.warnings])
        groups = self.by_group(self.request.group) if self.request.group else ()
        parts = [
            "\n".join(map(str, self.answers)),
            self.inputs_note,
            *self.about_the_file,
            str(self.answer),
            *(each.titled for each in (*self.further, *groups, *[warnings] * bool(self.warnings))),
        ]
        return _Printed("\n\n".join(filter(None, parts)))

    def __repr__(self) -> str:
        equations = [str(each) for each in self.answer.lead if isinstance(each, Text) and each.style == "equation"]
        return "\n".join([self.verdict.line, *(equations or [self.sentence])])


class _Printed(str):
    """Text that a notebook shows as it would be printed."""

    __slots__ = ()

    def __repr__(self) -> str:
        return str(self)
