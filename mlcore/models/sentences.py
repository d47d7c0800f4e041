"""A line in words: its equation, what its slope means, and how well it fits."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mlcore.arrays import Floats
from mlcore.models.cases import Cases
from mlcore.models.design import Amount, Labels, Season, Term
from mlcore.models.line import Line
from mlcore.models.model import Scored
from mlcore.stats.margin import Margin
from mlcore.table import Column
from mlcore.words import MINUS, PER_CENT, Unit, count, listing, number, percent, plus, quoted

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_MOST_TERMS = 12
_LARGEST_EXPONENT = 13  # past this, a factor is too large or small to read


def gap(scored: Scored, size: float) -> str:
    """A difference on the fitted scale, without its sign: "$400", "12%" if logged, or points of chance."""
    if scored.request.log_y:
        change = math.expm1(min(size, 50))
        return f"{number(100 * abs(change), 2 if abs(change) < 1 else 3)}%"
    outcome = scored.cases.outcome
    return PER_CENT.apart(100 * abs(size), 2) if outcome.kind == "category" else outcome.unit.apart(abs(size))


def change(scored: Scored, size: float) -> str:
    """ "$400 higher" or "12% lower"."""
    negligible = abs(size) <= 1e-12 * scored.target[:5_000].std()
    return "no different" if negligible else f"{gap(scored, size)} {'higher' if size > 0 else 'lower'}"


def step(part: Amount) -> tuple[float, str]:
    """A natural rise in an input, on its measured scale, and its name."""
    column = part.column
    name, span = quoted(column.name), float(np.ptp(column.values))
    if part.logged:
        times = column.values.max() / column.values.min()
        if times >= 2:
            return math.log(2), f"doubling of {name}"
        rise = 0.1 if times >= 1.2 else 0.01  # a doubling would reach beyond the data
        return math.log1p(rise), f"rise of {percent(rise)} in {name}"
    if column.kind == "date":
        days, period = (365.25, "year") if span > 1000 else (30.4375, "month") if span > 120 else (1, "day")
        return days, f"{period} later in {name}"
    size = 1.0 if 1 <= span <= 300 else 10.0 ** math.floor(math.log10(span / 20)) if span else 1.0
    return size, f"rise of {column.unit.apart(size)} in {name}"


def contrast(part: Labels, place: int) -> str:
    """What one of a category's weights compares, to open a sentence."""
    label, usual = (quoted(part.column.labels[code]) for code in (part.others[place], part.usual))
    return f"In {quoted(part.column.name)}, {label} rather than {usual}"


def with_margin(scored: Scored, margin: Margin) -> str:
    """ "$265 higher (between $240 and $290)"."""
    estimate, low, high = (change(scored, each) for each in (margin.estimate, margin.low, margin.high))
    if low == high:
        return estimate
    if not margin.excludes_zero:
        return f"{estimate} (anywhere from {low} to {high})"
    near, far = sorted((margin.low, margin.high), key=abs)
    return f"{estimate} (between {gap(scored, near)} and {gap(scored, far)})"


def meanings(line: Line) -> list[str]:
    """One sentence for each input."""
    outcome, several = quoted(line.request.y), len(line.request.x) > 1
    others = ", with the other inputs held the same" if several else ", on average"
    moves = [
        _moves(part, line.fit.weights[span]) for part, span in zip(line.design.parts, line.design.slices, strict=True)
    ]
    padded = [
        np.pad(rows, ((0, 0), (span.start, line.design.width - span.stop)))
        for (_, rows), span in zip(moves, line.design.slices, strict=True)
    ]
    margins = iter(line.margins(np.vstack(padded)))
    sentences = []
    for part, span, (names, _) in zip(line.design.parts, line.design.slices, moves, strict=True):
        own = [next(margins) for _ in names]
        first, *rest = (with_margin(line, each) for each in own)
        later = "".join(f"; {name}, {size}" for name, size in zip(names[1:], rest, strict=True))
        # With one input, the report card says so instead.
        luck = " That could be luck." * (several and not any(each.excludes_zero for each in own))
        if line.fit.kept[span].any():
            sentences.append(f"{names[0]} goes with {outcome} being {first}{later}{others}.{luck}")
        else:
            sentences.append(f"{quoted(part.column.name)} adds nothing to the inputs before it, so it has no weight.")
    return sentences


def _moves(part: Amount | Labels, weights: Floats) -> tuple[list[str], Floats]:
    """The changes in an input that are worth describing: their names, and what each does to the input's columns."""
    if isinstance(part, Labels):
        widest = int(np.abs(weights).argmax())
        return [contrast(part, widest)], np.eye(1, part.width, widest)
    if part.width == 1:
        size, name = step(part)
        return [f"Each {name}"], np.array([[size / part.powers.scale]])
    column = part.column
    stops = np.linspace(column.values.min(), column.values.max(), 3)
    low, middle, high = map(column.say, stops)
    names = [f"{quoted(column.name)} going from {low} to {middle}", f"from there to {high}"]
    return names, np.diff(part.encode(stops), axis=0)


def equation(line: Line) -> str:
    intercept, terms = line.design.terms(line.fit)
    digits = _digits_needed(line, intercept, terms)
    seasons = (part for part in line.design.parts if isinstance(part, Season))
    figures = [f" {'×' if line.request.log_y else '+'} the {part.cycle.name}'s figure" for part in seasons]
    return _equation(line, intercept, [each for each in terms if not isinstance(each.part, Season)], digits) + "".join(
        figures
    )


def season_figures(line: Line, part: Season) -> list[tuple[str, str]]:
    """What `equation` adds, or multiplies by, in each month, quarter or weekday."""
    digits = _digits_needed(line, line.intercept, line.terms)
    weights = {part.column.labels[part.usual]: 0.0} | {
        each.label: each.weight for each in line.terms if each.part is part
    }
    return [
        (
            label,
            f"× {number(math.exp(min(weights[label], 700)), digits)}"
            if line.request.log_y
            else plus(line.cases.outcome.unit(weights[label], digits)),
        )
        for label in part.column.labels
        if label in weights
    ]


def _equation(line: Line, intercept: float, terms: Sequence[Term], digits: int) -> str:
    outcome = line.cases.outcome
    if not line.request.log_y:
        start = [outcome.unit(_tidy(line, intercept), digits)] if line.fit.has_intercept else []
        return f"{_name(outcome)} = {_sum(start + [_product(term, outcome.unit, digits) for term in terms])}"
    powers = [term for term in terms if isinstance(term.part, Amount) and term.part.logged and term.part.width == 1]
    labels = [term for term in terms if isinstance(term.part, Labels) and abs(term.weight) <= _LARGEST_EXPONENT]
    labels = labels if len(labels) <= _MOST_TERMS else []
    rest = [_product(term, number, digits) for term in terms if term not in (*powers, *labels)]
    factors = [f"{_name(term.part.column)}^{number(term.weight, digits)}" for term in powers]
    factors += [_product(replace(term, weight=math.exp(term.weight)), number, digits) for term in labels]
    if abs(intercept) > _LARGEST_EXPONENT:
        rest.insert(0, number(intercept, digits))
    elif line.fit.has_intercept:
        factors.insert(0, outcome.unit(math.exp(intercept), digits))
    if rest:
        factors.append(f"e^({_sum(rest)})")
    return f"{_name(outcome)} = {' × '.join(factors)}"


def _tidy(line: Line, intercept: float) -> float:
    """Zero, where the intercept is only rounding dust."""
    return 0.0 if abs(intercept) < 1e-12 * np.abs(line.target).max() else intercept


def _name(column: Column) -> str:
    return quoted(column.name)[1:-1]


def _sum(terms: Sequence[str]) -> str:
    shown = [terms[0], *map(plus, terms[1 : _MOST_TERMS + 1])]
    hidden = len(terms) - len(shown)
    return " ".join(shown + [f"+ {count(hidden, 'more term')}"] * bool(hidden))


def _product(term: Term, unit: Unit, digits: int) -> str:
    part, name = term.part, _name(term.part.column)
    if isinstance(part, Labels):
        return f"{unit(term.weight, digits)} (if {name} is {term.label})"
    same_money = unit.prefix and unit == part.column.unit and not part.logged
    if same_money and part.width == 1 and abs(term.weight) < 1:
        return f"{MINUS * (term.weight < 0)}{number(100 * abs(term.weight), digits)}% of {name}"
    if part.column.kind == "date":
        name = f"(days from {part.column.say(part.origin)} to {name})"
    name = f"ln({name})" if part.logged else name
    raised = str(term.power).translate(_RAISED) if term.power > 1 else ""
    return f"{(number if same_money else unit)(term.weight, digits)} × {name}{raised}"


def _digits_needed(line: Line, intercept: float, terms: Sequence[Term]) -> int:
    """Enough that someone who works the equation by hand gets the same answer, even when its terms nearly cancel."""
    weights = np.array([intercept, *(term.weight for term in terms)])
    sizes: Floats = np.array([1.0, *map(_largest, terms)])
    for digits in range(3, 15):
        rounded = np.array([float(f"{weight:.{digits}g}") for weight in weights])
        if np.abs(rounded - weights) @ sizes <= 0.01 * np.ptp(line.target):
            break
    return digits


def _largest(term: Term) -> float:
    if isinstance(term.part, Labels):
        return 1.0
    powers = term.part.powers
    return float(np.exp(min(term.power * math.log(abs(powers.shift) + powers.scale), 700)))


def fit_in_words(line: Line) -> str:
    r2 = line.fit.r2
    strength = next(word for least, word in _STRENGTHS if round(r2, 2) >= least)
    what = f"the variation in {quoted(line.request.y)}"
    if line.request.log_y:
        what += ", measured in logarithms"
    if not line.fit.has_intercept:
        return f"It accounts for {percent(r2)} of {what}, counted from zero, which flatters a line through zero."
    return f"It accounts for {percent(1.0 if line.exact else r2)} of {what}: {strength}."


_STRENGTHS = ((0.9, "a close fit"), (0.6, "a fair fit"), (0.3, "a loose fit"), (0.05, "a weak fit"), (0, "very little"))


def margin_note(cases: Cases) -> str:
    together = (
        f" They allow for rows with the same {quoted(cases.client_column)} going together."
        if cases.client_column
        else ""
    )
    return f"The figures in brackets are 95% margins: how far luck alone could have put it out.{together}"


def cause_note(inputs: Sequence[str], outcome: str) -> str:
    if not inputs:
        return f"Time itself causes nothing. Whatever has been moving {quoted(outcome)} may stop, or turn."
    names = listing(map(quoted, inputs), most=3, joiner="or")
    return (
        f"Going together is not causing. Changing {names} may not change {quoted(outcome)}: "
        "something else may lie behind both, or it may run the other way."
    )
