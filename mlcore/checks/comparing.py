"""Can a comparison of groups be relied on? These judge the figures, and never whether a gap is fair."""

from dataclasses import replace

import numpy as np
from scipy import special

from mlcore.arrays import Floats
from mlcore.checks import pictures, records
from mlcore.checks.findings import ALPHA, CannotRun, CannotTell, Check, Finding, Remedy
from mlcore.checks.group_gaps import FEWEST_TO_TEST, Gaps
from mlcore.checks.groups import ENOUGH_ROWS, Grouping, as_groups, encoded
from mlcore.checks.pictures import Bars
from mlcore.models.cases import Cases
from mlcore.models.restatements import restates
from mlcore.stats import evidence
from mlcore.stats.least_squares import fit_linear
from mlcore.stats.margin import Margin
from mlcore.words import PER_CENT, count, listing, percent, quoted

_LITTLE_OVERLAP, _NEXT_TO_NONE = 0.5, 0.1
_ROWS_A_GROUP = 1_000
_ROWS_FOR_SHAPE = 20_000
_MOST_EXAMINED = 12
_FLEXIBLE = 3  # the degree of the curves that straight lines are tried against


def comparison_checks(cases: Cases, gaps: Gaps, y: Floats, allowed: Floats) -> dict[str, Check]:
    """`gaps` are of `y`, among rows alike in `allowed`."""
    checks: dict[str, Check] = {
        "thin_group": lambda: small_groups(gaps.grouping),
        "missing_pattern": lambda: rows_lost(cases),
        "gap_from_few": lambda: _gap_from_few(cases, gaps),
    }
    if not cases.request.allow_for:
        return checks
    return checks | {
        "little_overlap": lambda: _little_overlap(cases, gaps, allowed),
        "allows_for_outcome": lambda: _allows_for_outcome(cases),
        "few_rows": lambda: _few_rows(cases, gaps, allowed.shape[1]),
        "gap_needs_curve": lambda: _gap_needs_curve(cases, gaps, y, allowed),
        "gap_varies": lambda: _gap_varies(cases, gaps, y),
    }


def small_groups(grouping: Grouping) -> Finding | None:
    thin = [group for group, size in enumerate(grouping.sizes) if size < ENOUGH_ROWS]
    if not thin:
        return None
    names = listing((f"{grouping.who(group)} ({count(grouping.sizes[group], 'row')})" for group in thin), most=3)
    return Finding(
        "thin_group",
        f"There is very little on {names}.",
        "A large gap could go unseen there, and one or two people could make one appear. Figures for so few may also "
        "reveal who they are.",
        "Collect more rows, or merge small groups where that makes sense.",
        Bars("Rows", dict(zip(grouping.labels, grouping.sizes, strict=True)), [grouping.labels[at] for at in thin]),
        grave=min(grouping.sizes[0], max(grouping.sizes[1:])) < FEWEST_TO_TEST,
    )


def rows_lost(cases: Cases) -> Finding | None:
    finding = records.missing_pattern(cases)
    if not finding:
        return None
    lost = percent(len(finding.rows) / (len(finding.rows) + len(cases)))
    remedy = finding.remedy if finding.remedy and "log_y" in finding.remedy.changes else None
    matters = f"That is {lost} of the file, and these figures may not hold for such cases."
    return replace(finding, matters=matters, remedy=remedy)


def _without(cases: Cases, name: str) -> Remedy:
    kept = tuple(each for each in cases.request.allow_for if each != name)
    return Remedy(f"Do not allow for {quoted(name)}", {"allow_for": kept})


def _overlap(allowed: Floats, grouping: Grouping, group: int) -> tuple[float, float]:
    """The share of the two groups that could be paired off along the line that best parts them, and its luck."""
    sides = [np.flatnonzero(grouping.codes == each) for each in (0, group)]
    sides = [rows[:: -(-len(rows) // _ROWS_A_GROUP)] for rows in sides]
    matrix, members = allowed[np.concatenate(sides)], np.repeat([0.0, 1.0], [len(rows) for rows in sides])
    fit = fit_linear(matrix, members)
    scores = fit.predict(matrix).round(10)
    theirs, own = np.sort(scores[members == 0]), np.sort(scores[members == 1])
    apart = np.searchsorted(theirs, theirs, "right") / len(theirs) - np.searchsorted(own, theirs, "right") / len(own)
    # Many columns can part even two halves of one group.
    luck = 0.4 * ((1 + fit.kept.sum()) * (1 / len(own) + 1 / len(theirs))) ** 0.5
    return float(1 - apart.max()), float(luck)


def _little_overlap(cases: Cases, gaps: Gaps, allowed: Floats) -> Finding | None:
    grouping, names = gaps.grouping, cases.request.allow_for
    examined = dict.fromkeys([gaps.focus, *list(gaps.tested)[:_MOST_EXAMINED]])
    found = {group: _overlap(allowed, grouping, group) for group in examined if group in gaps.tested}
    found |= {group: (0.0, 0.0) for group, gap in gaps.of.items() if gap is None}
    if not found:
        raise CannotTell("too few rows in the groups")
    apart = [group for group, (share, luck) in found.items() if share < _LITTLE_OVERLAP * (1 - luck)]
    if not apart:
        if min(share for share, _ in found.values()) < _LITTLE_OVERLAP:
            raise CannotTell("too few rows in the groups")
        return None
    group = min(apart, key=lambda each: (each != gaps.focus, found[each]))
    share = found[group][0]
    culprit = min(names, key=lambda name: _overlap(encoded(cases, [name])[0], grouping, group))
    return Finding(
        "little_overlap",
        f"{f'Only {percent(share)} of the' if share else 'None of the'} {grouping.who(group)} rows could be paired off "
        f"with {grouping.who(0)} rows that are like them{', above all' * (len(names) > 1)} in {quoted(culprit)}.",
        "The gap among alike rows then rests on the few that overlap, or on lines drawn out to where there is nobody."
        if gaps.of[group]
        else "So nothing can tell a gap between the groups from a difference in that column.",
        "Ask why the groups are so far apart. That may be the real finding.",
        Bars(
            f"Overlap with {grouping.labels[0]}",
            {grouping.labels[each]: 100 * overlap for each, (overlap, _) in found.items()},
            [grouping.labels[each] for each in apart],
            PER_CENT,
        ),
        None if gaps.of[group] else _without(cases, culprit),  # dropping it would otherwise only hide the problem
        grave=group == gaps.focus and share < _NEXT_TO_NONE,
    )


def _allows_for_outcome(cases: Cases) -> Finding | None:
    rows = cases.rows[:: -(-len(cases) // _ROWS_A_GROUP)]
    for name in cases.request.allow_for:
        if how := restates(cases.table.by_name[name], cases.table.by_name[cases.request.y], rows):
            return Finding(
                "allows_for_outcome",
                f"{quoted(name)} is allowed for, but it is {how}.",
                "Rows alike in it are bound to be alike in the outcome, so any gap is hidden.",
                "Allow only for what was settled before the outcome.",
                pictures.scatter(cases.column(name), cases.outcome),
                _without(cases, name),
                grave=True,
            )
    return None


def _few_rows(cases: Cases, gaps: Gaps, terms: int) -> Finding | None:
    needed = 5 * (terms + len(gaps.grouping))
    if len(cases) >= needed:
        return None
    return Finding(
        "few_rows",
        f"There are {count(len(cases), 'usable row')}, and allowing for so much needs about {needed}.",
        "Hardly anyone has a counterpart in the other group.",
        "Allow for fewer columns, or for ones with fewer labels.",
        Bars("Rows", {"You have": len(cases), "Needed": needed}, ["You have"]),
        grave=2 * len(cases) < needed,
    )


def _focus(gaps: Gaps) -> Margin:
    if gaps.focus not in gaps.tested:
        raise CannotRun("no gap to examine")
    return gaps.tested[gaps.focus]


def _gap_from_few(cases: Cases, gaps: Gaps) -> Finding | None:
    gap, scale, group = _focus(gaps), gaps.scale, gaps.focus
    if scale.yes_or_no:
        raise CannotRun("a yes or no cannot be wild")
    pulls = gaps.fit.pulls(group)
    worst = np.argpartition(-np.abs(pulls), 2)[:3]
    residuals = np.abs(gaps.fit.sandwich.residuals)
    worst = np.sort(worst[(pulls[worst] ** 2 > 0.15 * (pulls @ pulls)) & (residuals[worst] > 8 * residuals.mean())])
    if pulls[worst] @ pulls[worst] <= 0.5 * (pulls @ pulls):
        return None
    numbers, without = cases.row_numbers[worst], gap.estimate - pulls[worst].sum()
    return Finding(
        "gap_from_few",
        f"{quoted(cases.request.y)} is far out of line in {count(len(worst), 'row')}, at "
        f"{listing(map(cases.outcome.say, cases.outcome.values[worst]))}. Otherwise "
        f"{gaps.grouping.who(group)} would be about {scale.change(without)}, not {scale.middle(gap)}.",
        "So few rows can make a gap, or hide one in a wide margin.",
        "Check them for slips. If they are right, compare in per cent, or report the gap with and without them.",
        Bars(
            "Gap",
            {"All rows": scale.shown(gap.estimate), "Without them": scale.shown(without)},
            ["All rows"],
            scale.unit,
        ),
        Remedy.leaving_out(cases.request, numbers),
        numbers,
    )


def _sample(cases: Cases, gaps: Gaps) -> np.ndarray:
    """Enough rows to show a shape, with every group among them."""
    if len(cases) <= _ROWS_FOR_SHAPE:
        return np.arange(len(cases))
    sizes = np.array(gaps.grouping.sizes)
    chances = np.maximum(_ROWS_FOR_SHAPE / len(cases), 200 / sizes)
    return np.flatnonzero(np.random.default_rng(0).random(len(cases)) < chances[gaps.grouping.codes])


def _gap_needs_curve(cases: Cases, gaps: Gaps, y: Floats, allowed: Floats) -> Finding | None:
    """If pay levels off with experience and one group has less of it, a straight line invents a gap."""
    gap, request, group, scale = _focus(gaps), cases.request, gaps.focus, gaps.scale
    rows = _sample(cases, gaps)
    curves = encoded(cases.only(rows), request.allow_for, _FLEXIBLE)[0] if request.degree < _FLEXIBLE else allowed
    if curves.shape[1] <= allowed.shape[1]:
        raise CannotRun("no amount is allowed for by a straight line")
    if len(rows) < 4 * (curves.shape[1] + len(gaps.grouping)):
        raise CannotTell("too few rows")
    codes = gaps.grouping.codes[rows]
    marks = codes[:, None] == np.arange(1, len(gaps.grouping))
    straight, bent = (fit_linear(np.column_stack([each, marks]), y[rows]) for each in (allowed[rows], curves))
    shift = float(bent.weights[group - len(gaps.grouping)] - straight.weights[group - len(gaps.grouping)])
    gain = 1 - bent.ss_residual / straight.ss_residual if straight.ss_residual else 0
    p_value = evidence.f_test_p(gain, straight.df_residual - bent.df_residual, bent.df_residual)
    if p_value > 0.01 or abs(shift) < max((gap.high - gap.low) / 4, 0.2 * abs(gap.estimate), 1e-9 * y.std()):
        return None
    curved = gap.estimate + shift
    return Finding(
        "gap_needs_curve",
        f"{quoted(request.y)} does not follow the amounts allowed for in straight lines. With curves, "
        f"{gaps.grouping.who(group)} is about {scale.change(curved)}, not {scale.middle(gap)}.",
        "Where the groups sit on different parts of a curve, a straight line can invent a gap or hide one.",
        "Allow for them with curves.",
        Bars(
            "Gap",
            {"Straight lines": scale.shown(gap.estimate), "Curves": scale.shown(curved)},
            ["Straight lines"],
            scale.unit,
        ),
        Remedy("Use curves", {"degree": _FLEXIBLE}),
        grave=group in gaps.clear and curved / gap.estimate < 0.4,
    )


def _gap_varies(cases: Cases, gaps: Gaps, y: Floats) -> Finding | None:
    """One figure for everyone can hide a large gap in one grade or office."""
    gap, group, codes, scale = _focus(gaps), gaps.focus, gaps.grouping.codes, gaps.scale
    pair = np.flatnonzero((codes == 0) | (codes == group))[:: -(-len(cases) // (5 * _ROWS_FOR_SHAPE))]
    members, residuals = codes[pair] == group, gaps.fit.sandwich.residuals[pair]
    names, found, tested = cases.request.allow_for[:_MOST_EXAMINED], [], False
    for name in names:
        column = cases.only(pair).column(name)
        strata = as_groups(column) if column.varies else None
        if strata is None:
            continue
        cells = 2 * strata.values.astype(np.intp) + members
        rows, sums, squares = (
            np.bincount(cells, each, 2 * len(strata.labels)).reshape(-1, 2) for each in (None, residuals, residuals**2)
        )
        usable = np.flatnonzero(rows.min(axis=1) >= 2 * ENOUGH_ROWS)
        if len(usable) < 2:
            continue
        tested, rows, means = True, rows[usable], sums[usable] / rows[usable]
        spreads = (squares[usable] - rows * means**2) / (rows - 1)
        # A cell that happens to lack any large value, or any event, must not look certain.
        spreads = np.maximum(spreads, (squares[usable].sum(axis=1) / rows.sum(axis=1))[:, None])
        local, weights = means[:, 1] - means[:, 0], 1 / np.maximum((spreads / rows).sum(axis=1), 1e-200)
        cochran = weights @ (local - weights @ local / weights.sum()) ** 2
        matters = np.ptp(local) > max(abs(gap.estimate), 0.25 * np.abs(residuals).mean())
        if special.chdtrc(len(usable) - 1, cochran) * len(names) < 5 * ALPHA and matters:
            found.append(
                (
                    cochran,
                    name,
                    {strata.labels[at]: gap.estimate + each for at, each in zip(usable.tolist(), local, strict=True)},
                )
            )
    if not tested:
        raise CannotTell("too few rows to split the groups further")
    if not found:
        return None
    _, name, sizes = max(found, key=lambda each: each[0])
    widest = max(sizes, key=lambda label: abs(sizes[label]))
    other = max(sizes, key=lambda label: abs(sizes[label] - sizes[widest]))
    return Finding(
        "gap_varies",
        f"{gaps.grouping.who(group)} is about {scale.change(sizes[widest])} where {quoted(name)} is {quoted(widest)}, "
        f"and about {scale.change(sizes[other])} where it is {quoted(other)}.",
        "One figure for everyone averages those together.",
        f"Look at each part of {quoted(name)} on its own.",
        Bars("Gap", {label: scale.shown(size) for label, size in sizes.items()}, [widest], scale.unit),
    )
