"""Rows that sum or average others and do not say so. Only arithmetic that chance cannot explain gives them away."""

from collections.abc import Iterator, Sequence

import numpy as np

from mlcore.arrays import Floats, Ints, Mask
from mlcore.reading.sums import Figures, breaks, weigh

_NEEDED_WITH_GAP, _NEEDED_WITHOUT, _NEEDED_MID_TABLE = 6, 11, 30  # evidence, as `sums` weighs it
_DIGITS_ALONE, _DIGITS_OF_MEANS = 4.5, 6  # that agree, beyond those that some row would be expected to match
_DIGITS_IF_TOWERING, _FEW = 3, 3
_ROWS_TRIED = 4_096  # in a longer table, the rest are searched only if these give reason to
_LONGEST_GROUP, _ROWS_SAMPLED = 1_000, 200
_LARGE, _LONE_SIZE, _HUGE = 4, 10, 500  # times the usual figure
_BEYOND_DOUBT = 200  # sums that follow on, in two columns
_KEYS, _STEPPED_OVER = 3, 3


def find(columns: Sequence[Figures], gappy: Mask) -> Ints:
    """Their positions. Each stands after the rows that it sums up, or before those that it averages."""
    columns = sorted(columns, key=lambda column: column.step / column.usual)
    candidates = _candidates(columns, gappy)
    if len(gappy) > 2 * _ROWS_TRIED and candidates.all() and len(sums := _end_to_end(columns)):
        return sums
    found = (
        (_sums(columns, gappy, candidates).tolist() or _sum_of_all_others(columns, gappy)) if candidates.any() else []
    )
    return np.array(found or _group_means(columns), dtype=int)


def _candidates(columns: Sequence[Figures], gappy: Mask) -> Mask:
    top = slice(_ROWS_TRIED)
    if len(gappy) <= 2 * _ROWS_TRIED or len(
        _sums([each.take(top) for each in columns], gappy[top], np.ones(_ROWS_TRIED, dtype=bool))
    ):
        return np.ones(len(gappy), dtype=bool)
    odd = gappy.copy() if 100 * np.count_nonzero(gappy) < len(gappy) else np.zeros(len(gappy), dtype=bool)
    for column in columns:
        if column.largest > _HUGE * column.usual:
            odd |= np.abs(column.values()) > _HUGE * column.usual
    return odd


def _sums(columns: Sequence[Figures], gappy: Mask, candidates: Mask) -> Ints:
    """Rows that add up the run of rows before them, whatever its length."""
    found = np.zeros(len(gappy), dtype=bool)
    matches: list[tuple[Ints, Ints, Floats]] = []
    for key in columns[:_KEYS]:
        rows, starts = _runs(key, candidates & ~found)
        if not len(rows):
            continue
        filled, agreeing, evidence = weigh(columns, rows, starts)
        enough = (2 * agreeing >= filled) & (agreeing >= np.where(gappy[rows], 1, min(2, len(columns))))
        enough &= (evidence > 0) | (agreeing == filled)
        if enough.any():
            rows, starts = rows[enough], starts[enough]
            matches.append((rows, starts, evidence[enough] * ((agreeing[enough] > 1) | gappy[rows])))
            found[rows[_beyond_chance(columns, key, gappy, rows, starts)]] = True
            if np.sum((rows - starts + 1)[found[rows]]) >= len(gappy) - (not found[-1]):
                return np.flatnonzero(found)
    if matches:
        rows, starts, evidence = map(np.concatenate, zip(*matches, strict=True))
        chains = list(_chains(rows, starts, evidence, [0, *breaks(columns[0].rows).tolist()]))
        if any(weight > _NEEDED_MID_TABLE and chain[-1] < len(gappy) - _STEPPED_OVER for chain, weight in chains):
            chains += _chains(rows, starts, evidence, np.unique(starts).tolist())  # one bad link need not end it
        for chain, weight in chains:
            whole = chain[-1] >= len(gappy) - _STEPPED_OVER and starts[rows == chain[0]].min() < _STEPPED_OVER
            found[chain] |= weight >= (_needed(gappy[chain]) if whole else _NEEDED_MID_TABLE) or found[chain].any()
    return np.flatnonzero(found)


def _end_to_end(columns: Sequence[Figures]) -> Ints:
    """The usual case in a long table, and quick to see: large rows whose runs follow on from its top to its foot."""
    key = columns[0]
    rows, starts = _runs(key, np.abs(key.running[0]) > _LARGE * key.usual)
    if len(rows) > _BEYOND_DOUBT:
        filled, agreeing, evidence = weigh(columns[:2], rows, starts)
        rows, starts, in_both = rows[agreeing >= filled], starts[agreeing >= filled], evidence[agreeing > 1]
        follow_on = np.array_equal(np.append(starts, len(key.rows)), np.append(0, rows + 1))
        if follow_on and np.count_nonzero(in_both) > _BEYOND_DOUBT:
            return rows
    return rows[:0]


def _needed(gappy: Mask) -> int:
    return _NEEDED_WITH_GAP if gappy.all() else _NEEDED_WITHOUT


def _runs(key: Figures, among: Mask) -> tuple[Ints, Ints]:
    """The rows whose figure is the sum of a run just before them, and where that run starts."""
    values, running, _ = key.running
    rising, possible = values.min() >= 0, among & (values != 0)
    if rising:
        possible[1:] &= values[1:] >= 0.99 * values[:-1]
        levels = running
    else:
        levels, ranks = np.unique(np.rint(running / key.step) * key.step, return_inverse=True)
    rows = np.flatnonzero(possible)
    wanted = running[rows] - values[rows]
    after = np.clip(np.searchsorted(levels, wanted), 1, len(levels) - 1)
    nearest = after - (wanted - levels[after - 1] <= levels[after] - wanted)
    near = key.agree(values[rows], running[rows] - levels[nearest], rows - nearest if rising else _LONGEST_GROUP)
    rows, nearest = rows[near], nearest[near]
    if rising:
        starts = np.searchsorted(levels, levels[nearest])
    else:  # the running sum passes a level many times, and the last before the row is wanted
        visits = np.sort(ranks * len(running) + np.arange(len(running)))
        starts = visits[np.searchsorted(visits, nearest * len(running) + rows) - 1] % len(running)
    rows, starts = rows[starts < rows], starts[starts < rows]
    agrees = key.weigh(rows, starts, 1)[0]
    return rows[agrees], starts[agrees]


def _chains(rows: Ints, starts: Ints, evidence: Floats, anchors: Sequence[int]) -> Iterator[tuple[list[int], float]]:
    """Sums that close block after block. Totals of a higher level may have to be stepped over between them."""
    order = np.lexsort((-rows, evidence))  # so that the surest for each start is kept
    best = dict(
        zip(starts[order].tolist(), zip(rows[order].tolist(), evidence[order].tolist(), strict=True), strict=True)
    )
    reached = 0
    for start in (anchor for anchor in anchors if anchor == 0 or anchor in best):
        chain, total = [], 0.0
        while start >= reached and (link := best.get(start) or best.get(start + 1) or best.get(start + 2)):
            chain.append(link[0])
            total, start = total + link[1], link[0] + 1
        if chain:
            reached = start
            yield chain, total


def _own_scales(columns: Sequence[Figures]) -> Floats:
    """How far each column's figures usually are from what the columns before it foretell. A copy adds no evidence."""
    sample = np.column_stack([column.values(slice(_ROWS_SAMPLED)) / column.usual for column in columns]).clip(-1e6, 1e6)
    scales = []
    for place, column in enumerate(columns):
        before, own = sample[:, :place], sample[:, place]
        left = own - before @ np.linalg.lstsq(before, own)[0] if place else own
        scales.append(min(float(np.median(np.abs(left))) * column.usual, column.spread))
    return np.array(scales)


def _beyond_chance(columns: Sequence[Figures], key: Figures, gappy: Mask, rows: Ints, starts: Ints) -> Mask:
    """Whether more digits agree than any of the rows as large as this one could be expected to match."""
    digits, standing_out = np.zeros(len(rows)), np.zeros(len(rows), dtype=int)
    for column, scale in zip(columns, _own_scales(columns), strict=True):
        values, running, counted = column.running
        size, error = np.abs(values[rows]), np.abs(values[rows] - (running[rows] - running[starts]))
        closeness = scale / np.maximum(max(column.step, 1e-6 * scale), 2 * error)
        terms = counted[rows] - counted[starts]
        counts = (terms > 2) & column.agree(size, size + error, terms) & (size > 2 * column.usual)
        counts &= ~column.doubles(rows)
        different = len(np.unique(sample := values[:_ROWS_SAMPLED]))
        most = np.inf if 2 * different > len(sample) else different  # a few values, however long, often add up
        digits += np.log10(np.clip(closeness, 1, most)) * counts
        standing_out += counts
    # Figures worked out from a few round ones, such as pay per hour, match in one column far more often than it seems.
    digits *= (standing_out > 1) | gappy[rows] | (np.abs(key.running[0][rows]) > _LONE_SIZE * key.usual)
    sizes = np.abs(key.running[0])
    sample = np.sort(sizes[:: (every := 1 + len(sizes) // _ROWS_TRIED)])
    rivals = every * np.maximum(len(sample) - np.searchsorted(sample, sizes[rows] / 2), 1)
    # A row that towers over the rest needs fewer, and fewer still if it lacks a cell or its run starts at the top.
    towers = (rivals <= _FEW) & (standing_out > 1) & (rows - starts > _FEW)
    towers &= digits + (starts == 0) + 1.5 * gappy[rows] > _DIGITS_IF_TOWERING
    rivals = np.where(gappy[rows], np.minimum(rivals, np.count_nonzero(gappy)), rivals)
    tiled = max(np.count_nonzero(starts[1:] == rows[:-1] + 1), 1)  # sums that follow on vouch for one another
    return towers | np.asarray(digits > _DIGITS_ALONE + np.log10(np.maximum(rivals / tiled, 1)))


def _sum_of_all_others(columns: Sequence[Figures], gappy: Mask) -> list[int]:
    """Such as "World" among countries, wherever it stands."""
    for row in {len(gappy) - 1, *(int(np.abs(column.running[0]).argmax()) for column in columns[:_KEYS])}:
        filled, agreeing, evidence, digits = 0, 0, 0.0, 0.0
        for column in columns:
            values, running, counted = column.running
            shown, terms = values[row], counted[-1] - 1
            filled += shown != 0
            if (
                terms > 1
                and column.agree(shown, running[-1] - shown, terms)
                and (terms < 3 or shown / 2 not in values[[row - 1, (row + 1) % len(values)]])
            ):
                agreeing, digits = agreeing + 1, digits + float(column.digits(shown))
                evidence += min(terms, abs(shown) / column.usual)
        several = agreeing > 1 or gappy[row] or digits > _DIGITS_ALONE
        if several and 2 * agreeing >= filled and evidence + digits >= _needed(gappy[row : row + 1]):
            return [row]
    return []


def _group_means(columns: Sequence[Figures]) -> list[int]:
    """A pivot table's group rows, each the average of the rows up to the next, from one end to the other."""
    found: list[int] = []
    digits, start, rows = 0.0, 0, len(columns[0].rows)
    while len(found) < 20 + digits:
        heads = range(start, min(start + _STEPPED_OVER, rows - 1))
        group = next(filter(None, (_group(columns, head) for head in heads)), None)
        if group is None:
            break
        found.append(group[0])
        start, digits = group[1], digits + group[2]
    whole = len(found) > 1 and start > rows - _STEPPED_OVER
    return found if digits > _DIGITS_OF_MEANS * (1 if whole else 3) else []


def _group(columns: Sequence[Figures], head: int) -> tuple[int, int, float] | None:
    """The head, the end of the group that it averages, and how many digits agree. A column may hold sums instead."""
    suits, means = np.ones(1, dtype=bool), []
    for column in columns:
        values = column.column[column.rows[head : head + _LONGEST_GROUP]]
        if values[0] == 0 or np.isnan(values[0]):
            continue
        sums, sizes = np.nancumsum(values[1:]), np.cumsum(np.isfinite(values[1:]))
        is_mean = column.agree(values[0], sums / sizes)
        suits = suits & (is_mean | column.agree(values[0], sums, sizes))
        if not suits.any():
            return None
        means.append((column, is_mean, np.fmax.accumulate(np.abs(values[1:] - values[0])) / sizes))
    if not means:
        return None
    digits = -np.log10(np.arange(1, len(suits) + 1))
    for (column, is_mean, moved), scale in zip(means, _own_scales([each[0] for each in means]), strict=True):
        closeness = np.nan_to_num(np.minimum(moved, scale) / max(column.step, 1e-6 * column.usual))
        digits += is_mean * np.log10(np.maximum(closeness, 1))
    size = int(np.where(suits, digits, -np.inf).argmax())
    return head, head + size + 2, float(digits[size])
