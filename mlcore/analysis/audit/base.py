"""What every check of someone's predictions has, and which columns it starts from."""

import re
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from mlcore.analysis.about_groups import AboutGroups, about_people, is_amount
from mlcore.arrays import Ints
from mlcore.checks.auditing import BACKWARDS
from mlcore.checks.comparing import rows_lost, small_groups
from mlcore.checks.findings import KINDS, Check, Verdict
from mlcore.errors import InputError
from mlcore.models.choosing import choose_outcome
from mlcore.models.event import has_two_answers
from mlcore.models.request import Request
from mlcore.reading.units import words_in
from mlcore.table import Column, Table
from mlcore.words import listing, quoted

_SCORE = (
    re.compile(r"\b(predict\w*|pred|forecast\w*|estimate[ds]?|valuation|prob\w*|chance|risk|decile|model|vendor|ai)\b"),
    re.compile(r"\b(score|rating|flag\w*|decision|selected|shortlist\w*|screen\w*|quoted?|hired|approved)\b"),
)
_MOST_TIMES_OFF = 3
_REAL = re.compile(r"\b(actual\w*|real|true|truth|observed|outcome|final|sold)\b")


def likely_columns(table: Table, request: Request) -> Request:
    """With a guess at the score and at what really happened, unless the score has been chosen."""
    if request.score:
        return request
    usable = [name for name, each in table.by_name.items() if each.informative and each.kind != "date"]
    usable = [name for name in usable if name not in (request.group, request.crossed)]
    named = [name for pattern in _SCORE for name in usable if pattern.search(words_in(name))]
    others = (name for name in (*request.x, *usable) if name in usable and name != request.y)
    fitting = (name for name in others if not request.y or _could_predict(table.column(name), table.column(request.y)))
    score = next(chain(named, fitting), None)
    if score is None:
        raise InputError(
            "No column looks like scores, predictions or decisions. Choose the one to check.", option="score"
        )
    rest = [name for name in usable if name != score]
    real = next((name for name in rest if _REAL.search(words_in(name))), None)
    taken = (score, *filter(None, (request.group, request.crossed)))
    outcome = real or (request.y if request.y in rest else choose_outcome(table, taken) if rest else "")
    group = request.group or next((name for name in rest if name != outcome and about_people(name)), None)
    return replace(request, score=score, y=outcome, group=group, event=request.event if outcome == request.y else None)


def _could_predict(column: Column, outcome: Column) -> bool:
    """Predictions of an amount are amounts of about its size."""
    if not is_amount(outcome):
        return column.kind == "number" or has_two_answers(column)
    if not (is_amount(column) and outcome.known.any()):
        return False
    size, real = (np.abs(each.values[each.known]).mean() for each in (column, outcome))
    return bool(real / _MOST_TIMES_OFF <= size <= real * _MOST_TIMES_OFF)


class Audit(AboutGroups):
    _to_ask: Mapping[str, str] = {
        "no_pattern": "What evidence do you have that it beats guessing on cases like ours?",
        BACKWARDS: "Which way round is the score meant to be read?",
        "too_good": "Were these predictions recorded before the outcomes were known?",
        "wild_misses": "When does it fail that badly, and would it warn us?",
        "runs_off": "Why does it lean one way on our cases, and who pays for that?",
        "off_in_places": "For what size of case was it built and tested?",
        "miscalibrated": "Are its figures meant as chances, and on whose cases did they come true?",
        "drift": "When was it last updated, and how would you notice it going stale?",
        "group_bias": "Why do its mistakes fall unevenly, and what would it cost to even them out?",
        "uneven_meaning": "Why does the same score mean different things for different groups?",
        "uneven_selection": "What justifies that, and did you try a method with a smaller difference?",
    }

    @property
    @abstractmethod
    def _shortfall(self) -> str:
        """How wrong it still is, so that a good verdict is not taken for more than it says."""

    @property
    def title(self) -> str:
        return f"Checking {self.request.score}" + f" against {self.request.y}" * bool(self.request.y)

    @property
    def columns_used(self) -> Sequence[str]:
        return *self.cases.request.x, self.cases.request.y

    @property
    def verdict(self) -> Verdict:
        verdict = self.report_card.verdict
        unasked = " No groups were compared, so this says nothing about fairness." * (not self.grouping)
        return replace(verdict, reason=verdict.reason + unasked)

    @property
    def verdicts(self) -> dict[str, Verdict]:
        verdicts = self.report_card.verdicts
        if (predict := verdicts["predict"]) and predict.tone == "good":
            unsettled = any("predict" in KINDS[code].harms for code in self.report_card.unsure)
            reason = f"It beats guessing here, though {self._shortfall}." + " Some checks could not tell." * unsettled
            predict = replace(predict, reason=reason)
        evenly = (
            "Is it even across groups?"
            if self.request.y
            else "Are groups selected evenly? (No outcomes show if it is right.)"
        )
        found = {"Can I rely on its predictions?": predict, evenly: verdicts["groups"]}
        return {question: verdict for question, verdict in found.items() if verdict}

    @property
    def _row_checks(self) -> dict[str, Check]:
        grouping = self.grouping
        checks: dict[str, Check] = {"missing_pattern": lambda: rows_lost(self.cases)}
        return checks | {"thin_group": lambda: small_groups(grouping)} if grouping else checks

    @property
    def _clustering(self) -> str:
        if self.cases.clients is not None:
            return f" Margins allow for rows that share a {quoted(self.cases.client_column or '')}."
        return "" if self._clusters is None else " Margins allow for each period's miss following on from the last."

    questions_title = "Questions for the vendor"
    _clusters: Ints | None  # of rows that are not separate evidence

    @property
    def questions(self) -> list[str]:
        """Those raised by these results come first."""
        questions = [
            f"{each.seen} {self._to_ask.get(each.title) or self._to_ask[each.code]}"
            for each in self.warnings
            if each.code in self._to_ask
        ]
        card, grouping = self.report_card, self.grouping
        if not grouping:
            questions.append("What are its mistakes by sex, race and age? This check compared no groups.")
        elif (
            "group_bias" in card.unsure
            or "uneven_selection" in card.unsure
            or any(each.code == "thin_group" for each in self.warnings)
        ):
            smallest = listing(
                f"{grouping.who(group)} ({grouping.sizes[group]:,} here)"
                for group in sorted(range(len(grouping)), key=grouping.sizes.__getitem__)[: 1 + (len(grouping) > 2)]
            )
            questions.append(f"Our rows cannot settle how it treats every group. What are your results for {smallest}?")
        if self.request.y:
            questions.append(
                f"Were any of these {len(self.cases):,} rows used to build it? If so, these figures flatter it."
            )
            questions.append(
                f"Could its own predictions have changed {quoted(self.request.y)}, or whose outcome was recorded?"
            )
        else:
            questions.append(
                "How often is it right, for each group, on cases like ours? This file has no outcomes to show it."
            )
        return questions
