"""Someone's scores, chances or decisions: who is flagged at a cut-off and, if it is known, how rightly."""

import math
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from mlcore.analysis import by_group
from mlcore.analysis.about_groups import as_outcome
from mlcore.analysis.audit.base import Audit
from mlcore.analysis.blocks import Card, Cards, Picture, Section, Text
from mlcore.checks import auditing
from mlcore.checks.findings import ReportCard, Use, Verdict
from mlcore.checks.group_rates import GroupRates, share
from mlcore.checks.groups import Grouping
from mlcore.errors import InputError
from mlcore.lazy import cached_property
from mlcore.models.event import has_two_answers
from mlcore.models.request import Request
from mlcore.models.series import clusters_of
from mlcore.stats.chances import Ranking
from mlcore.table import Column, Table
from mlcore.words import count, listing, percent, quoted

_MOST_STOPS = 60


def _as_score(column: Column, outcome: Column | None, event: str | None) -> Column:
    """Numbers as they are, decisions as 0 and 1, and other labels in their order."""
    if column.kind == "date":
        raise InputError(f"{quoted(column.name)} holds dates, which cannot be scores.", option="score")
    if column.kind != "category":
        return as_outcome(column, event) if outcome is None and event is not None else column
    if outcome is None and event is not None:
        return as_outcome(column, event)
    if outcome is not None and len(outcome.labels) == 2:
        with suppress(InputError):  # it may answer in the outcome's own words
            return as_outcome(column, outcome.labels[1])
    return (
        as_outcome(column, None)
        if has_two_answers(column)
        else replace(column, values=column.values + 1, labels=["", *column.labels])
    )


class FlagAudit(Audit):
    def __init__(self, table: Table, request: Request) -> None:
        outcome = as_outcome(table.column(request.y), request.event) if request.y else None
        score = _as_score(table.column(request.score or ""), outcome, request.event)
        if outcome is None and not request.group:
            raise InputError(
                "To check it, choose what really happened, or groups to compare, or both.", option="outcome"
            )
        self._select(table, request, outcome or score, [score] if outcome else [])
        self.score, self.outcome = self.cases.column(score.name), self.cases.outcome if outcome else None
        self.decisions = has_two_answers(self.score)
        if request.cutoff is not None and not math.isfinite(request.cutoff):
            raise InputError("The cut-off must be a number.", option="cutoff")
        self.cutoff = self._likely_cutoff() if request.cutoff is None else float(request.cutoff)
        happened = self.outcome.values if self.outcome else 0.0
        self._clusters = clusters_of(self.cases, np.subtract(self.score.values >= self.cutoff, happened, dtype=float))
        self.rates = self._rates(self.grouping) if self.grouping else None

    def _rates(self, grouping: Grouping) -> GroupRates:
        return GroupRates(grouping, self.score.values, self.cutoff, self.outcome, self._clusters)

    @cached_property
    def overall(self) -> GroupRates:
        rows = len(self.cases)
        return self._rates(Grouping("", ["Everyone"], [rows], np.zeros(rows, dtype=np.intp), slice(None)))

    @cached_property
    def certainty(self) -> float | None:
        """If the scores look like chances, the one that promises a certainty."""
        top, values = 100.0 if self.score.unit.suffix == "%" else 1.0, self.score.values
        return (
            top
            if self.score.kind == "number" and not self.decisions and values.min() >= 0 and values.max() <= top
            else None
        )

    def _likely_cutoff(self) -> float:
        """An even chance, or else the score that flags about as many as it happened to, or half."""
        values = self.score.values
        if self.decisions:
            return float(values.max())
        if self.certainty and values.min() < self.certainty / 2 <= values.max():
            return self.certainty / 2
        wanted, ordered = self.outcome.values.mean() if self.outcome else 0.5, self._ordered
        return min(self.stops, key=lambda stop: abs(1 - np.searchsorted(ordered, stop) / len(ordered) - wanted))

    @cached_property
    def _ordered(self) -> np.ndarray:
        return np.sort(self.score.values)

    @cached_property
    def stops(self) -> list[float]:
        """Cut-offs worth trying: every score or, if there are many, round numbers spread through them."""
        ordered = self._ordered
        stops = ordered[1:][ordered[1:] > ordered[:-1]]
        if len(stops) > _MOST_STOPS:
            spread = np.unique(ordered[np.linspace(0, len(ordered) - 1, _MOST_STOPS).astype(np.intp)])
            spread = spread if len(spread) > 2 else stops[:: len(stops) // _MOST_STOPS]
            decimals = -np.floor(np.log10(2 * np.diff(spread, prepend=2 * spread[0] - spread[1]))).astype(int)
            stops = np.unique(
                [round(float(value), int(places)) for value, places in zip(spread, decimals, strict=True)]
            )
        return [each for each in stops.tolist() if ordered[0] < each <= ordered[-1]] or [float(ordered[-1])]

    def _say(self, score: float) -> str:
        if self.score.kind == "category":
            return quoted(self.score.labels[min(max(math.ceil(score), 0), len(self.score.labels) - 1)])
        return self.score.say(score, 8)

    @property
    def score_cutoffs(self) -> tuple[float, dict[float, str]]:
        return self.cutoff, {stop: self._say(stop).strip("“”") for stop in sorted({*self.stops, self.cutoff})}

    @property
    def rule(self) -> str:
        name = quoted(self.score.name)
        if self.decisions and self.score.values.min() < self.cutoff <= self.score.values.max():
            return f"A row counts as flagged, or selected, where {name} is {self._say(self.score.values.max())}."
        if self.score.kind == "category":
            flagged, spared = (
                listing(map(quoted, each), most=4, joiner="or")
                for each in (self.score.labels[math.ceil(self.cutoff) :], self.score.labels[1 : math.ceil(self.cutoff)])
            )
            rule = f"A row counts as flagged, or selected, where {name} is {flagged}, and not {spared}."
        else:
            rule = f"A row counts as flagged, or selected, where {name} is {self._say(self.cutoff)} or more."
        return rule + " That cut-off is a guess: set the one that is really used." * (self.request.cutoff is None)

    @cached_property
    def ranking(self) -> Ranking:
        assert self.outcome
        ranking = Ranking.of(self.outcome.values, self.score.values)
        if self._clusters is None:
            return ranking
        effect = max(each[0].design_effect for each in self.overall.rates.values())
        return replace(ranking, standard_error=ranking.standard_error * effect**0.5)

    @cached_property
    def report_card(self) -> ReportCard:
        checks, outcome, rates, certainty = self._row_checks, self.outcome, self.rates, self.certainty
        checks["cutoff_outside"] = lambda: auditing.cutoff_outside(self.score, self.cutoff, self._likely_cutoff)
        if rates:
            checks["uneven_selection"] = rates.uneven_selection
        if rates and outcome:
            checks |= {"group_bias": rates.uneven_mistakes, "uneven_meaning": rates.uneven_meaning}
        if outcome:
            checks |= {
                "no_pattern": lambda: auditing.ranks(self.ranking, outcome),
                "too_good": lambda: auditing.ranks_too_well(self.ranking, outcome),
                "few_rows": lambda: auditing.enough_rows(self.cases),
            }
        if outcome and certainty:
            checks["miscalibrated"] = lambda: auditing.chances_come_true(self.cases, self.score.values / certainty)
        uses: tuple[Use, ...] = ("groups",) if not outcome else ("predict", "groups") if rates else ("predict",)
        return ReportCard.of(checks, uses=uses, cases=self.cases)

    @property
    def verdict(self) -> Verdict:
        verdict = super().verdict
        blind = " With no outcomes, nothing here shows whether it is right." * (not self.outcome)
        return replace(verdict, reason=verdict.reason + blind)

    @property
    def _shortfall(self) -> str:
        right, missed = (self.overall.rates[key][0].share for key in ("flags_right", "missed"))
        return f"{percent(1 - right)} of its flags are wrong, and it misses {percent(missed)}"

    @property
    def sentence(self) -> str:
        if self.rates:
            return self.rates.on_mistakes if self.outcome else self.rates.on_selection
        return self._in_counts

    @property
    def _in_counts(self) -> str:
        rates = {key: each[0] for key, each in self.overall.rates.items()}
        right, base = rates["flags_right"], rates["base_rate"]
        return (
            f"It flags {rates['selected'].cases:,} of {count(len(self.cases), 'row')}, which makes "
            f"{count(rates['false_alarms'].cases, 'false alarm')} and {count(rates['missed'].cases, 'miss', 'misses')}."
        ) + f" Of its flags, {share(right)} are right, against {share(base)} at random." * bool(right.total)

    @property
    def answer(self) -> Section:
        if self.rates:
            section = by_group.mistakes(self.rates) if self.outcome else by_group.selection(self.rates)
            return replace(section, lead=[*section.lead, Text(self.rule)])
        lead = [Text(self._in_counts, "takeaway"), Text(self.rule)]
        return Section(
            "Its mistakes",
            lead,
            Picture(lambda: by_group.mistakes_picture(self.overall)),
            by_group.rates_table(self.overall),
        )

    @property
    def further(self) -> list[Section]:
        if not self.outcome:
            return []
        right = self.overall.rates["flags_right"][0]
        cards = [
            Card("Picks the right one of two", percent(self.ranking.auc), "a coin: 50%"),
            Card(
                "Flags right", percent(right.share), f"at random: {percent(self.overall.rates['base_rate'][0].share)}"
            ),
        ]
        words = [Text(auditing.on_ranking(self.ranking, self.outcome)), Text(self._in_counts if self.rates else "")]
        picture = Picture(lambda: by_group.calibration_picture(self.overall, self.score, self.certainty))
        rates = self.rates
        groups = [by_group.meaning(rates, self.score, self.certainty), by_group.selection(rates)] if rates else []
        # The picture for groups has shown the same already.
        return [*groups, Section("How good it is overall", [Cards(cards), *words], None if rates else picture)]

    @property
    def questions(self) -> list[str]:
        questions = super().questions
        if self.outcome and not self.decisions:
            alarms, misses = (self.overall.rates[key][0].cases for key in ("false_alarms", "missed"))
            questions.insert(
                len(questions) - 2,
                f"A cut-off of {self._say(self.cutoff)} gives {count(alarms, 'false alarm')} and "
                f"{count(misses, 'miss', 'misses')} here. Who chose it, and how did they weigh one against the other?",
            )
        return questions

    @property
    def method(self) -> str:
        return (
            "Nothing was refitted. Rates have Wilson’s 95% margins, and ratios Donner and Zou’s. Groups are "
            "compared by Fisher’s exact test, and at the same score by Mantel and Haenszel’s method. A gap is called "
            f"clear by Holm’s test at 3% over all the comparisons.{self._clustering}"
        )

    def _figures(self) -> dict[str, Any]:
        overall = {
            key: each for key, each in self.overall.to_dicts()[0].items() if key not in ("label", "rows", "ratio")
        }
        return {
            "score": self.request.score,
            "outcome": self.request.y or None,
            "event": self.outcome.labels[1] if self.outcome else None,
            "cutoff": self.cutoff,
            "auc": self.ranking.auc if self.outcome else None,
            "overall": overall,
            "groups": self.rates.to_dicts() if self.rates else [],
        }
