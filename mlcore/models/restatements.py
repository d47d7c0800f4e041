"""Columns that are the outcome over again, or a part of it. None is a rival cause, and none should be suggested."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from mlcore.arrays import Floats, Ints
from mlcore.reading.units import words_in
from mlcore.stats import evidence
from mlcore.stats.least_squares import fit_linear
from mlcore.table import Column, Table
from mlcore.words import listing, quoted

_ROWS = 1_000
_FEWEST_ROWS = 8
_MOST_TERMS = 80  # columns tried together in one formula
_MOST_PARTS = 10
_ROUNDING = 1e-5  # share of the variation that rounding may leave unexplained
_COARSE_ROUNDING = 1e-3  # allowed where every weight is 1 or −1, as in a plain sum or ratio
_QUANTITY = re.compile(
    r"\b(hours?|hrs?|minutes|mins|days|weeks|months|nights|units|quantity|qty|count|number|items|pages|words|seats|"
    r"documents|miles|km|distance|weight|kg|area|size|sq ?ft|stunden|heures|horas)\b"
)
_MONEY = re.compile(
    r"[$£€¥]|\b(fee|price|cost|amount|total|subtotal|tax|vat|gst|levy|paid|pay|payment|bill|billed|invoiced?|charged?|"
    r"revenue|sale|profit|net|gross|salary|wage|income|balance|discount|commission|bonus|tip|deposit|due|collected|"
    r"received|refund|value|usd|gbp|eur|dollar)s?\b"
)
_KNOWN_BEFORE = re.compile(r"\b(last|prev\w*|prior|past|lag\w*|start\w*|begin\w*|first|old|estimated?|quoted?|budget)")


def restatements(table: Table, outcome: Column) -> dict[str, str]:
    """Each such column's name, and what it is, to follow “it is”. `outcome` has a value for every row of `table`."""
    rows = np.flatnonzero(outcome.known)
    rows = rows[evidence.spaced(len(rows), _ROWS)]
    columns = [
        each
        for each in table.by_name.values()
        if each.informative and each.name != outcome.name and each.kind != "date" and not each.holds_years
    ]
    found = {column.name: how for column in columns if (how := restates(column, outcome, rows))}
    if outcome.kind == "number":
        amounts = [each for each in columns if each.kind == "number" and each.name not in found]
        parts = _in_formulas(amounts, outcome, rows)
        for name in list(parts)[:_MOST_PARTS]:
            parts |= {
                each.name: parts[name]
                for each in amounts
                if each.name not in parts and restates(each, table.by_name[name], rows)
            }
        found |= parts
    return found


def namesakes(first: str, second: str) -> bool:
    """Whether one name holds the other, as “lsalary” and “Salary per week” hold “salary”."""
    short, long = sorted((re.sub(r" ?[$£€¥%#]", "", words_in(name)).strip() for name in (first, second)), key=len)
    stem = short.removesuffix("s") if len(short) > 3 else short
    return f" {short} " in f" {long} " or (len(stem) >= 3 and stem in long) or long in (f"l{short}", f"log{short}")


def is_money(column: Column) -> bool:
    return bool(column.unit.prefix or (_MONEY.search(words_in(column.name)) and not _is_quantity(column)))


def _is_quantity(column: Column) -> bool:
    words = words_in(column.name)
    return bool(
        _QUANTITY.search(f"{words} {column.unit.suffix}") and not re.search(r"[$£€¥]|\b(per|rate|an?)\b", words)
    )


def is_priced(column: Column, outcome: Column) -> bool:
    """Hours come before the fee, however exactly they fix it."""
    if column.kind != "number" or column.unit.prefix or namesakes(column.name, outcome.name):
        return False
    return _is_quantity(column) and not _is_quantity(outcome)


def restates(column: Column, outcome: Column, rows: Ints) -> str:
    """How `column` alone gives `outcome` over again, if it does."""
    rows = rows[column.known[rows] & outcome.known[rows]]
    x, y, name = column.values[rows], outcome.values[rows], quoted(outcome.name)
    if len(rows) < _FEWEST_ROWS or not np.ptp(x) or not np.ptp(y):
        return ""
    if column.kind == outcome.kind == "category":
        labels = len(np.unique(x))
        settled = len(np.unique(x * (y.max() + 1) + y)) == labels and np.sum(y != np.median(y)) >= labels + 8
        return f"{name} under other labels" * bool(settled)
    if column.kind != "category" and outcome.kind != "category":
        if abs(np.corrcoef(x, y)[0, 1]) < 0.1:
            return ""
        if _same_but_for_scale(x, y, namesakes(column.name, outcome.name)):
            return f"{name} on another scale" * (not is_priced(column, outcome))
        related = namesakes(column.name, outcome.name) and not _KNOWN_BEFORE.search(words_in(column.name))
        if related and min(x.min(), y.min()) >= 0 and np.corrcoef(x, y)[0, 1] > 0.5 and (x <= y).all():
            return f"a part of {name}"
    if outcome.kind != "category" and _are_bands(x, y):
        return f"{name} cut into bands" * (len(np.unique(x)) == 2 or not is_priced(column, outcome))
    cut_from = column.kind != "category" and _are_bands(y, x)
    return f"what {name} is read from" * (cut_from and (len(np.unique(y)) == 2 or not is_priced(column, outcome)))


def _same_but_for_scale(x: Floats, y: Floats, named_alike: bool) -> bool:
    """A multiple, power, logarithm or rank."""
    by_rank = evidence.link(x, False, y, False)
    if by_rank < 0.98:
        return False
    in_row_order = (np.diff(y) >= 0).all() or (np.diff(y) <= 0).all()  # two series that both grow rank alike too
    if named_alike or (by_rank > 1 - 1e-9 and len(np.unique(y)) >= (100 if in_row_order else 30)):
        return True
    scales = [[each, np.log(each)] if each.min() > 0 else [each] for each in (x, y)]
    return any(np.corrcoef(a, b)[0, 1] ** 2 > 1 - _ROUNDING for a in scales[0] for b in scales[1])


def _are_bands(codes: Floats, values: Floats) -> bool:
    """Whether each code takes one stretch of the values. Groups that merely differ have wide gaps between them."""
    order = np.lexsort((np.arange(len(codes)) % 7, values))
    codes, values = codes[order], values[order]
    cuts = np.flatnonzero(np.diff(codes))
    sizes = np.diff([-1, *cuts, len(codes) - 1])
    if len(sizes) > len(codes) / 4 or len(sizes) > len(np.unique(codes)) or len(codes) - sizes.max() < _FEWEST_ROWS:
        return False
    steps = np.diff(values)
    if not steps[cuts].all() or (len(sizes) > 3 and np.count_nonzero(steps) < 2 * len(sizes)):
        return False
    one_value = values[cuts[0]] == values[0] or values[cuts[-1] + 1] == values[-1]  # such as “any” beside “how many”
    return bool(one_value or np.median(steps[cuts]) <= 6 * np.median(steps[steps > 0]))


def _in_formulas(columns: Sequence[Column], outcome: Column, rows: Ints) -> dict[str, str]:
    """Sums and differences, then products and ratios, then those of an outcome that is itself a logarithm."""
    found: dict[str, str] = {}
    with np.errstate(all="ignore"):
        for of_columns, of_outcome in ((np.array, np.array), (np.log, np.log), (np.log, np.array)):
            y = of_outcome(outcome.values[rows])
            left = {each.name: of_columns(each.values[rows]) for each in columns if each.name not in found}
            while names := _formula(left, y):
                members = [each for each in columns if each.name in names]
                for member in _derived(members, outcome, rows, product=of_columns is np.log):
                    rest = listing((quoted(name) for name in names if name != member.name), most=3)
                    found[member.name] = f"tied to {quoted(outcome.name)} by a formula, with {rest}"
                for name in [name for name in names if name in found] or names:
                    del left[name]
    return found


def _formula(columns: dict[str, Floats], y: Floats) -> list[str]:
    """The fewest columns, two or more, whose weighted sum is `y`."""
    usable = np.isfinite(y)
    if len(columns) < 2 or usable.sum() < _FEWEST_ROWS or not np.ptp(y[usable]):
        return []
    names: list[str] = []  # for as long as enough complete rows remain
    for name in _most_promising(columns, y):
        complete = usable & np.isfinite(columns[name])
        if complete.sum() >= max(1.5 * len(names) + _FEWEST_ROWS, min(50, usable.sum())) and np.ptp(y[complete]):
            names, usable = [*names, name], complete
    y = y[usable]
    while len(names) > 1:
        fit = fit_linear(np.column_stack([columns[name][usable] for name in names]), y)
        if fit.r2 < 1 - _COARSE_ROUNDING:
            break
        losses = np.nan_to_num(fit.weights**2 / (fit.whitener**2).sum(axis=1))  # in squares, were each dropped
        if losses.min() > 3 * fit.ss_residual + 1e-12 * fit.ss_total:
            plain = np.allclose(np.abs(fit.weights), 1, atol=0.03)
            return names if plain or fit.r2 > 1 - _ROUNDING / 10 else []
        del names[int(losses.argmin())]
    return []


def _most_promising(columns: dict[str, Floats], y: Floats) -> list[str]:
    """The fullest first, and among those the closest to the outcome."""
    matrix = np.array([y, *columns.values()])
    known = np.isfinite(matrix)
    matrix = np.where(known, matrix, 0)
    matrix = known * (matrix - (matrix.sum(axis=1) / known.sum(axis=1))[:, None])
    closeness = np.nan_to_num(np.abs(matrix[1:] @ matrix[0]) / np.linalg.norm(matrix[1:], axis=1))
    names = list(columns)
    return [names[at] for at in np.lexsort((-closeness, -known[1:].mean(axis=1).round(1)))[:_MOST_TERMS]]


def _derived(members: Sequence[Column], outcome: Column, rows: Ints, *, product: bool) -> Iterator[Column]:
    """Beside a price and a price per square foot, the square feet are innocent. Every part of a sum is not."""
    suspects = [each for each in members if not is_priced(each, outcome)]
    if product:
        named = [each for each in suspects if namesakes(each.name, outcome.name)]
        ragged = [each for each in suspects if is_tidy(outcome.values[rows]) and not is_tidy(each.values[rows])]
        suspects = named or ragged or suspects
    yield from suspects


def is_tidy(values: Floats) -> bool:
    """Whether they have at most two decimals, as measurements do and the results of a division do not."""
    return bool(np.allclose(values, np.round(values, 2), rtol=1e-7, atol=0, equal_nan=True))
