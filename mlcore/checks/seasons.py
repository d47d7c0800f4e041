"""Do the misses come round with the year or the week, and does a series' pattern carry on into later rows?"""

from dataclasses import dataclass, replace

import numpy as np

from mlcore.arrays import Floats, Ints
from mlcore.checks import pictures
from mlcore.checks.findings import ALPHA, CannotTell, Finding, Remedy, ReportCard
from mlcore.models.calendar import CYCLES, Cycle, cycles_in, periods_in, tells_time
from mlcore.models.model import Scored
from mlcore.models.sentences import change
from mlcore.models.series import Backtest
from mlcore.stats import evidence
from mlcore.stats.least_squares import fit_linear
from mlcore.table import Column
from mlcore.words import quoted

_ROWS = 50_000
_MOST_COLUMNS = 4
_OF_ALL = 0.03  # share of the squared misses that a cycle must account for
_OF_THE_REST = 0.12  # the same, once the slow movement from one round to the next is set aside
_OPEN = 0.05
_CLEARLY_BETTER = 0.9


@dataclass(frozen=True)
class Swing:
    time: Column
    cycle: Cycle
    p_value: float
    matters: bool
    means: dict[str, float]


def swings(scored: Scored) -> list[Swing]:
    """For each cycle that the rows could show and the model lacks, the clearest first."""
    cases, request = scored.cases, scored.request
    times = [
        name
        for name, each in cases.table.by_name.items()
        if name != request.y and each.informative and tells_time(each)
    ]
    if not times:
        return []
    rows = evidence.spaced(len(cases), _ROWS)
    found = [
        _swing(column, cycle, scored.residuals[rows])
        for column in map(cases.only(rows).column, times[:_MOST_COLUMNS])
        for cycle in cycles_in(column)
        if not any(CYCLES[name].round == cycle.round for name in request.season)
    ]
    return sorted(found, key=lambda swing: (not swing.matters, swing.p_value))


def _means(numbers: Ints, values: Floats) -> Floats:
    return np.bincount(numbers, values) / np.maximum(np.bincount(numbers), 1)


def _swing(time: Column, cycle: Cycle, residuals: Floats) -> Swing:
    periods, residuals, size = periods_in(cycle, time)[time.known], residuals[time.known], len(cycle.labels)
    # The rows of one period share its luck, and each period follows on from the last, so the test allows for both.
    different, cells = np.unique(periods, return_inverse=True)
    ranked = evidence.normal_scores(_means(cells, residuals))
    marks = np.eye(size)[(different[1:] % size).astype(np.intp)]
    without, with_cycle = (
        fit_linear(ranked[:-1], ranked[1:]),
        fit_linear(np.column_stack([ranked[:-1], marks]), ranked[1:]),
    )
    explained = 1 - with_cycle.ss_residual / without.ss_residual if without.ss_residual > 1e-9 else 0.0
    p_value = evidence.f_test_p(explained, without.df_residual - with_cycle.df_residual, with_cycle.df_residual)

    rounds = np.unique(periods // size, return_inverse=True)[1]
    local, places = residuals - _means(rounds, residuals)[rounds], (periods % size).astype(np.intp)
    means, seen = _means(places, local), np.unique(places)
    gain = float(means[places] @ means[places]) - (len(seen) - 1) * float(np.var(local - means[places]))
    matters = gain > max(_OF_ALL * residuals.var() * len(local), _OF_THE_REST * float(local @ local))
    return Swing(time, cycle, p_value, bool(matters), {cycle.labels[place]: float(means[place]) for place in seen})


def with_seasons(card: ReportCard, scored: Scored) -> ReportCard:
    """The card with this check too, if some column tells the time finely enough and for long enough."""
    if scored.exact or not (found := swings(scored)):
        return card
    own = ReportCard.of({"seasonal": lambda: _seasonal(scored, found[0], len(found))}, cases=scored.cases)
    if not own.warnings:
        return replace(card, passed=[*card.passed, *own.passed], unsure={**card.unsure, **own.unsure})
    # The cycle may be the whole of the pattern, and a shape that lacks it is not the right one.
    advice = f"There is a pattern that this misses, so deal first with “{own.warnings[0].title}”."
    rest = [replace(each, advice=advice, remedy=None) if each.code == "no_pattern" else each for each in card.warnings]
    grave = [each for each in rest if each.grave and each.code != "no_pattern"]
    return replace(
        card,
        warnings=[*grave, *own.warnings, *(each for each in rest if each not in grave)],
        passed=[code for code in card.passed if code != "curved"],
        unsure={**card.unsure, **{code: "the cycle hides it" for code in card.passed if code == "curved"}},
    )


def _seasonal(scored: Scored, swing: Swing, looks: int) -> Finding | None:
    if not swing.matters or swing.p_value * looks > _OPEN:
        return None
    name, request = swing.cycle.name, scored.request
    if swing.p_value * looks > ALPHA:
        raise CannotTell(f"the misses differ by {name}, but that could be luck")
    high, low = max(swing.means, key=swing.means.__getitem__), min(swing.means, key=swing.means.__getitem__)
    inputs = tuple(dict.fromkeys((swing.time.name, *request.x)))
    bars = pictures.changes(scored, f"Average miss by {name}", swing.means, high)
    heights = pictures.as_shown(scored, np.array(list(swing.means.values())))  # the whole cycle, however long
    return Finding(
        "seasonal",
        f"Going by {quoted(swing.time.name)}, {quoted(request.y)} runs {change(scored, swing.means[high])} than "
        f"predicted in {high}, and {change(scored, swing.means[low])} in {low}.",
        f"That comes round every {swing.cycle.round}, so predictions will be off in the same way each time.",
        f"Give each {name} a level of its own.",
        replace(bars, values=dict(zip(swing.means, heights.tolist(), strict=True)), most=len(heights)),
        Remedy(f"Allow for the {name}", {"x": inputs, "season": (*request.season, name)}),
    )


def later_rows(backtest: Backtest) -> Finding | None:
    """Whether it beats the average so far, on rows later than any that it learned from."""
    unseen, unit = backtest.unseen, backtest.line.cases.outcome.unit
    if unseen.miss < _CLEARLY_BETTER * unseen.average_miss:
        return None
    if unseen.miss < unseen.average_miss:
        raise CannotTell("on later rows it was only a little closer than the average so far")
    return Finding(
        "no_pattern",
        f"Predicting later rows from earlier ones, its typical miss is {unit.apart(unseen.miss)}, "
        f"against {unit.apart(unseen.average_miss)} for always guessing the average so far.",
        "Whatever pattern the earlier rows showed did not carry on.",
        "Use the average of recent rows, or look for a different input.",
        pictures.Bars(
            "Typical miss", {"The model": unseen.miss, "The average": unseen.average_miss}, ["The model"], unit
        ),
        grave=True,
    )


def with_later_rows(card: ReportCard, backtest: Backtest) -> ReportCard:
    """A series beats guessing only if it also does so on later rows."""
    if "no_pattern" not in card.passed or backtest.unseen.miss < backtest.unseen.average_miss:
        return card
    passed = [code for code in card.passed if code != "no_pattern"]
    return replace(card, warnings=[*filter(None, [later_rows(backtest)]), *card.warnings], passed=passed)
