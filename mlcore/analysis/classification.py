"""The analysis of a category, by a vote of neighbours."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from mlcore.analysis.base import Analysis
from mlcore.analysis.blocks import Block, Card, Cards, Grid, Picture, Section, Text
from mlcore.analysis.plots import MOST_DOTS, Plot, Series, by_group, commonest
from mlcore.analysis.predictions import Predictions, Quote
from mlcore.analysis.yes_or_no import YesOrNo, with_event
from mlcore.arrays import Floats, Ints, Mask
from mlcore.checks.findings import ReportCard
from mlcore.checks.pictures import bounded
from mlcore.checks.run import check_votes
from mlcore.errors import InputError
from mlcore.lazy import cached_property
from mlcore.models.cases import Cases
from mlcore.models.chance_words import event_in
from mlcore.models.vote import ChanceByVote, Vote
from mlcore.table import Column
from mlcore.words import PER_CENT, count, listing, percent, quoted

_CLEAR_VOTE = 0.7  # 2 votes in 3 is close
_MOST_LABELS = 10


def _refuse_a_shape(cases: Cases) -> None:
    request = cases.request
    if request.degree > 1 or request.log_x or request.log_y or request.season or not request.intercept:
        raise InputError(
            f"{quoted(request.y)} is a category and neighbours vote on it, so there is no line to bend or move.",
            option="y",
        )


def _who_votes(vote: Vote, usable_rows: int) -> str:
    voters = "The most similar past row decides" if vote.k == 1 else f"The {vote.k} most similar past rows vote on"
    sampled = f" They come from a random {len(vote.cases):,} of the {count(usable_rows, 'usable row')}."
    return (
        f"{voters} each new case, with any others that are just as similar.{sampled * (usable_rows > len(vote.cases))}"
    )


class NeighbourChance(YesOrNo):
    """Between two answers, the vote is read as a chance."""

    def __init__(self, cases: Cases) -> None:
        _refuse_a_shape(cases)
        self.usable_rows, self.vote = len(cases), ChanceByVote(with_event(cases))
        super().__init__(self.vote)
        self.k = self.vote.k

    @property
    def sentence(self) -> str:
        return f"The chance of {event_in(self.cases.outcome)} is its share among the most similar past rows."

    @property
    def learned(self) -> Sequence[Block]:
        return [Text(_who_votes(self.vote, self.usable_rows))]

    @property
    def method(self) -> str:
        return f"Plainfit used nearest neighbours on scaled inputs. {self._scoring_method}"

    def _estimate(self, values: Sequence[Floats], coverage: float) -> tuple[dict[str, Any], dict[str, Mask]]:
        (columns, flags), tally = super()._estimate(values, coverage), self.vote.poll(values)
        share = (tally.for_last / tally.voters)[:, 0]
        return columns | {"vote_share": np.where(columns["prediction"] == self.event, share, 1 - share)}, flags

    def _figures(self) -> dict[str, Any]:
        return {"model": "nearest neighbours", "k": self.k, **super()._figures()}


class Classification(Analysis):
    """A large file is sampled, so `cases` holds the rows that vote and `usable_rows` counts them all."""

    def __init__(self, cases: Cases) -> None:
        _refuse_a_shape(cases)
        self.usable_rows, self.vote = len(cases), Vote(cases)
        super().__init__(self.vote)
        self.k, self.labels = self.vote.k, list(self.cases.outcome.labels)
        self.truth: Ints = self.vote.held_out.actual.astype(np.intp)
        self.guesses: Ints = self.vote.held_out.predicted.astype(np.intp)
        self.majority = int(np.bincount(self.truth).argmax())
        self.accuracy = float(np.mean(self.guesses == self.truth))
        self.majority_accuracy = float(np.mean(self.truth == self.majority))

    @cached_property
    def report_card(self) -> ReportCard:
        return check_votes(self.cases, self.guesses)

    @cached_property
    def mistakes(self) -> Ints:
        """(true label, predicted label): how many unseen rows fell in each cell."""
        size = len(self.labels)
        return np.bincount(self.truth * size + self.guesses, minlength=size**2).reshape(size, size)

    def commonest_mistakes(self, most: int = 6) -> list[str]:
        wrong = self.mistakes * (1 - np.eye(len(self.labels), dtype=int))
        cells = zip(*np.unravel_index(np.argsort(-wrong, axis=None, kind="stable")[:most], wrong.shape), strict=True)
        return [
            f"{quoted(self.labels[real])} was taken for {quoted(self.labels[guess])} "
            f"in {count(wrong[real, guess], 'row')}."
            for real, guess in cells
            if wrong[real, guess]
        ]

    @property
    def sentence(self) -> str:
        return (
            f"From {listing(map(quoted, self.request.x), most=3)}, it gets {quoted(self.request.y)} right for "
            f"{percent(self.accuracy)} of rows it has not seen, against {percent(self.majority_accuracy)} for always "
            f"guessing {quoted(self.labels[self.majority])}."
        )

    @property
    def scores(self) -> Sequence[str]:
        return [_who_votes(self.vote, self.usable_rows), *self._copies_note]

    @property
    def answer(self) -> Section:
        guessing = f"against {percent(self.majority_accuracy)} by guessing"
        cards = [
            Card("Right on unseen rows", percent(self.accuracy), guessing),
            Card("Neighbours that vote", str(self.k), "tuned for you", term="K"),
        ]
        detail = [Text(" ".join(self.scores)), Text(self.cause_note), *self._mistakes_shown()]
        return Section("The vote", [Text(self.sentence, "takeaway"), Cards(cards)], Picture(self.plot), detail)

    def _mistakes_shown(self) -> list[Block]:
        seen = np.flatnonzero(self.mistakes.sum(axis=1))
        commonest = Text(" ".join(self.commonest_mistakes()))
        if len(seen) > _MOST_LABELS:
            return [commonest]
        header = ["Really", *(f"Said {self.labels[guess]}" for guess in seen)]
        rows = [[self.labels[real], *(f"{self.mistakes[real, guess]:,}" for guess in seen)] for real in seen]
        return [Grid("Its mistakes on unseen rows", header, rows, range(1, len(header))), commonest]

    @property
    def in_brief(self) -> dict[str, str]:
        return {"Right": percent(self.accuracy)}

    @property
    def method(self) -> str:
        return f"Plainfit used nearest neighbours on scaled inputs. {self._scoring_method}"

    def plot(self, quote: Quote | None = None, before: Analysis | None = None) -> Plot:
        amounts = [column for column in self.cases.inputs if column.kind != "category"]
        if len(amounts) < 2:
            return self._accuracy_by_k()
        x, y, outcome = *amounts[:2], self.cases.outcome
        shown = bounded(x.values, y.values, MOST_DOTS)
        wrong = shown[self.row_errors[shown] > 0]
        series = [Series("wrong", x.values[wrong], y.values[wrong], "Got wrong")]
        series += by_group(x, y, shown, outcome, commonest(outcome))
        if quote:
            across, up = (quote.predictions.inputs[self.request.x.index(each.name)][:1] for each in (x, y))
            series.append(Series("case", across, up, "Your case"))
        return Plot(x, y, series, self.sentence)

    def _accuracy_by_k(self) -> Plot:
        y = Column("Right on unseen rows", "number", 100 * (1 - self.vote.mean_costs), PER_CENT)
        x = Column("Neighbours that vote", "number", np.arange(1.0, len(y.values) + 1))
        guess = np.full(len(x.values), 100 * self.majority_accuracy)
        series = [
            Series("scores", x.values, y.values, "Nearest neighbours"),
            Series("reference", x.values, guess, "Always the commonest answer"),
        ]
        return Plot(x, y, series, self.sentence, whole_x=True, y_domain=(0, 100))

    @property
    def row_errors(self) -> Floats:
        return (self.guesses != self.truth).astype(float)

    def describe_prediction(self, predictions: Predictions, case: int, coverage: float) -> str:
        tally = self.vote.poll([each[case : case + 1] for each in predictions.inputs])
        votes = f"{tally.for_winner.item():,} of {count(tally.voters.item(), 'vote')}"
        return f"{predictions.columns['prediction'][case]} ({votes})"

    def _estimate(self, values: Sequence[Floats], coverage: float) -> tuple[dict[str, Any], dict[str, Mask]]:
        tally = self.vote.poll(values)
        shares = (tally.for_winner / tally.voters)[:, 0]
        columns = {"prediction": np.array(self.labels, dtype=object)[tally.winners[:, 0]], "vote_share": shares}
        return columns, {"the vote was close": shares < _CLEAR_VOTE}

    def _figures(self) -> dict[str, Any]:
        return {
            "model": "nearest neighbours",
            "k": self.k,
            "accuracy": self.accuracy,
            "majority_accuracy": self.majority_accuracy,
            "labels": self.labels,
            "mistakes": self.mistakes.tolist(),
        }
