"""Two series that each wander often go together by luck. With no date, the file's order is taken for time."""

from collections.abc import Iterator, Sequence

import numpy as np

from mlcore.arrays import Floats, Ints
from mlcore.checks import pictures
from mlcore.checks.findings import Finding
from mlcore.models.cases import Cases
from mlcore.models.model import Scored
from mlcore.stats import evidence
from mlcore.table import Column
from mlcore.words import quoted

_FEWEST_ROWS = 20
_FAINT, _CLEAR, _STRONG = 0.2, 0.4, 0.7  # autocorrelations of the residuals
_WANDERS = 0.5  # and of a series


def wandering(scored: Scored, times: Sequence[Column], *, straight: bool) -> Finding | None:
    cases = scored.cases
    if len(scored) < _FEWEST_ROWS or scored.exact or cases.clients is not None or cases.outcome.kind == "category":
        return None
    own = (cases.column(each.name) for each in times)
    time = next((each for each in own if each.known.all() and 2 * len(np.unique(each.values)) > len(scored)), None)
    order = np.argsort(time.values, kind="stable") if time else np.arange(len(scored))
    target, fitted, residuals = scored.target[order], scored.fitted[order], scored.residual_scores[order]
    if _autocorrelation(residuals) < _FAINT or _is_sorted(fitted):
        return None
    if not straight and any(_is_sorted(each.values[order]) for each in (*cases.inputs, cases.outcome)):
        return None
    steps = evidence.normal_scores(np.diff(target)), evidence.normal_scores(np.diff(fitted))
    holds = bool(steps[0] @ steps[1] > 0) and evidence.correlation_p(*steps) < 0.01
    # Where the predictions mostly rise down the file, a slight flaw in their shape lines up the residuals too.
    least = max(_STRONG if _is_sorted(fitted, 0.9) else _CLEAR, 2.4 / len(order) ** 0.5)
    if not holds and all(_autocorrelation(each) >= _WANDERS and not _is_sorted(each, 0.9) for each in (target, fitted)):
        least = _FAINT  # a short walk can look steady by luck
    # Sorting by the outcome also lines up the residuals, but not what the outcome leaves of the predictions.
    ranks = evidence.normal_scores(target), evidence.normal_scores(fitted)
    reverse = ranks[1] - ranks[0] * (ranks[0] @ ranks[1] / len(order))
    for blocks in (np.zeros(len(order), dtype=np.intp), *([] if time else _blocks(cases))):
        sizes = np.maximum(np.bincount(blocks), 1)
        if (
            min(_autocorrelation(each - (np.bincount(blocks, each) / sizes)[blocks]) for each in (residuals, reverse))
            < least
        ):
            return None
    return _finding(scored, time, holds)


def _blocks(cases: Cases) -> Iterator[Ints]:
    """For each column of labels that the file is sorted by, a number for each stretch. Groups are no series."""
    for column in (*cases.inputs, *cases.others()):
        if column.kind == "category":
            blocks = np.cumsum(np.diff(column.values, prepend=0) != 0)
            if blocks[-1] < len(cases) / 5:
                yield blocks


def _is_sorted(values: Floats, share: float = 1) -> bool:
    steps = np.diff(values)
    return bool(max(np.mean(steps >= 0), np.mean(steps <= 0)) >= share)


def _autocorrelation(values: Floats) -> float:
    centred = values - values.mean()
    return float(centred[1:] @ centred[:-1] / (centred @ centred or 1))


def _finding(scored: Scored, time: Column | None, holds: bool) -> Finding:
    along = time or Column("Row", "number", scored.cases.row_numbers.astype(float))
    return Finding(
        "drift",
        f"{f'In order of {quoted(time.name)}' if time else 'Going down the rows'}, {quoted(scored.request.y)} and the "
        "inputs wander like a series in time, and the line is too high for a spell and then too low.",
        "Their changes from row to row do go together, but neighbouring rows are not separate evidence, so the "
        "margins are too narrow."
        if holds
        else "Their changes from row to row show no clear link. Two things that each wander often go together by luck.",
        "Fit the change in one to the change in the other, and test it on later rows before relying on it.",
        pictures.scatter(along, pictures.residuals(scored)),
        grave=not holds,
        harms=("explain",) if holds and not time else (),
        heading="Neighbouring rows are alike" if holds else "They may only be wandering together",
    )
