"""What is the same about the search's result for amounts and for chances."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from mlcore.analysis.base import Analysis, copies_note
from mlcore.analysis.best.build_up import START, BuildUp, running_totals
from mlcore.analysis.best.pictures import Pictures, Voice, bars
from mlcore.analysis.blocks import Block, Card, Cards, Grid, Picture, Section, Text
from mlcore.analysis.plots import MOST_DOTS, Plot
from mlcore.analysis.predictions import Quote
from mlcore.checks.findings import Check, ReportCard
from mlcore.checks.pictures import Bars
from mlcore.checks.searched import USES, check_found, no_pattern
from mlcore.errors import InputError
from mlcore.lazy import cached_property
from mlcore.models.best.as_formula import as_formula
from mlcore.models.best.familiar import FamiliarToSearch
from mlcore.models.best.model import Best, Progress
from mlcore.models.best.personal import UNLAWFUL, is_personal
from mlcore.models.cases import Cases, select
from mlcore.models.formula import Formula
from mlcore.models.request import SHAPE_FIELDS, Request
from mlcore.stats import evidence
from mlcore.table import Column, Table
from mlcore.words import count, listing, quoted

if TYPE_CHECKING:
    import pandas as pd

_MOST_BARS = 10
_MOST_NAMED = 3


class Found(Analysis):
    """`request.x` is the columns that it uses, and `asked.x` those that it was free to try."""

    model: Best
    takes_blanks = True

    def __init__(self, cases: Cases, progress: Progress = lambda share: None) -> None:
        self.asked = cases.request
        super().__init__(self._search(cases, progress))
        self.table = replace(
            cases.table, by_name={**cases.table.by_name, self.request.y: self.table.by_name[self.request.y]}
        )
        self.request = replace(self.request, log_y=False)
        self.additive = self.model.additive
        self.familiar = FamiliarToSearch(self.model)

    @classmethod
    def with_progress(cls, table: Table, request: Request, progress: Progress) -> Self:
        for name in SHAPE_FIELDS:
            if getattr(request, name) != getattr(Request, name):
                raise InputError(
                    "The search chooses the model's shape itself, so it cannot be set as well.", option=name
                )
        if request.y in request.x:
            raise InputError(f"{quoted(request.y)} cannot be both an input and the thing to predict.", option="x")
        return cls(replace(select(table, replace(request, x=())), request=request), progress)

    @abstractmethod
    def _search(self, cases: Cases, progress: Progress) -> Best: ...

    @property
    @abstractmethod
    def voice(self) -> Voice: ...

    @property
    @abstractmethod
    def _score_card(self) -> Card: ...

    @property
    @abstractmethod
    def _same_for_all(self) -> tuple[str, Bars]:
        """What to give every case when there is no pattern, and a picture of how little was gained."""

    @property
    def _mostly(self) -> str:
        """If most rows have one amount, a sentence that says so."""
        return ""

    @property
    def columns_tried(self) -> Sequence[str]:
        return self.asked.x

    @property
    def set_aside(self) -> Mapping[str, str]:
        return self.model.shortlist.set_aside

    @cached_property
    def pictures(self) -> Pictures:
        return Pictures(self.model, self.voice)

    @property
    def importance(self) -> dict[str, float]:
        return self.pictures.importance

    @property
    def title(self) -> str:
        if not self.model.has_pattern:
            return f"Searching for what predicts {self.request.y}"
        return f"Predicting {self.request.y} from {listing(self.importance, most=3)}"

    @property
    def sentence(self) -> str:
        if not self.model.has_pattern and self._mostly:
            return f"{self._mostly} Nothing in the columns tried misses by less than guessing that."
        if not self.model.has_pattern:
            tried = count(len(self.model.shortlist.tried), "column")
            return (
                f"There is no pattern: nothing in the {tried} tried predicts {quoted(self.request.y)} better than luck."
            )
        first = self.pictures.shapes[0]
        about = self.pictures.sentence(first)
        opening = (
            f"{quoted(first.name)} matters most. " * (len(self.importance) > 1)
            or f"It uses only {quoted(first.name)}. "
        )
        return opening + (
            f"For a typical case, {self.voice.noun} goes f{about[1:]}" if about.startswith("From") else about
        )

    @cached_property
    def personal(self) -> list[str]:
        return [name for name in self.importance if is_personal(self.table.by_name[name])]

    @property
    def inputs_note(self) -> str:
        set_aside, notes = self.set_aside, []
        if self.personal:
            notes.append(f"It uses {listing(map(quoted, self.personal), most=6)}. {UNLAWFUL}")
        telling = sorted(set_aside, key=lambda name: quoted(self.request.y) not in set_aside[name])
        reasons = [f"{quoted(name)} is {set_aside[name]}" for name in telling[:_MOST_NAMED]]
        if reasons:
            more = len(set_aside) - len(reasons)
            notes.append(f"Set aside: {'; '.join(reasons)}{f'; and {more} more' * bool(more)}.")
        return " ".join(notes)

    @property
    def _made_of(self) -> str:
        if not self.model.has_pattern:
            return f"So it gives every case the same answer: {self._same_for_all[0]}."
        forms = [shape.form for shape in self.additive.shapes]
        extras = [
            count(forms.count("bend"), "bend") * ("bend" in forms),
            count(forms.count("pair"), "pair that matters together", "pairs that matter together") * ("pair" in forms),
        ]
        made = f", with {listing(filter(None, extras))}" if any(extras) else ""
        return (
            f"It uses {listing(map(quoted, self.importance), most=20)}{made}. Leave out any column that will not be "
            "known when a prediction is needed: with it, the score is better than real use will be."
        )

    @property
    def answer(self) -> Section:
        used = Card(
            "Columns used", f"{len(self.importance)} of {len(self.model.shortlist.tried)}", "the rest add too little"
        )
        if len(self.importance) == len(self.model.shortlist.tried):
            used = replace(used, note="each earns its place")
        lead: list[Block] = [Text(self.sentence, "takeaway"), Cards([self._score_card, used])]
        detail = [Text(self._made_of), Text(" ".join(self.scores)), Text(self.cause_note * self.model.has_pattern)]
        return Section("The best line", lead, Picture(self.plot), detail)

    def plot(self, quote: Quote | None = None, before: Analysis | None = None) -> Plot:
        if not self.model.has_pattern:
            errors = self._same_for_all[1]
            return bars(Column(errors.title, "number", np.zeros(0), errors.unit), errors.values, self.sentence)
        if quote and (build_up := self._build_up(quote)).steps:
            return build_up.plot()
        if len(self.pictures.shapes) == 1:
            return self.pictures.alone(self.cases.outcome, evidence.spaced(len(self.cases), MOST_DOTS))
        shown = {name: self.voice.factor * size for name, size in list(self.importance.items())[:_MOST_BARS]}
        title = self.voice.gaps("How far it moves the answer, on average")
        return bars(title, shown, f"Which inputs matter. {self.sentence}")

    @property
    def _explained(self) -> list[Section]:
        """The model itself, and the columns that are not in it."""
        sections, pairs = [], self.pictures.gallery(pairs=True)
        if self.model.has_pattern:
            typical = "; ".join(f"{name}: {self.typical_case[name]}" for name in self.importance)
            sizes = [(name, self.voice.say_gap(size)) for name, size in self.importance.items()]
            lead = (
                f"Each picture shows {self.voice.noun} for a typical case as one input changes, all on one scale. "
                "Beyond the data it stays level. Where two columns tell the same story, either may get the credit."
            )
            blocks: list[Block] = [
                Text(lead),
                self.pictures.gallery(pairs=False),
                Text(f"The typical case has the middle or commonest value of each. {typical}.", "small"),
            ]
            if len(sizes) > 1:
                moves = "; ".join(f"{name} {size}" for name, size in sizes)
                blocks.append(Text(f"How far each moves {self.voice.noun}, on average: {moves}.", "small"))
            sections.append(Section("Each input", blocks))
        if pairs.items:
            sections.append(Section("Inputs that matter together", [pairs]))
        rows = [(name, f"Set aside: it is {why}") for name, why in self.set_aside.items()]
        unused = Text(f"Tried, and added too little: {listing(map(quoted, self._not_needed), most=40)}.")
        if rows or self._not_needed:
            listed: list[Block] = [Grid("", ["Column", "Why"], rows[:60])] if rows else []
            sections.append(Section("Columns not used", listed + [unused] * bool(self._not_needed)))
        return sections

    @property
    def _not_needed(self) -> list[str]:
        return [name for name in self.model.shortlist.tried if name not in self.importance]

    def _build_up(self, quote: Quote) -> BuildUp:
        return BuildUp(self.additive, self.pictures.shapes, self.model.named(quote.predictions.inputs), self.voice)

    def estimate(self, quote: Quote) -> Section:
        section = super().estimate(quote)
        steps = [self._build_up(quote).grid] if self.model.has_pattern else []
        return replace(section, detail=[*section.detail[:1], *steps, *section.detail[1:]])

    def build_up(self, frame: Any) -> "pd.DataFrame":
        """For each case, the typical prediction and what each input and pair adds. A row sums to its prediction."""
        import pandas as pd  # slow to import, and the command has no need of it

        given, shapes = self.model.named(self.predictions(frame).inputs), self.pictures.shapes
        steps = np.diff(running_totals(self.additive, shapes, given), axis=0, prepend=0)
        index = frame.index if isinstance(frame, pd.DataFrame) else None
        return pd.DataFrame(steps.T, index, [START, *(each.name for each in shapes)])

    def formula(self) -> Formula:
        if not self.model.has_pattern:
            raise InputError("There is no pattern, so there is no formula to put in a workbook. Take the memo instead.")
        return as_formula(self.additive, self.pictures.shapes, self.request.x, self.model.given(slice(None)))

    @property
    def _copies_note(self) -> list[str]:
        in_time = ["The rows are a series in time, so later ones were predicted from earlier ones."]
        return in_time if self.model.in_time else copies_note(self.model.searched)

    @property
    def method(self) -> str:
        logged = ", on logarithms of the outcome," if getattr(self.additive.scale, "shift", None) is not None else ""
        share = f"{1 / self.request.folds:.0%} of the rows at a time"
        held = "each of the later stretches of time, and what followed it" if self.model.in_time else share
        sampled = " The search used a sample of the rows, and the weights were then fitted to all." * self.model.sampled
        return (
            f"Plainfit searched for an additive model{logged} by ridge regression on straight lines, bends, labels and "
            f"pairs, keeping each only if the data were likelier with it.{sampled} To score it, the whole search was "
            f"repeated without {held}, and those rows were predicted."
        )

    def _card_of(self, checks: Mapping[str, Check], caveat: str = "") -> ReportCard:
        if not self.model.has_pattern:
            finding = no_pattern(*self._same_for_all, self._mostly)
            checks = {"no_pattern": lambda: finding, "thin_group": checks["thin_group"]}
            return ReportCard.of(checks, uses=USES)
        return check_found(self.model, checks, list(self.importance), self.asked.x, caveat)

    @property
    def _search_figures(self) -> dict[str, Any]:
        singles = [shape for shape in self.pictures.shapes if len(shape.features) == 1]
        return {
            "model": "best",
            "x": list(self.importance),
            "tried": list(self.model.shortlist.tried),
            "set_aside": dict(self.set_aside),
            "personal": self.personal,
            "importance": self.importance,
            "shapes": {shape.name: shape.form for shape in singles},
            "pairs": [[each.column.name for each in shape.features] for shape in self.pictures.shapes[len(singles) :]],
            "typical_case": {name: self.typical_case[name] for name in self.importance},
            "typical_prediction": float(self.additive.scale.in_units(np.array(self.additive.level))),
            "rows_scored": len(self.model.held_out),
            "margins": {},
        }
